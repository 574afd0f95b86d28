"""Texts from templates, in which each cell that is said keeps its link."""

import logging
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from slotscribe.facts.expressions import Cell
from slotscribe.files.errors import InputError
from slotscribe.files.yaml_files import read_yaml
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.derivation import keys_read_by
from slotscribe.tables.for_writers import with_signs
from slotscribe.tables.schema import Schema

from ..written import Written
from .cell_values import CellValues
from .computing import Scope
from .joins import Piece
from .lookup import Lookup
from .parts import CURRENT, Condition, Listing, Mention, Options, Part, Step, Templates
from .saying import said, separators
from .template_file import read_templates
from .wording import join

MAX_PER_TABLE = 1_000
MAX_WORK = 1_000_000
_TRIES_FOR_A_NEW_TEXT = 5

logger = logging.getLogger(__name__)


def fill_templates(
    templates: str | os.PathLike[str] | Mapping[str, Any],
    corpus: Corpus,
    seed: int,
    per_table: int,
    tokenized: bool,
) -> list[Written]:
    if not 1 <= per_table <= MAX_PER_TABLE:
        raise InputError(f"the number of texts a table must be from 1 to {MAX_PER_TABLE:,}, not {per_table}")
    file = None if isinstance(templates, Mapping) else os.fspath(templates)
    document = read_yaml(Path(file)) if file else templates
    plan = read_templates(document, _keys(corpus), corpus.schema, file)
    if plan.need_for_rows:
        corpus.refuse_ungrouped(plan.need_for_rows)
    schema = _with_needed_rules(corpus.schema, plan.keys)
    texts: list[Written] = []
    for index, table in enumerate(corpus.tables):
        random = Random(f"{seed} {[sorted(entity.items()) for entity in table.entities]}")
        try:
            writer = _TableWriter(plan, CellValues(with_signs(table), schema), schema, random)
            written = list(writer.texts(per_table, tokenized and corpus.schema.tokenized))
        except InputError as error:
            raise InputError(f"table {index + 1}: {error.cause}", file, error.line) from None
        texts += [Written(text.text, text.cells, index if per_table > 1 else None) for text in written]
    if empty := [index // per_table + 1 for index, written in enumerate(texts) if not written.text]:
        if len(empty) == len(texts):
            raise InputError("no sentence fits any table: each lacks a cell or fails a condition", file)
        logger.warning("%d texts are empty, as no sentence fits; the first is for table %d.", len(empty), empty[0])
    return texts


def _keys(corpus: Corpus) -> dict[str, None]:
    schema = corpus.schema
    cells = dict.fromkeys(key for table in corpus.tables for entity in table.entities for key in entity)
    return dict.fromkeys([*corpus.columns, *cells, *schema.derived, *schema.facts, *schema.words, *schema.values])


def _with_needed_rules(schema: Schema, keys: Collection[str]) -> Schema:
    """Deriving records that no sentence names can take longer than writing."""
    needed = {*keys, *schema.name_keys}
    for key, rule in reversed([*schema.derived.items(), *schema.facts.items()]):
        if key in needed:
            needed |= keys_read_by(rule)
    derived, facts = ({key: rules[key] for key in rules if key in needed} for rules in (schema.derived, schema.facts))
    return replace(schema, derived=derived, facts=facts)


class _TableWriter:
    def __init__(self, plan: Templates, cells: CellValues, schema: Schema, random: Random) -> None:
        self.plan, self.random = plan, random
        self.lookup = Lookup(cells, schema, self.was_said, self.spend)
        self.start_text()
        self.roles: dict[str, int | None] = {}
        for name, role in plan.roles.items():
            self.roles[name] = self.lookup.fill(role, self.roles)

    def start_text(self) -> None:
        self.sentences: list[list[Piece]] = []
        self.sentence: list[Piece] = []
        self.said: set[Cell] = set()
        self.last_taken: dict[Options | Step, int] = {}
        self.work = 0

    def texts(self, count: int, tokenized: bool) -> Iterator[Written]:
        seen = set()
        for _ in range(count):
            for _ in range(_TRIES_FOR_A_NEW_TEXT):
                self.start_text()
                self.run(self.plan.text, self.roles)
                written = join(self.sentences, tokenized)
                if written.text not in seen:
                    break
            seen.add(written.text)
            yield written

    def was_said(self, cell: Cell) -> bool:
        return cell in self.said or any(piece.source == cell for piece in self.sentence)

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise InputError(f"one text takes more than {MAX_WORK:,} steps; nest fewer loops or rules")

    def run(self, step: Step | tuple[Part, ...], scope: Scope) -> bool:
        """Say a sentence or a step; return whether anything was said."""
        self.spend(1)
        if not isinstance(step, Step):
            fits = self.say(step, scope) and any(piece.text.strip() for piece in self.sentence)
            if fits:
                self.sentences.append(self.sentence)
                self.said.update(piece.source for piece in self.sentence if isinstance(piece.source, Cell))
            self.sentence = []
            return fits
        if step.loop is None:
            return all(self.lookup.holds(test, scope) for test in step.conditions) and self.run_body(step, scope)
        chosen = self.lookup.select(step.loop, scope)
        return sum(self.run_body(step, {**scope, CURRENT: at, step.name or CURRENT: at}) for at in chosen) > 0

    def run_body(self, step: Step, scope: Scope) -> bool:
        if step.chance < 1 and self.random.random() >= step.chance:
            return False
        if step.how == "say":
            return sum(self.run(item, scope) for item in step.body) > 0
        order = range(len(step.body)) if step.how == "first_of" else self.shuffled(step, [1] * len(step.body))
        return any(self.run(step.body[index], scope) for index in order)

    def say(self, parts: Sequence[Part], scope: Scope) -> bool:
        """Add to the sentence; return False, leaving a part of it, if a cell is missing or a condition fails."""
        self.spend(len(parts))
        for part in parts:
            # `match` on classes is several times as slow, and this is the inner loop.
            if isinstance(part, Piece):
                self.sentence.append(part)
            elif isinstance(part, Mention):
                if (piece := said(part, self.lookup, scope, self.plan.locale)) is None:
                    return False
                self.sentence.append(piece)
            elif isinstance(part, Options):
                if not self.say_one(part, scope):
                    return False
            elif not (self.lookup.holds(part, scope) if isinstance(part, Condition) else self.say_list(part, scope)):
                return False
        return True

    def say_list(self, listing: Listing, scope: Scope) -> bool:
        """Items that cannot be said, or that repeat one, are left out."""
        start = len(self.sentence)
        items: dict[str, list[Piece]] = {}
        for at in self.lookup.select(listing.rows, scope):
            if self.say(listing.item, {**scope, CURRENT: at, listing.name or CURRENT: at}):
                item = self.sentence[start:]
                items.setdefault("".join(piece.text for piece in item).strip(), item)
            del self.sentence[start:]
        items.pop("", None)
        for separator, item in zip(separators(items, listing.last, self.plan.locale), items.values(), strict=True):
            self.sentence += [Piece(separator, clings=separator in (", ", "; ")), *item]
        return bool(items)

    def say_one(self, choice: Options, scope: Scope) -> bool:
        length = len(self.sentence)
        for index in self.shuffled(choice, choice.weights) if len(choice.options) > 1 else (0,):
            if self.say(choice.options[index], scope):
                return True
            del self.sentence[length:]
        return choice.may_be_empty

    def shuffled(self, choice: Options | Step, weights: Sequence[float]) -> Iterator[int]:
        """Yield the options in a weighted random order, in which one of equals does not come first twice running."""
        left = list(range(len(weights)))
        last = [left.pop(self.last_taken[choice])] if choice in self.last_taken and len(set(weights)) == 1 else []
        while left:
            index = self.random.choices(left, [weights[at] for at in left])[0] if len(left) > 1 else left[0]
            left.remove(index)
            self.last_taken[choice] = index
            yield index
        for index in last:
            self.last_taken[choice] = index
            yield index
