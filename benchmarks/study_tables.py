"""The tables of docs/study-results.md, in Markdown. `study_paper.py` prints them."""

from collections.abc import Sequence
from statistics import fmean

from slotscribe.scripts.studies.store import Record
from slotscribe.scripts.studies.summary import Estimate, grouped
from slotscribe.slots.analysis.comparison import Analysis
from slotscribe.slots.grammar.distributions import CONDITIONS

PAPER = {
    "BiLSTM": {"atis": 95.3, "m2m": 91.3, "snips": 91.8, "snips70": 76.8},
    "BiGRU-CRF": {"atis": 93.9, "m2m": 92.5, "snips": 91.8, "snips70": 74.1},
}
SIZES = ("10", "50", "200", "1,000", "all")
CONTRASTS = {
    "generated − `original`": (CONDITIONS[1:5], ["original"]),
    "augmented − `original`": (CONDITIONS[5:], ["original"]),
    "`uniform` − `original`": (["uniform"], ["original"]),
    "`real` − `original`": (["real"], ["original"]),
    "real − even mentions": (["real_mentions", "real"], ["uniform", "real_templates"]),
    "real − even templates": (["real_templates", "real"], ["uniform", "real_mentions"]),
    "augmented − generated": (CONDITIONS[5:], ["real_mentions", "real"]),
    "`length_zipf` − `real`": (["length_zipf"], ["real"]),
    "`length_zipf` − `real_templates`": (["length_zipf"], ["real_templates"]),
    "default recipe − `original`": (["recipe"], ["original"]),
}


def markdown(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    print(f"\n{title}\n", lines[0], "|---" * len(header) + "|", *lines[1:], sep="\n")


def size_name(row: Record) -> str:
    return name if (name := f"{row['size']:,}") in SIZES else "all"


def mean(rows: Sequence[Record], score: str = "f1", **wanted: object) -> str:
    found = [100 * row[score] for row in rows if all(row[name] == value for name, value in wanted.items())]
    return f"{fmean(found):.1f}" if found else ""


def contrast(rows: Sequence[Record], size: str, first: Sequence[str], second: Sequence[str]) -> str:
    """The mean over corpora. Its interval takes each corpus, averaged over its seeds, as one observation."""
    by_corpus = []
    for own in grouped([row for row in rows if size_name(row) == size], "corpus").values():
        draws = [{row["condition"]: 100 * row["f1"] for row in each} for each in grouped(own, "seed").values()]
        if whole := [f1 for f1 in draws if f1.keys() >= {*first, *second}]:
            by_corpus.append(fmean(fmean(map(f1.get, first)) - fmean(map(f1.get, second)) for f1 in whole))
    return f"{Estimate.of(by_corpus):+}" if by_corpus else ""


def print_tables(rows: dict[str, list[Record]], analysis: Analysis) -> None:
    names = [profile.name for profile in analysis.corpora]
    grid, default = rows["curves"] + rows["seeds"], rows["default"] + rows["default_full"]
    table = []
    for model, part in (("BiLSTM", "bilstm"), ("BiGRU-CRF", "bigru_crf")):
        table.append([f"{model}, the paper", *(str(PAPER[model].get(name, "")) for name in names)])
        table.append([f"{model}, here", *(mean(rows[part], corpus=name) for name in names)])
    markdown("Table 4", ["", *names], table)

    short = [row for row in rows["curves"] if size_name(row) == "all" and row["condition"] == "original"]
    schedules = {"3,000 steps": rows["bilstm"], "300 steps": short}
    table = [[steps, *(mean(each, "dev_f1", corpus=name) for name in names)] for steps, each in schedules.items()]
    markdown("Dev F1 on all the data", ["", *names], table)

    named = [row | {"size": size_name(row)} for row in grid + default]
    table = [
        [name, condition, *(mean(named, corpus=name, condition=condition, size=size) for size in SIZES)]
        for name in names
        for condition in ("original", "uniform", "real", "augmented_real", "recipe")
    ]
    markdown("Test F1", ["", "", *SIZES], table)

    compared = grid + rows["length_zipf"] + default
    table = [[name, *(contrast(compared, size, *pair) for size in SIZES)] for name, pair in CONTRASTS.items()]
    markdown("Differences in test F1", ["", *SIZES], table)

    real = [row for row in rows["curves"] if row["condition"] == "real"]
    table = [
        [
            f"{size}, {kind} dev",
            *(
                f"{mean(each, corpus=name, size=size)} ({mean(each, 'dev_f1', corpus=name, size=size)})"
                for name in names
            ),
        ]
        for size in sorted({row["size"] for row in rows["generated_dev"]})
        for kind, each in (("real", real), ("generated", rows["generated_dev"]))
    ]
    markdown("Test F1 (dev F1)", ["", *names], table)

    counts = sorted({row["templates"] for row in rows["templates"]})
    table = [
        [name, score, *(mean(rows["templates"], score, corpus=name, templates=count) for count in counts)]
        for name in names
        for score in ("f1", "coverage")
    ]
    markdown("Templates", ["", "", *map(str, counts)], table)

    named = [row | {"size": size_name(row)} for row in rows["long"]]
    table = [
        [name, condition, *(mean(named, corpus=name, condition=condition, size=size) for size in SIZES)]
        for name in names
        for condition in ("original", "real", "augmented_real")
    ]
    table += [
        [name, "", *(contrast(rows["long"], size, [name], ["original"]) for size in SIZES)]
        for name in ("real", "augmented_real")
    ]
    markdown("Test F1 at 3,000 steps, and the differences from original", ["", "", *SIZES], table)
    print("\n" + str(analysis).partition("Advice")[0])
