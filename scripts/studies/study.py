"""A study's folder: the stored runs, and the table and report made from them."""

import csv
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slotscribe.corpora.slot_benchmarks import BENCHMARKS
from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file, refuse_inputs
from slotscribe.slots.analysis.page import Section, as_html, as_text
from slotscribe.sources.corpus_splits import read_corpora
from slotscribe.sources.location import local_paths

from .plans import Planner
from .runs import Run
from .scheduling import complete
from .store import FILE_NAME, SCORES, Record, RunStore

RESULTS, REPORT = "results.csv", "report.html"
SEEDS, MOST_SEEDS = 3, 1000


@dataclass(frozen=True)
class Study:
    folder: Path
    rows: list[Record]
    """Those of `results.csv`: one a finished run."""
    failures: list[str]
    sections: list[Section]

    def __str__(self) -> str:
        return as_text(self.sections)


def conduct(
    title: str,
    plan: Callable[[Planner, range], list[Run]],
    describe: Callable[[list[Record]], list[Section]],
    sources: Sequence[Any],
    *,
    output: str | os.PathLike[str],
    test: Any,
    dev: Any,
    seeds: int,
    workers: int | None,
    scheduler: str | Executor | None,
    stored_only: bool,
) -> Study:
    if not 0 < seeds <= MOST_SEEDS:
        raise InputError(f"the number of seeds must be between 1 and {MOST_SEEDS:,}")
    if workers is not None and (workers < 1 or scheduler is not None):
        raise InputError("the number of workers must be at least 1, and a scheduler brings its own")
    planners = [Planner.of(corpus) for corpus in read_corpora(sources, test, dev)]
    # A whole grid at one seed says more than a part of it at three.
    runs = sorted((run for planner in planners for run in plan(planner, range(seeds))), key=lambda run: run.seed)
    files = [file for planner in planners for file in planner.corpus.files]
    store = open_store(output, [*local_paths(sources, BENCHMARKS), *files])
    causes = {} if stored_only else complete(runs, store, scheduler, workers)
    rows, failures = stored_rows(runs, store), [f"{run}: {cause}" for run, cause in causes.items()]
    if not rows:
        raise InputError(f"every run failed; {failures[0]}" if failures else "none of these runs is stored", output)
    sections = describe(rows)
    with output_file(Path(output, REPORT)) as report:
        report.write_text(as_html(title, [*sections, _method(planners, rows, len(runs), failures)]), encoding="utf-8")
        write_results(rows, Path(output, RESULTS))
    return Study(Path(output), rows, failures, sections)


def open_store(output: str | os.PathLike[str], inputs: Sequence[Any] = ()) -> RunStore:
    """A study writes three files and removes none, so its folder may hold others."""
    folder = Path(output)
    if folder.exists() and not folder.is_dir():
        raise InputError("the output is a file; give a folder name", output)
    for name in (FILE_NAME, RESULTS, REPORT):
        refuse_inputs(folder / name, inputs)
        if (folder / name).exists() and not (folder / FILE_NAME).exists():
            raise InputError(f"the folder holds a {name} that no study wrote; choose a new folder", output)
    for source in inputs:
        if isinstance(source, Path) and source.is_dir() and folder.resolve().is_relative_to(source.resolve()):
            raise InputError(f"the results would become part of the input {source}; choose a folder outside it", output)
    return RunStore(folder)


def stored_rows(runs: Iterable[Run], store: RunStore) -> list[Record]:
    return [
        {"corpus": run.data.name} | run.settings() | {name: record[name] for name in SCORES} | {"key": record["key"]}
        for run in runs
        if (record := store.records.get(run.key()))
    ]


def write_results(rows: Sequence[Record], path: Path) -> None:
    with output_file(path) as staged, staged.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(rows[0])
        writer.writerows(map(_not_a_formula, row.values()) for row in rows)


def _not_a_formula(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _method(planners: Sequence[Planner], rows: Sequence[Record], planned: int, failures: list[str]) -> Section:
    items = [f"{len(rows):,} of {planned:,} runs are finished."]
    for name in ("recipe", "cell", "crf", "steps", "learning_rate", "n", "encoder", "generated_dev"):
        if values := dict.fromkeys(str(row[name]) for row in rows if row[name] is not None):
            items.append(f"{name}: {', '.join(values)}")
    table = [["utterances", "train", "dev", "test"]]
    for corpus in (planner.corpus for planner in planners):
        table.append([corpus.name, *(f"{len(part):,}" for part in (corpus.train, corpus.dev, corpus.test))])
    return Section("Method", items=items + [f"Failed: {failure}" for failure in failures], table=table)
