"""F1 against the number of real utterances, with and without generation (the paper's Figures 3 and 4)."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

from slotscribe.slots.analysis.page import Section
from slotscribe.slots.analysis.plots import Plot
from slotscribe.slots.grammar.distributions import AUGMENTED, CONDITIONS

from .plans import SIZES, Amounts
from .runs import ORIGINAL, Training
from .store import Record
from .study import SEEDS, Study, conduct
from .summary import Estimate, Series, gains, grouped, points, series, table

type Curves = dict[str, dict[str, Series]]
"""By corpus, then by condition."""


def study_curve(
    *sources: Any,
    output: str | os.PathLike[str],
    test: Any = None,
    dev: Any = None,
    sizes: Amounts = SIZES,
    conditions: Sequence[str] = CONDITIONS,
    seeds: int = SEEDS,
    workers: int | None = None,
    scheduler: str | Executor | None = None,
    stored_only: bool = False,
    **training: Any,
) -> Study:
    """Train on nested subsets of each source in each condition, and write the results in the folder `output`.

    `training` holds the fields of `Training`, such as `recipe`, `crf` and `steps`. `scheduler` is the address of a Dask
    cluster, or any `Executor`. Runs that `output` already holds are not done again.
    """
    settings = Training(**training)
    return conduct(
        "Is generation worth it?",
        lambda planner, numbers: planner.curve(sizes, conditions, numbers, settings),
        _describe,
        sources,
        output=output, test=test, dev=dev, seeds=seeds, workers=workers, scheduler=scheduler, stored_only=stored_only,
    )  # fmt: skip


def curves(rows: Sequence[Record]) -> Curves:
    return {
        corpus: {name: series(each, "size") for name, each in grouped(own, "condition").items()}
        for corpus, own in grouped(rows, "corpus").items()
    }


def curve_plot(found: Curves, conditions: Sequence[str]) -> Plot:
    panels = {corpus: {name: points(own[name]) for name in conditions if name in own} for corpus, own in found.items()}
    return Plot({corpus: lines for corpus, lines in panels.items() if lines}, "real utterances", "test F1")


def _describe(rows: list[Record]) -> list[Section]:
    found, conditions = curves(rows), list(grouped(rows, "condition"))
    augmented = [name for name in conditions if name.startswith(AUGMENTED)]
    alone = [name for name in conditions if name not in augmented]
    note = "Means over seeds, with 95% intervals where there are several."
    sections = [Section("Generation", note, plot=curve_plot(found, alone))] if alone else []
    sections += [Section("Augmentation", note, plot=curve_plot(found, [ORIGINAL, *augmented]))] if augmented else []
    for corpus, own in found.items():
        sections.append(Section(f"Test F1 on {corpus}", note, table=table("real utterances", own)))
        gained = {
            name: gains(each, own[ORIGINAL]) for name, each in own.items() if ORIGINAL in own and name != ORIGINAL
        }
        if any(gained.values()):
            heading, cells = f"Gain over the real utterances alone on {corpus}", table("real utterances", gained, "+")
            sections.append(Section(heading, "Paired by seed.", list(_verdicts(gained)), cells))
    return sections


def _verdicts(gained: dict[str, Series]) -> Iterator[str]:
    """One test a size, on the mean of the conditions: picking the best of six would find gains in noise."""
    for size in sorted({size for scores in gained.values() for size in scores}):
        at_size = [scores[size] for name, scores in gained.items() if name in CONDITIONS and size in scores]
        if not (seeds := set.intersection(*map(set, at_size)) if at_size else set()):
            continue
        gain = Estimate.of(sum(each[seed] for each in at_size) / len(at_size) for seed in seeds)
        verdict = "it helps" if gain.mean > 0 else "it hurts"
        if not gain.is_clear:
            verdict = "one seed cannot tell this from chance" if gain.margin is None else "this may be chance"
        yield f"With {size:,} utterances, generation changes F1 by {gain:+} on average: {verdict}."
