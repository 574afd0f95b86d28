"""What features.py times. Each job runs in a folder that feature_inputs.py filled."""

from collections import deque
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from feature_inputs import write_games, write_utterances

import slotscribe
from slotscribe import hf_datasets, metrics, scripts

TAGGER = "../tagger"

type Job = Callable[[], object]


class Feature(NamedTuple):
    write_inputs: Callable[[Path, int], None]
    sizes: tuple[int, int, int]
    command: str
    calls: dict[str, Callable[[int], Job]]
    """For each interface, a function of the size that loads what a program would have in hand and returns the job."""
    needs_model: bool = False
    reads_size: int | None = None
    """The size of the input, where the size of the job is that of its output."""


def lines(name: str) -> list[str]:
    return Path(name).read_text(encoding="utf-8").splitlines()


def builder(name: str, **config: Any) -> Job:
    builder_class = getattr(hf_datasets, name)
    return lambda: builder_class(cache_dir=mkdtemp(dir="."), **config).download_and_prepare()


def iterable_dataset(size: int) -> Job:
    dataset = slotscribe.generate("grammar.yaml", n=size).to_iterable_dataset().with_format("arrow")
    return lambda: deque(dataset.iter(1000), 0)


def dataset_to_file(_: int) -> Job:
    dataset = hf_datasets.utterances_dataset(slotscribe.read_utterances("gold.conll"))
    return partial(slotscribe.convert, dataset, "out.parquet")


@cache
def tagger() -> Any:
    return import_module("slotscribe.modeling.tagging").Tagger.load(TAGGER)


@cache
def tagging_pipeline() -> Any:
    import_module("slotscribe.modeling")
    return import_module("transformers").pipeline("token-classification", TAGGER, aggregation_strategy="simple")


@cache
def writing_pipeline() -> Any:
    return import_module("slotscribe.scripts.recipes.write").load_writer("rotowire")


def tags() -> dict[str, list[list[str]]]:
    sides = {"predictions": "predicted.jsonl", "references": "gold.conll"}
    return {side: [row.ner_tags for row in slotscribe.read_utterances(file)] for side, file in sides.items()}


@cache
def evaluate_modules(*names: str) -> Any:
    evaluate = import_module("evaluate")
    modules = [evaluate.load(metrics.module_path(name)) for name in names]
    return modules[0] if len(modules) == 1 else evaluate.combine(modules)


def games() -> Any:
    return slotscribe.read_tables("games.json")


def evaluate_texts(_: int) -> Job:
    corpus, combined = games(), evaluate_modules("bleu", "rg", "cs", "co")
    references = [table.references for table in corpus.tables]
    return partial(combined.compute, lines("texts.txt"), references, tables=corpus.tables, schema=corpus.schema)


SENTENCES, GAMES = (10, 1000, 10_000), (1, 50, 500)

FEATURES = {
    "convert": Feature(
        write_utterances,
        SENTENCES,
        "convert gold.conll -o out.parquet",
        {
            "Python": lambda _: partial(slotscribe.convert, "gold.conll", "out.parquet"),
            "from a Dataset": dataset_to_file,
            "builder": lambda _: builder("Atis"),
        },
    ),
    "extract": Feature(
        write_utterances,
        SENTENCES,
        "extract gold.conll -o out.yaml",
        {"Python": lambda _: partial(slotscribe.extract, "gold.conll", output="out.yaml")},
    ),
    "generate": Feature(
        write_utterances,
        (10, 20_000, 200_000),
        "generate grammar.yaml -n {size} -o out.parquet",
        {
            "Python": lambda size: lambda: slotscribe.generate("grammar.yaml", n=size).write("out.parquet"),
            "IterableDataset": iterable_dataset,
            "builder": lambda size: builder("Atis", config_name="real", n=size),
        },
        reads_size=200,
    ),
    "analyze": Feature(
        write_utterances,
        SENTENCES,
        "analyze gold.conll",
        {"Python": lambda _: partial(slotscribe.analyze, "gold.conll")},
    ),
    "export dataset": Feature(
        write_utterances,
        SENTENCES,
        "export dataset gold.conll -n {size} -o dataset",
        {"Python": lambda size: partial(hf_datasets.export_dataset, "gold.conll", output="dataset", n=size)},
    ),
    "train tagger": Feature(
        write_utterances,
        (10, 200, 2000),
        "train tagger gold.conll --steps 20 -o model",
        {"Python": lambda _: partial(scripts.train_tagger, "gold.conll", output="model", steps=20)},
        needs_model=True,
    ),
    "tag": Feature(
        write_utterances,
        (10, 500, 5000),
        f"tag {TAGGER} lines.txt -o out.jsonl",
        {
            "Python": lambda _: partial(deque, tagger().tag(lines("lines.txt")), 0),
            "pipeline": lambda _: partial(tagging_pipeline(), lines("lines.txt"), batch_size=64),
        },
        needs_model=True,
    ),
    "score tags": Feature(
        write_utterances,
        SENTENCES,
        "score tags gold.conll predicted.jsonl",
        {
            "Python": lambda _: partial(metrics.conll_scores, **tags()),
            "evaluate": lambda _: partial(evaluate_modules("conlleval").compute, **tags()),
        },
    ),
    "convert tables": Feature(
        write_games,
        GAMES,
        "convert games.json -o out.parquet",
        {
            "Python": lambda _: partial(slotscribe.convert, "games.json", "out.parquet"),
            "builder": lambda _: builder("RotoWire"),
        },
    ),
    "write from templates": Feature(
        write_games,
        GAMES,
        "write templates.yaml games.json -o out.jsonl",
        {"Python": lambda _: partial(scripts.write, "templates.yaml", games())},
    ),
    "train writer": Feature(
        write_games,
        (1, 10, 100),
        "train writer games.json --steps 2 -o model",
        {"Python": lambda _: partial(scripts.train_writer, games(), "model", steps=2)},
        needs_model=True,
    ),
    "write": Feature(
        write_games,
        (1, 2, 20),
        "write rotowire games.json -o out.jsonl",
        {
            "Python": lambda _: partial(scripts.write, "rotowire", games()),
            "pipeline": lambda _: partial(writing_pipeline(), [{"entities": t.entities} for t in games().tables]),
        },
        needs_model=True,
    ),
    "train extractor": Feature(
        write_games,
        (1, 5, 50),
        "train extractor games.json -o extractor",
        {"Python": lambda _: partial(scripts.train_extractor, games(), "extractor")},
        needs_model=True,
    ),
    "check": Feature(
        write_games,
        GAMES,
        "check games.json texts.txt -o out.jsonl",
        {"Python": lambda _: partial(scripts.check, games(), lines("texts.txt"))},
    ),
    "score text": Feature(
        write_games,
        GAMES,
        "score text games.json texts.txt",
        {"Python": lambda _: partial(scripts.score_text, games(), lines("texts.txt")), "evaluate": evaluate_texts},
    ),
}
