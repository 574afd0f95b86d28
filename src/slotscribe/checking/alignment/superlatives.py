"""Learns from a corpus which column a word such as "led" or "lowest" ranks by, so that it is said only when true."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from slotscribe.tables.derivation import derive
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Entity, Table
from slotscribe.values.cells import bare_number

from ..text.tokens import split
from .links import Example, label

_WORDS = """led lead leads leading leader top topped best worst most least fewest bottom highest lowest largest smallest
biggest greatest strongest weakest fastest slowest quickest longest shortest cheapest dearest priciest busiest quietest
oldest youngest newest heaviest lightest tallest deepest richest poorest hottest warmest coldest coolest wettest driest
windiest sunniest"""
_DIRECTIONS = ("highest", "lowest")
_PROBE = "a word that ranks"
_MOST_TABLES = 2000
_AGREEMENT = 0.8  # people's texts hold mistakes
_BEYOND_CHANCE = 10  # uses that agree, for a column whose value the sentences do not give

logger = logging.getLogger(__name__)

Ranking = tuple[str, str]
"""A direction and a key."""


class _Use(NamedTuple):
    phrases: list[str]  # the word alone, then with its neighbours
    held: set[Ranking]  # by the entity that it is said of
    stated: set[str]  # that entity's keys in the same sentence


def with_superlatives(schema: Schema, tables: Sequence[Table]) -> Schema:
    """Add a fact for each ranking that the texts speak of, and `avoid` ranking words that no fact explains.

    A schema that declares a ranking of its own is taken to be complete.
    """
    compared = [table for table in tables if len(table.entities) > 1][:_MOST_TABLES]
    if not compared or any(direction in rule for rule in schema.facts.values() for direction in _DIRECTIONS):
        return schema
    records = {part for table in compared for entity in table.entities for record in entity.items() for part in record}
    said = set(split(" ".join(text for table in compared for text in table.references)))
    # In "Top speed" or "Best Western" the word ranks nothing.
    if not (words := sorted(said.intersection(_WORDS.split()).difference(split(" ".join(records).replace("_", " "))))):
        return schema
    probe = replace(schema, facts=schema.facts | {_PROBE: {"has": [_PROBE], "phrases": words}})
    uses: dict[str, list[_Use]] = defaultdict(list)
    for use in (use for example in label(compared, probe) for use in _uses(example)):
        for phrase in use.phrases:
            uses[phrase].append(use)
    rankings = {phrase: _ranking(own) for phrase, own in uses.items()}
    facts: dict[str, dict[str, Any]] = {}
    for phrase, ranking in sorted(rankings.items()):
        word = uses[phrase][0].phrases[0]
        is_exception = ranking != rankings[word] and (not rankings[word] or len(uses[phrase]) > 2)
        if ranking and (phrase == word or is_exception) and " ".join(ranking) not in records:
            facts.setdefault(" ".join(ranking), {ranking[0]: ranking[1], "phrases": []})["phrases"].append(phrase)
    for name, fact in facts.items():
        logger.info("In these texts, the %s is meant by: %s", name, ", ".join(fact["phrases"]).replace("*", ""))
    explained = {phrase.split("*")[1] for fact in facts.values() for phrase in fact["phrases"]}
    if unclear := [word for word in words if word not in explained]:
        logger.info("No column explains these words; a fact in a schema can: %s", ", ".join(unclear))
    return replace(schema, facts=schema.facts | facts, avoid=[*schema.avoid, *words])


def _uses(example: Example) -> Iterator[_Use]:
    document = example.document
    for at, _, entity, key, *_ in document.statements:
        if key != _PROBE or entity is None:
            continue
        sentence = document.sentences[document.sentence_of[at]]
        plain = {i for i in sentence if document.words[i] == document.symbols[i] and document.words[i].isalpha()}
        runs = [run for run in ([at], [at, at + 1], [at - 1, at], [at - 2, at - 1, at]) if plain.issuperset(run)]
        phrases = [" ".join(f"*{document.words[i]}*" if i == at else document.words[i] for i in run) for run in runs]
        cells = [cell for figure, cell in zip(document.figures, example.cells, strict=True) if figure.at in sentence]
        stated = {cell[1] for cell in cells if cell and cell[0] == entity}
        yield _Use(phrases, set(_held(example.entities, entity)), stated)


def _held(entities: list[Entity], entity: int) -> Iterator[Ranking]:
    for key, value in entities[entity].items():
        if bare_number(value) is not None:
            column = [{key: other[key]} if key in other else {} for other in entities]
            ends = derive(column, {"facts": {f"{way} {key}": {way: key} for way in _DIRECTIONS}})[entity]
            ways = [way for way in _DIRECTIONS if f"{way} {key}" in ends]
            # At both ends, it is the only value that the column has.
            if len(ways) == 1:
                yield ways[0], key


def _ranking(uses: list[_Use]) -> Ranking | None:
    held = Counter(ranking for use in uses for ranking in sorted(use.held))
    stated = Counter(key for use in uses for key in use.stated)
    likely = [
        ranking
        for ranking, count in held.items()
        if count >= _AGREEMENT * len(uses) and (count >= _BEYOND_CHANCE or 2 * stated[ranking[1]] > len(uses))
    ]
    return max(likely, key=lambda ranking: (held[ranking], stated[ranking[1]]), default=None)
