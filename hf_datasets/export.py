"""A dataset repository, Parquet with a card, that the stock `load_dataset` reads."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from importlib.metadata import version
from operator import or_
from pathlib import Path
from typing import Any

import datasets
import pyarrow.parquet as pq
import yaml
from datasets.info import DatasetInfosDict
from huggingface_hub import DatasetCardData

from slotscribe.corpora.benchmark import NOT_FOR_REPUBLISHING
from slotscribe.corpora.benchmarks import BENCHMARKS
from slotscribe.corpora.restricted_corpora import recognised
from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_folder, refuse_inputs
from slotscribe.model_cards.card_templates import write_card
from slotscribe.model_cards.provenance import Origin, origins
from slotscribe.slots import arrow
from slotscribe.slots.formats.writing import write_batches
from slotscribe.slots.grammar.distributions import AUGMENTED, CONDITIONS, DEFAULT_DISTRIBUTION
from slotscribe.slots.grammar.generated import Generated
from slotscribe.sources.grammars import read_sources
from slotscribe.sources.location import local_paths, locate
from slotscribe.sources.table_detection import holds_tables
from slotscribe.sources.tables import read_tables, table_files
from slotscribe.sources.utterances import stream_utterances, utterance_splits
from slotscribe.tables.files import write_tables
from slotscribe.tables.schema import Schema

ORIGINAL = "original"
_RECOGNITION_SAMPLE = 2000

logger = logging.getLogger(__name__)


@dataclass
class _Written:
    configs: dict[str, dict[str, str]]
    """For each config, the file of each split."""
    files_read: list[Any]
    recognised: list[str]
    labels: list[str] = field(default_factory=list)


def export_dataset(
    *sources: Any,
    output: str | os.PathLike[str],
    dev: Any = None,
    test: Any = None,
    n: int = 20_000,
    seed: int = 0,
    lists: Mapping[str, Any] | None = None,
    license: str | None = None,
    **table_options: Any,
) -> Path:
    """Write utterances and grammars with a config for each way to generate `n` rows, or tables as they are.

    The sources keep their own splits, unless `dev` or `test` replaces one. `table_options` are those of `read_tables`.
    """
    if not sources or n < 1:
        raise InputError("an export needs a source, and at least 1 utterance to generate")
    of_tables = any(table_options.values()) or holds_tables(sources[0])
    if of_tables and lists:
        raise InputError("`lists=` fills templates, and the source holds tables")
    given = {split: [source] for split, source in (("dev", dev), ("test", test)) if source is not None}
    splits = _split_sources(sources, of_tables) | given
    named = [*sources, *(source for [source] in given.values())]
    with output_folder(output, local_paths(named, BENCHMARKS)) as folder:
        written = _tables(splits, folder, table_options) if of_tables else _utterances(splits, folder, n, seed, lists)
        refuse_inputs(output, written.files_read)
        data = origins(named)
        missing = [name for name in written.recognised if BENCHMARKS[name] not in [each.benchmark for each in data]]
        data += [Origin(name, BENCHMARKS[name]) for name in missing]
        _describe(folder, Path(output).resolve().name, written, data, license, n=n, seed=seed, of_tables=of_tables)
    logger.info("Wrote %s to %s.", ", ".join(written.configs), output)
    return Path(output)


def _split_sources(sources: tuple[Any, ...], of_tables: bool) -> dict[str, list[Any]]:
    """What to read for each split. A source with no splits, or that names one, is training data."""
    splits: dict[str, list[Any]] = {"train": []}
    for source in sources:
        location = locate(source, BENCHMARKS)
        own = location.own_splits(table_files, whole=True) if of_tables else utterance_splits(location, whole=True)
        for split, part in own.items() if len(own) > 1 else [("train", source)]:
            splits.setdefault(split, []).append(part)
    if not splits["train"]:
        raise InputError(f"the source has no train split; name one of {', '.join(list(splits)[1:])} as SOURCE:SPLIT")
    return splits


def _utterances(
    splits: dict[str, list[Any]], folder: Path, n: int, seed: int, lists: Mapping[str, Any] | None
) -> _Written:
    read = read_sources(*splits["train"], lists=lists)
    held_out = {
        split: [row for source in sources for row in stream_utterances(source, read.files)]
        for split, sources in splits.items()
        if split != "train"
    }
    real = {"train": read.utterances} | held_out if read.utterances else held_out
    if empty := [split for split, rows in real.items() if not rows]:
        raise InputError(f"the {empty[0]} split has no utterances")
    grammar = read.combined()
    generated = {
        name: Generated(grammar, n, name, seed, read.utterances if name.startswith(AUGMENTED) else ())
        for name in CONDITIONS
        if name != ORIGINAL and (read.utterances or not name.startswith(AUGMENTED))
    }
    rows = [row for split in real.values() for row in split]
    layout = reduce(or_, (each.layout for each in generated.values()), arrow.Layout.of(rows))
    files = {split: f"data/{split}.parquet" for split in real}
    for split, file in files.items():
        write_batches(arrow.to_batches(real[split], layout), layout, folder / file)
    configs = {ORIGINAL: files} if read.utterances else {}
    for name, each in generated.items():
        each.layout = layout  # One numbering of the tags for all configs and splits.
        each.write(folder / (file := f"data/{name}/train.parquet"))
        configs[name] = {"train": file} | {split: files[split] for split in held_out}
    # Written templates may have been extracted from a corpus.
    sample = list(Generated(grammar, _RECOGNITION_SAMPLE, "uniform")) if read.grammar.templates else []
    return _Written(configs, read.files, recognised(rows) + recognised(sample), sorted(layout.labels))


def _tables(splits: dict[str, list[Any]], folder: Path, options: dict[str, Any]) -> _Written:
    if options.get("texts") and len(splits) > 1:
        raise InputError("`texts=` cannot be shared out among splits; `slotscribe convert` joins them to each first")
    written = _Written({ORIGINAL: {}}, [], [])
    for split, sources in splits.items():
        # `read_tables` takes a list of sources or a list of rows, and a lone source may be either.
        corpus = read_tables(sources[0] if len(sources) == 1 else sources, **options)
        write_tables(corpus.tables, folder / (file := f"data/{split}.parquet"))
        written.configs[ORIGINAL][split] = file
        written.files_read += corpus.files
        written.recognised += recognised(corpus.tables)
        if split == "train" and corpus.schema != Schema.infer(corpus.tables):
            _write_schema(corpus.schema, folder / "schema.yaml")
    return written


def _write_schema(schema: Schema, path: Path) -> None:
    is_local = schema.extractor is not None and Path(schema.extractor).is_dir()
    portable, defaults = (replace(schema, extractor=None) if is_local else schema).to_dict(), vars(Schema())
    stated = {key: value for key, value in portable.items() if value != defaults.get(key)}
    path.write_text(yaml.safe_dump(stated, allow_unicode=True, sort_keys=False), encoding="utf-8")


def _describe(
    folder: Path, name: str, written: _Written, data: list[Origin], license: str | None, **fields: Any
) -> None:
    data = list(dict.fromkeys(data))
    restricted = [origin for origin in data if origin.benchmark and not origin.benchmark.may_republish]
    if restricted:
        terms = "; ".join(f"{origin.name} ({origin.benchmark.terms})" for origin in restricted if origin.benchmark)
        (folder / NOT_FOR_REPUBLISHING).write_text(terms + "\n", encoding="utf-8")
        logger.warning("This holds %s, so it is for your own use and `push` will refuse it.", terms)
    rows = {
        config: {split: pq.read_metadata(folder / file).num_rows for split, file in files.items()}
        for config, files in written.configs.items()
    }
    default = ORIGINAL if ORIGINAL in written.configs else DEFAULT_DISTRIBUTION
    licenses = {origin.benchmark.license if origin.benchmark else "unknown" for origin in data}
    metadata = DatasetCardData(
        license=license or (licenses.pop() if len(licenses) == 1 else "other"),
        task_categories=["table-to-text" if fields["of_tables"] else "token-classification"],
        tags=["slotscribe"],
        configs=[
            {"config_name": config, "data_files": [{"split": split, "path": file} for split, file in files.items()]}
            | ({"default": True} if config == default else {})
            for config, files in written.configs.items()
        ],
    )
    features = datasets.Features.from_arrow_schema(_stored_schema(folder / written.configs[default]["train"]))
    infos = {config: datasets.DatasetInfo(config_name=config, features=features) for config in written.configs}
    DatasetInfosDict(infos).to_dataset_card_data(metadata)
    fields |= {"rows": rows, "default": default, "labels": written.labels, "version": version("slotscribe")}
    fields |= {"restricted": restricted, "has_schema": (folder / "schema.yaml").exists()}
    write_card(folder, "dataset", name=name, metadata=metadata.to_dict(), data=data, **fields)


def _stored_schema(file: Path) -> Any:
    return pq.read_schema(file).with_metadata(pq.read_metadata(file).metadata or {})
