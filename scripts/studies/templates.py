"""F1 and coverage against the number of templates, with half of the mentions (the paper's Figure 6)."""

import os
from collections.abc import Sequence
from concurrent.futures import Executor
from itertools import pairwise
from typing import Any

from slotscribe.slots.analysis.page import Section
from slotscribe.slots.analysis.plots import Plot

from .plans import TEMPLATE_COUNTS, Amounts
from .runs import Training
from .store import Record
from .study import SEEDS, Study, conduct
from .summary import Series, gains, grouped, points, series, table


def study_templates(
    *sources: Any,
    output: str | os.PathLike[str],
    test: Any = None,
    dev: Any = None,
    sizes: Amounts = TEMPLATE_COUNTS,
    distribution: str = "uniform",
    seeds: int = SEEDS,
    workers: int | None = None,
    scheduler: str | Executor | None = None,
    stored_only: bool = False,
    **training: Any,
) -> Study:
    """Train on rows generated from nested subsets of each source's templates. The rest is as in `study_curve`."""
    settings = Training(**training)
    return conduct(
        "Are more templates worth it?",
        lambda planner, numbers: planner.templates(sizes, distribution, numbers, settings),
        _describe,
        sources,
        output=output, test=test, dev=dev, seeds=seeds, workers=workers, scheduler=scheduler, stored_only=stored_only,
    )  # fmt: skip


def templates_plot(rows: Sequence[Record]) -> Plot:
    panels = {
        corpus: {name: points(scores) for name, scores in _scores(own).items()}
        for corpus, own in grouped(rows, "corpus").items()
    }
    return Plot(panels, "templates", "%")


def _scores(rows: Sequence[Record]) -> dict[str, Series]:
    return {"test F1": series(rows, "templates"), "coverage": series(rows, "templates", "coverage")}


def _describe(rows: list[Record]) -> list[Section]:
    note = (
        "Coverage is the share of the test set's mentions that the generated utterances hold. Each label has half of "
        "its mentions. Means over seeds, with 95% intervals where there are several."
    )
    sections = [Section("F1 and coverage", note, plot=templates_plot(rows))]
    for corpus, own in grouped(rows, "corpus").items():
        scores = _scores(own)
        before = {more: scores["test F1"][fewer] for fewer, more in pairwise(scores["test F1"])}
        scores["F1 gained since the last column"] = gains(scores["test F1"], before)
        sections.append(Section(f"Templates of {corpus}", table=table("templates", scores)))
    return sections
