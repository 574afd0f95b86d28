"""Write a text for each table, with a model or from sentence templates."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from tqdm import tqdm

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import refuse_inputs
from slotscribe.sources.tables import read_tables
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.for_writers import for_writers
from slotscribe.tables.table import Table
from slotscribe.writing.written import Link, Written, check_texts_output, link_from_row, write_texts

SHIPPED_WRITER = "rotowire"

Model = str | os.PathLike[str]


def write(
    model: Model,
    tables: Any,
    output: str | os.PathLike[str] | None = None,
    *,
    free: bool = False,
    tokenized: bool = False,
    words: int | None = None,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    per_table: int = 1,
    seed: int = 0,
) -> list[Written]:
    """`model` is a folder, a Hub id, `rotowire`, or a YAML file of templates; `tables` is what `read_tables` reads.

    `per_table` and `seed` vary the texts of templates. The other options are a model's.
    """
    if output is not None:
        check_texts_output(output)
    corpus = read_tables(tables)
    if output is not None:
        refuse_inputs(output, [model, *corpus.files])
    if Path(model).suffix.lower() in (".yaml", ".yml"):
        if free or words is not None or include or exclude:
            raise InputError(
                "`free=`, `words=`, `include=` and `exclude=` are for models; templates write what they say"
            )
        texts = write_from_templates(model, corpus, seed=seed, per_table=per_table, tokenized=tokenized)
    elif per_table != 1:
        raise InputError("a model writes one text a table; `per_table=` is for templates")
    elif words is not None and words < 1:
        raise InputError(f"the number of words must be above 0, not {words}")
    else:
        include, exclude = ([names] if isinstance(names, str) else names for names in (include, exclude))
        texts = _write_with_model(model, corpus, include, exclude, free=free, tokenized=tokenized, words=words)
    if output is not None:
        write_texts(texts, output)
    return texts


def write_from_templates(
    templates: str | os.PathLike[str] | Mapping[str, Any],
    corpus: Any,
    *,
    seed: int = 0,
    per_table: int = 1,
    tokenized: bool = False,
) -> list[Written]:
    """Write `per_table` texts for each table of a `Corpus`, or of anything else that `read_tables` takes.

    A table's texts depend on its cells and the seed, not on the other tables. `tokenized` sets punctuation apart
    if the corpus's schema says that its texts do.
    """
    from slotscribe.writing.templates.filling import fill_templates

    corpus = corpus if isinstance(corpus, Corpus) else read_tables(corpus)
    return fill_templates(templates, corpus, seed, per_table, tokenized)


def load_writer(model: Model) -> Any:
    """The `table-to-text` pipeline of a folder, a Hub id or `rotowire`."""
    from slotscribe.modeling.saved_models import load_model
    from slotscribe.modeling.writer import TableToTextPipeline, WriterModel, WriterTokenizer

    if model == SHIPPED_WRITER and not Path(SHIPPED_WRITER, "config.json").exists():
        model = str(files("slotscribe.model_cards") / SHIPPED_WRITER)
    return TableToTextPipeline(*load_model(model, WriterModel, WriterTokenizer))


def _write_with_model(
    model: Model, corpus: Corpus, include: Sequence[str], exclude: Sequence[str], **options: Any
) -> list[Written]:
    from slotscribe.modeling.writer.pipeline_writer import find_entities

    from ..cores import map_on_cores

    pipeline = load_writer(model)
    if getattr(pipeline.model.config, "grouped_rows", False):
        corpus.refuse_ungrouped("this writer learned from tables of several rows")
    schema = pipeline.tokenizer.vocabulary.schema
    for name in (*include, *exclude):
        if not any(find_entities(table.entities, [name], schema) for table in corpus.tables):
            raise InputError(f"no table has an entity named {name!r}", corpus.name)
    mapper = partial(map_on_cores, device=pipeline.device)
    patterns = pipeline.tokenizer.vocabulary.patterns
    taken = [_taken(table, patterns.outline.totals if patterns else ()) for table in corpus.tables]
    results = pipeline.stream([table for table, _ in taken], mapper=mapper, include=include, exclude=exclude, **options)
    results = tqdm(results, "writing", len(taken), unit="table", delay=2)
    with naming(corpus):
        return [
            Written(result["text"], [_link(row, places) for row in result["cells"]])
            for result, (_, places) in zip(results, taken, strict=True)
        ]


def _taken(table: Table, known_totals: Sequence[str]) -> tuple[Table, list[int]]:
    """As `for_writers` gives it, but with the totals that the writer's patterns never rank, and may quote."""
    shown, places = for_writers(table)
    left_out = sorted(set(range(len(table.entities))).difference(places))
    totals = [at for at in left_out if any(cell in known_totals for cell in table.entities[at].values())]
    return Table([*shown.entities, *(table.entities[at] for at in totals)]), [*places, *totals]


def _link(row: Mapping[str, Any], places: Sequence[int]) -> Link:
    """`places` are those that the writer's entities have in the user's table."""

    def moved(cell: Mapping[str, Any]) -> dict[str, Any]:
        return {**cell, "entity": None if cell["entity"] is None else places[cell["entity"]]}

    return link_from_row(moved(row) | {"operands": list(map(moved, row["operands"]))})


@contextmanager
def naming(corpus: Corpus) -> Iterator[None]:
    """A saved model's code cannot import slotscribe, so it has an error of its own for a user's mistake."""
    from slotscribe.modeling.writer.features import TableError

    try:
        yield
    except TableError as error:
        raise InputError(str(error), corpus.name) from None
