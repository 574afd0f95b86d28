"""Find slots in utterances with a trained tagger."""

import os
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import torch
from torch.utils.data import DataLoader, Dataset
from tqdm import tqdm

from slotscribe.errors import InputError
from slotscribe.formats import conll
from slotscribe.formats.jsonl import one_line
from slotscribe.modeling.tagging import Chunk, Tagger, in_chunks
from slotscribe.outputs import output_file
from slotscribe.slots.sources import check_output, stream_utterances, write_utterances
from slotscribe.slots.utterance import Utterance

_MOST_WORKERS = 8  # Beyond this, reading the input is the slowest part.

Spelling = Callable[[Utterance], str]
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
            with output_file(output, inputs) as partial, partial.open("wb") as file:
                file.writelines(_spelled(tagger, in_chunks(utterances), _SPELLINGS[writer]))
        else:
            write_utterances(tagger.tag(utterances), output, inputs)
    return None


def _spelled(tagger: Tagger, chunks: Iterator[Chunk], spell: Spelling) -> Iterator[bytes]:
    """A third of the work is Python's, so a large input goes to one process a core where processes can be forked."""
    job, workers = _Job(tagger, spell), min(torch.get_num_threads(), _MOST_WORKERS)
    opening = list(islice(chunks, 3))
    results: Any = map(job.__getitem__, chain(opening, chunks))
    if len(opening) == 3 and workers > 1 and sys.platform == "linux" and tagger.model.device.type == "cpu":
        # The loader keeps the order, bounds the work in hand, and notices a worker that dies.
        options: dict[str, Any] = {"num_workers": workers, "multiprocessing_context": "fork"}
        results = DataLoader(job, batch_size=None, sampler=chain(opening, chunks), **options)
    for result in results:
        if isinstance(result, InputError):
            raise result
        yield result


class _Job(Dataset):
    def __init__(self, tagger: Tagger, spell: Spelling) -> None:
        self.tagger, self.spell = tagger, spell

    def __getitem__(self, chunk: Chunk) -> bytes | InputError:
        try:
            return "".join(map(self.spell, self.tagger.tag_chunk(chunk))).encode()
        except InputError as error:  # Raised in a worker, its message would gain a traceback.
            return error
