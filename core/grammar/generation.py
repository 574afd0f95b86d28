"""Labelled utterances from grammars and labelled sentences."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa

from ..errors import InputError
from ..slots import arrow
from ..slots.arrow import Layout
from ..slots.utterance import Utterance
from .automaton import Automaton
from .distributions import AUGMENTED, DEFAULT_DISTRIBUTION, find_distribution
from .model import Grammar
from .rendering import Renderer
from .report import Report, Tally
from .sampler import Paths, Sampler
from .sources import read_sources

MAX_ROWS = 10**13

logger = logging.getLogger(__name__)


def generate(
    *sources: Any,
    n: int = 20_000,
    distribution: str = DEFAULT_DISTRIBUTION,
    augment: bool = False,
    seed: int = 0,
    lists: Mapping[str, Any] | None = None,
) -> "Generated":
    """Fill the templates of all `sources` `n` times; with `augment`, add each labelled utterance once.

    `lists` adds values by list name: strings, or a file as `catalog.csv:name`. Nothing is sampled until it is read.
    """
    read = read_sources(*sources, lists=lists)
    real = read.real_rows() if augment or distribution.startswith(AUGMENTED) else []
    return Generated(read.combined(), n, distribution, seed, real, inputs=read.files)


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
        self.grammar, self._n, self._real, self._inputs = grammar, n, real, inputs
        self._automaton = Automaton(grammar)
        _explain_unfilled(self._automaton)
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
        from slotscribe.hf_datasets.slots import stream

        return stream(self)

    def write(self, path: str | os.PathLike[str]) -> Report:
        """Write to the format that the extension names."""
        from ..formats.writing import write_batches

        tally = Tally(self._sampler, self._n)
        write_batches(self._encoded_batches(tally), self.layout, path, self._inputs)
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


def _explain_unfilled(automaton: Automaton) -> None:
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
        f"Supply values with --list {names[0]}=values.txt or --list {names[0]}=table.csv:column"
    )
    if not automaton.templates:
        raise InputError(message, next(iter(automaton.unfilled)).file)
    logger.warning(message)
