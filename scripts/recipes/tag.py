"""Find slots in utterances with a trained tagger."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from slotscribe.files.outputs import output_file
from slotscribe.modeling.tagging import Chunk, Tagger, in_chunks
from slotscribe.slots.formats import conll
from slotscribe.slots.formats.jsonl import one_line
from slotscribe.slots.formats.writing import check_output, write_utterances
from slotscribe.slots.utterance import Utterance
from slotscribe.sources.utterances import stream_utterances

from ..cores import map_on_cores

type Spelling = Callable[[Utterance], str]
# The formats in which each row stands alone, so that workers can spell them.
_SPELLINGS: dict[str, Spelling] = {"jsonl.write": lambda row: one_line(row.to_row()) + "\n", "conll.write": conll.block}


def tag(
    model: Tagger | str | os.PathLike[str], source: Any, output: str | os.PathLike[str] | None = None
) -> list[Utterance] | None:
    """Return the tagged utterances of `source`, or with `output` write them there as they come."""
    writer = None if output is None else check_output(output)
    inputs: list[object] = [] if isinstance(model, Tagger) else [*Path(model).glob("*")]
    read = stream_utterances(source, inputs)
    tagger = model if isinstance(model, Tagger) else Tagger.load(model)
    with tqdm(read, desc="tagging", unit=" utterances", delay=2, mininterval=1) as utterances:
        if output is None:
            return list(tagger.tag(utterances))
        if writer in _SPELLINGS:
            work = partial(_spelled, tagger, _SPELLINGS[writer])
            with output_file(output, inputs) as staged, staged.open("wb") as file:
                file.writelines(map_on_cores(work, in_chunks(utterances), tagger.model.device))
        else:
            write_utterances(tagger.tag(utterances), output, inputs)
    return None


def _spelled(tagger: Tagger, spell: Spelling, chunk: Chunk) -> bytes:
    return "".join(map(spell, tagger.tag_chunk(chunk))).encode()
