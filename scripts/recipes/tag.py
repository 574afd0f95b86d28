"""Find slots in utterances with a trained tagger."""

import os
from pathlib import Path
from typing import Any

from tqdm import tqdm

from slotscribe.modeling.tagging import Tagger
from slotscribe.slots.sources import check_output, stream_utterances, write_utterances
from slotscribe.slots.utterance import Utterance


def tag(
    model: Tagger | str | os.PathLike[str], source: Any, output: str | os.PathLike[str] | None = None
) -> list[Utterance] | None:
    """Return the tagged utterances of `source`, or with `output` write them there as they come."""
    if output is not None:
        check_output(output)
    inputs: list[object] = [] if isinstance(model, Tagger) else [*Path(model).glob("*")]
    utterances = stream_utterances(source, inputs)
    tagger = model if isinstance(model, Tagger) else Tagger.load(model)
    tagged = tqdm(tagger.tag(utterances), desc="tagging", unit=" utterances", delay=2, mininterval=1)
    if output is None:
        return list(tagged)
    write_utterances(tagged, output, inputs)
    return None
