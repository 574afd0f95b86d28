"""The runs behind docs/study-results.md. Needs SLOTSCRIBE_DATA, with French MTOP in its `mtop` folder.

    python benchmarks/study_paper.py [PART...] [--workers N | --scheduler ADDRESS | --stored-only]

It does the runs that docs/study/runs.jsonl lacks, writes results.csv and the figures beside it, and prints the tables.
"""

import argparse
import logging
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from study_tables import print_tables

from slotscribe.scripts.studies.curve import curve_plot, curves
from slotscribe.scripts.studies.plans import ALL, SIZES, Planner
from slotscribe.scripts.studies.runs import LENGTH_ZIPF, ORIGINAL, RECIPE, Run, Training
from slotscribe.scripts.studies.scheduling import complete
from slotscribe.scripts.studies.store import Record
from slotscribe.scripts.studies.study import RESULTS, open_store, stored_rows, write_results
from slotscribe.scripts.studies.templates import templates_plot
from slotscribe.slots.analysis.comparison import Analysis
from slotscribe.slots.analysis.profile import Profile
from slotscribe.slots.grammar.distributions import AUGMENTED, CONDITIONS
from slotscribe.slots.labelled_corpus import LabelledCorpus
from slotscribe.sources.corpus_splits import read_corpus

SHORT = Training(steps=300, learning_rate=5e-3)

PARTS: dict[str, Callable[[Planner], list[Run]]] = {
    "curves": lambda corpus: corpus.curve(SIZES, CONDITIONS, [0], SHORT),
    "seeds": lambda corpus: corpus.curve(SIZES[:2], CONDITIONS, [1, 2], SHORT),
    "fifth_size": lambda corpus: corpus.curve([400], CONDITIONS, [0], SHORT) * (len(corpus.corpus.train) < 1000),
    "bilstm": lambda corpus: corpus.curve([ALL], [RECIPE], [0], Training()),
    "bigru_crf": lambda corpus: corpus.curve([ALL], [RECIPE], [0], Training(cell="gru", crf=True)),
    "default": lambda corpus: corpus.curve(SIZES[:-1], [RECIPE], [0], Training("default")),
    "length_zipf": lambda corpus: corpus.curve([50, 1000, ALL], [LENGTH_ZIPF], [0], SHORT),
    "generated_dev": lambda corpus: corpus.curve([50, 200], ["real"], [0], replace(SHORT, generated_dev=True)),
    "templates": lambda corpus: corpus.templates([10, 50, 100, 250, 500, 1000], "uniform", [0], SHORT),
    "default_full": lambda corpus: corpus.curve([ALL], [RECIPE], [0], Training("default")),
    "long": lambda corpus: (
        corpus.curve(SIZES, [ORIGINAL, "real"], [0], Training())
        + corpus.curve([ALL], ["augmented_real"], [0], Training())
    ),
}


def corpora() -> list[LabelledCorpus]:
    mtop = Path(os.environ["SLOTSCRIBE_DATA"], "mtop")
    french = replace(read_corpus(mtop / "fr.dev.bio", test=mtop / "fr.test.bio"), name="mtop_fr")
    return [*map(read_corpus, ("atis", "m2m", "snips", "snips70")), french]


def write_figures(rows: dict[str, list[Record]], analysis: Analysis, folder: Path) -> None:
    found = curves(rows["curves"] + rows["seeds"] + rows["fifth_size"] + rows["default"] + rows["default_full"])
    plots = {
        "generation": curve_plot(found, [*(name for name in CONDITIONS if not name.startswith(AUGMENTED)), RECIPE]),
        "augmentation": curve_plot(found, [ORIGINAL, *(name for name in CONDITIONS if name.startswith(AUGMENTED))]),
        "lengths": analysis.lengths_plot(),
        "templates": templates_plot(rows["templates"]),
        "ambiguity": analysis.ambiguity_plot(),
    }
    for name, plot in plots.items():
        if plot.panels:
            (folder / f"{name}.svg").write_text(plot.svg(), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=f"in order; some of {', '.join(PARTS)}")
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parent.parent / "docs" / "study")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--scheduler")
    parser.add_argument("--stored-only", action="store_true")
    args = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("slotscribe").setLevel(logging.INFO)
    read, store = corpora(), open_store(args.output)
    planners = list(map(Planner.of, read))
    runs = {part: [run for planner in planners for run in plan(planner)] for part, plan in PARTS.items()}
    if not args.stored_only:
        complete([run for part in args.parts for run in runs[part]], store, args.scheduler, args.workers)
    rows = {part: stored_rows(each, store) for part, each in runs.items()}
    write_results([{"part": part} | row for part, each in rows.items() for row in each], args.output / RESULTS)
    analysis = Analysis(list(map(Profile.of, read)))
    write_figures(rows, analysis, args.output)
    print_tables(rows, analysis)
    print(*(f"{part}: {len(rows[part])} of {len(each)} runs" for part, each in runs.items()), sep="\n")


if __name__ == "__main__":
    main()
