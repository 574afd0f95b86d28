"""First sentence templates for a table that has none, made from its columns."""

from slotscribe.corpora.table_benchmarks import holds_games
from slotscribe.files.inputs import read_text
from slotscribe.slots.formats.yaml_text import scalar
from slotscribe.slots.grammar.syntax import escape, slot_text
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.schema import key_words
from slotscribe.values.cells import read_amount

from .tables import GAME_TEMPLATES, columns_of

_ADVICE = "# A start, made from the column names: reword it. {column} says a cell, and [...] needs its cells."


def starter_templates(corpus: Corpus) -> str:
    if holds_games(corpus.tables):
        return read_text(GAME_TEMPLATES)
    entities = corpus.tables[0].entities
    columns = columns_of(entities)
    name = next((kind["name"] for kind in corpus.schema.entities.values()), None)
    others = [column for column in columns if column != name]
    numeric = [column for column in others if all(read_amount(row.get(column, "0")) is not None for row in entities)]
    varied = [column for column in numeric if len({row.get(column) for row in entities}) > 1]
    lines, sentences = [_ADVICE], []
    if name and varied:
        lines += ["roles:", f"  top: {{highest: {scalar(_reference(varied[0]))}}}"]
        top = f"{_cell(name, 'top.')} has the highest {_words(varied[0])}, {_cell(varied[0], 'top.')}."
        sentences.append(f"  - {scalar(top)}")
    subject = f"[{_cell(name)}]" if name else "One row"
    facts = [f"[, {_words(column)} {_cell(column)}]" for column in others]
    if others and all(others[0] in row for row in entities):
        facts[0] = facts[0].replace(",", ":", 1)
    sentences += ["  - for: each", f"    say: {scalar(subject + ''.join(facts) + '.')}"]
    return "\n".join([*lines, "sentences:", *sentences]) + "\n"


def _reference(column: str) -> str:
    """Without quotes, a column such as `if sold` would be read as a condition."""
    return f"'{column}'" if column.startswith("if ") else column


def _cell(column: str, role: str = "") -> str:
    return slot_text(role + column if role else _reference(column))


def _words(column: str) -> str:
    return escape(" ".join(key_words(column)) if column.isidentifier() and not column.isupper() else column)
