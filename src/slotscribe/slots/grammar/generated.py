"""The utterances that a grammar generates, as rows, Arrow batches, datasets or files."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pyarrow as pa

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file

from .. import arrow
from ..arrow import Layout
from ..formats.writing import check_output, write_batches
from ..utterance import Utterance
from .automaton import Automaton
from .distributions import DEFAULT_DISTRIBUTION, find_distribution
from .grammar import Grammar
from .rendering import Renderer
from .report import Report, Tally
from .sampler import Paths, Sampler

MAX_ROWS = 10**13
_QUIET_ROWS = 2_000_000

logger = logging.getLogger(__name__)


def write_splits(splits: Mapping[str, Generated], path: str | os.PathLike[str]) -> dict[Path, Report]:
    """Write `data.jsonl` as `data.train.jsonl` and so on: all or none, as files of two runs would overlap."""
    reports = {}
    check_output(path)
    with ExitStack() as stack:
        for part, split in splits.items():
            target = Path(path).with_suffix(f".{part}{Path(path).suffix}")
            reports[target] = split.write(stack.enter_context(output_file(target, split.inputs)))
    return reports


class Generated:
    """Generated utterances, made afresh and the same each time that they are read."""

    def __init__(
        self,
        grammar: Grammar,
        n: int,
        distribution: str = DEFAULT_DISTRIBUTION,
        seed: int = 0,
        real: Sequence[Utterance] = (),
        inputs: Sequence[object] = (),
    ) -> None:
        if not 0 <= n <= MAX_ROWS:
            raise InputError(f"the number of utterances must be between 0 and {MAX_ROWS:,}, not {n}")
        self.grammar, self._n, self._real, self.inputs = grammar, n, real, inputs
        self._automaton = Automaton(grammar)
        explain_unfilled(self._automaton)
        self._sampler = Sampler(self._automaton, find_distribution(distribution), seed % 2**64)
        fills = self._automaton.fills()
        values = any(mention.value is not None for pool in self._sampler.order for mention in pool.columns[0])
        self.layout = Layout(frozenset(fill.label for fill in fills), values) | Layout.of(real)
        self._report: Report | None = None

    def __len__(self) -> int:
        return self._n + len(self._real)

    def __iter__(self) -> Iterator[Utterance]:
        for _, batch in self._generated():
            yield from arrow.to_utterances(batch, self.layout)
        yield from self._real

    def batches(self) -> Iterator[pa.RecordBatch]:
        schema = self.layout.schema()
        return (batch.cast(schema) for batch in self._encoded_batches())

    def to_dataset(self) -> Any:
        """Return a `datasets.Dataset` in memory."""
        return arrow.to_dataset(self._encoded_batches(), self.layout)

    def to_iterable_dataset(self) -> Any:
        """Return a `datasets.IterableDataset` that samples as it is read."""
        return arrow.to_iterable_dataset(self.batches, self.layout)

    def write(self, path: str | os.PathLike[str]) -> Report:
        """Write to the format that the extension names."""
        tally = Tally(self._sampler, self._n)
        batches = self._encoded_batches(tally)
        write_batches(
            _with_progress(batches, len(self)) if len(self) > _QUIET_ROWS else batches, self.layout, path, self.inputs
        )
        return self._finish(tally)

    def report(self) -> Report:
        if self._report is None:
            tally = Tally(self._sampler, self._n)
            for paths, batch in self._generated():
                tally.add(paths, batch["text"])
            return self._finish(tally)
        return self._report

    def _generated(self) -> Iterator[tuple[Paths, pa.RecordBatch]]:
        renderer = Renderer(self._automaton, self._sampler, self.layout)
        for paths in self._sampler.sample(self._n, renderer.pieces.lengths, renderer.mention_length):
            yield paths, renderer.render(paths)

    def _encoded_batches(self, tally: Tally | None = None) -> Iterator[pa.RecordBatch]:
        """Yield batches in which repeated strings may be dictionary-encoded."""
        for paths, batch in self._generated():
            if tally:
                tally.add(paths, batch["text"])
            yield batch
        yield from arrow.to_batches(self._real, self.layout)

    def _finish(self, tally: Tally) -> Report:
        used = {name for name, _ in self._automaton.pools}
        unused = {name: len(values) for name, values in self.grammar.lists.items() if values and name not in used}
        self._report = tally.report(self._automaton.count(), unused)
        return self._report


def _with_progress(batches: Iterator[pa.RecordBatch], total: int) -> Iterator[pa.RecordBatch]:
    from tqdm import tqdm

    with tqdm(total=total, unit=" utterances", unit_scale=True, disable=None, leave=False) as progress:
        for batch in batches:
            yield batch
            progress.update(len(batch))


def explain_unfilled(automaton: Automaton) -> None:
    if not automaton.unfilled:
        if not automaton.templates:
            raise InputError("there is nothing to fill: the sources hold no templates and no utterances")
        return
    names = list(dict.fromkeys(name for lists in automaton.unfilled.values() for name in lists))
    kept = {template.intent for template in automaton.templates}
    lost = dict.fromkeys(t.intent for t in automaton.unfilled if t.intent and t.intent not in kept)
    message = (
        f"no values for {', '.join(names)}, so {len(automaton.unfilled)} of "
        f"{len(automaton.unfilled) + len(automaton.templates)} templates are left out; "
        f"intents lost: {', '.join(lost) or 'none'}. "
        f"Supply values with `lists={ {names[0]: 'values.txt'} }` or `lists={ {names[0]: 'table.csv:column'} }`"
    )
    if not automaton.templates:
        raise InputError(message, next(iter(automaton.unfilled)).file)
    logger.warning(message)
