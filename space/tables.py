"""The tables on offer, and the confined jobs on them: reading an upload, filling templates, checking a text."""

import logging
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

from slotscribe import InputError, Schema, Table, read_tables, write_from_templates
from slotscribe.files.inputs import read_text
from slotscribe.files.yaml_files import parse_yaml
from slotscribe.sources.tables import read_quietly
from slotscribe.tables import files as table_files
from slotscribe.tables import laid_out
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.joining import Layout
from slotscribe.tables.table import Block, Entity
from slotscribe.tables.whole import as_one_table
from slotscribe.writing.written import Written

from . import limits
from .uploads import opened

SUFFIXES = tuple(dict.fromkeys((*table_files.SUFFIXES, *laid_out.SUFFIXES)))
SHARED_EXAMPLES = Path(str(files("slotscribe.scripts"))) / "examples"
GAME_TEMPLATES = SHARED_EXAMPLES / "rotowire_templates.yaml"
_EXAMPLES = Path(__file__).with_name("examples")

logger = logging.getLogger(__name__)


@dataclass
class Offer:
    """An entry in the menu of tables. Its table's text, if any, is the one to check."""

    label: str
    table: Table
    templates: str | None = None


def examples() -> list[Offer]:
    def example(label: str, table: Path, templates: Path) -> Offer:
        whole = read_tables(table, table_per_file=True).tables[0]
        report = read_text(table.with_name(f"{table.stem}_report.txt")).strip()
        return Offer(label, replace(whole, references=[report]), read_text(templates))

    return [
        example("A made-up basketball game", SHARED_EXAMPLES / "game.json", GAME_TEMPLATES),
        example("A week's sales", _EXAMPLES / "sales.csv", _EXAMPLES / "sales_templates.yaml"),
        example("A café", _EXAMPLES / "cafe.csv", SHARED_EXAMPLES / "cafe_templates.yaml"),
    ]


def read_upload(upload: str) -> list[Offer]:
    with opened(upload, SUFFIXES) as file:
        return offers_of(read_quietly(file, None, None, Layout(lenient=True)))


def offers_of(corpus: Corpus) -> list[Offer]:
    """Each table; and first, if they are the rows of a sheet, all of them as one."""
    name, tables = Path(corpus.name).name, corpus.tables
    are_rows = len(tables) > 1 and all(len(table.entities) == 1 for table in tables)
    if len(tables) > limits.TABLES_IN_A_FILE:
        listed = f"the menu lists the first {limits.TABLES_IN_A_FILE} of {len(tables):,}"
        logger.warning("%s has too many %s; %s.", name, "rows for one table" if are_rows else "tables", listed)
    offers = []
    for number, table in enumerate(tables[: limits.TABLES_IN_A_FILE], 1):
        check_size(table.entities)
        place = f", row {number}: {corpus.schema.name_of(table.entities[0]) or ''}" if are_rows else f", table {number}"
        offers.append(Offer(name if len(tables) == 1 else name + place[:60].removesuffix(": "), table))
    if are_rows and len(tables) <= limits.ROWS:
        bare = [replace(table, references=[]) for table in tables]
        [whole] = as_one_table(replace(corpus, tables=bare, ungrouped=True)).tables
        if _cells(whole.entities) <= limits.CELLS:
            offers.insert(0, Offer(f"{name}, all {len(whole.entities)} rows", whole))
    return offers


def kept_blocks(picked: Table, edited: list[Entity]) -> list[Block]:
    """What still holds of a table's layout after its cells were edited."""
    blocks = picked.blocks
    if len(edited) != len(picked.entities):
        blocks = [replace(only.moved({}), rows=list(range(len(edited)))) for only in blocks if len(blocks) == 1]
    if any(edited[row].keys() - block.headers.keys() for block in blocks for row in block.rows):
        return []

    def unchanged[T](cells: dict[tuple[int, str], T]) -> dict[tuple[int, str], T]:
        return {(at, key): each for (at, key), each in cells.items() if edited[at].get(key) == picked.entities[at][key]}

    return [replace(block, stored=unchanged(block.stored), signed=unchanged(block.signed)) for block in blocks]


def check_size(entities: list[Entity]) -> None:
    limits.at_most(limits.ROWS, len(entities), "rows", "the table")
    limits.at_most(limits.CELLS, _cells(entities), "cells", "the table")
    longest = max((len(text) for entity in entities for record in entity.items() for text in record), default=0)
    limits.at_most(limits.CELL_CHARACTERS, longest, "characters", "a cell")


def _cells(entities: list[Entity]) -> int:
    return len(entities) * len(columns_of(entities))


def columns_of(entities: list[Entity]) -> list[str]:
    return list(dict.fromkeys(key for entity in entities for key in entity))


def by_kind(entities: list[Entity], schema: Schema) -> dict[str | None, dict[int, Entity]]:
    kinds: dict[str | None, dict[int, Entity]] = {}
    for index, entity in enumerate(entities):
        kinds.setdefault(schema.kind_of(entity), {})[index] = entity
    return kinds


def fill_templates(templates: str, corpus: Corpus) -> Written:
    limits.at_most(limits.TEXT_CHARACTERS, len(templates), "characters", "the list of templates")
    # Given a text instead of a mapping, `write_from_templates` would open the file of that name.
    if not isinstance(document := parse_yaml(templates), dict):
        raise InputError("templates are a list under `sentences:`")
    [written] = write_from_templates(document, corpus)
    limits.at_most(limits.WRITTEN_CHARACTERS, len(written.text), "characters", "the written text")
    return written


def check_text(text: str, corpus: Corpus) -> str:
    """The page that `slotscribe check -o report.html` writes."""
    from slotscribe.checking.html_report import html_report
    from slotscribe.scripts import check

    limits.at_most(limits.TEXT_CHARACTERS, len(text), "characters", "the text")
    if not text.strip():
        raise InputError("there is no text to check; paste one about the table")
    return "".join(html_report(check(corpus, [text])))
