"""What a domain declares about its tables: names, words, derived records, facts, and claims that no table holds."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from difflib import get_close_matches
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.yaml_files import read_yaml

from .derivation import derive, keys_read_by
from .schema_checks import FORMAT_VERSION, checked
from .table import Entity, Table

BUILT_IN = Path(__file__).parent.parent / "corpora" / "schemas"
_NAME_WORDS = {"name", "title", "nom", "nombre", "nome", "naam"}
_INFERRED_KINDS = 8

type Section = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Schema:
    """See docs/schemas.md. Build one with `read`, `from_dict`, `built_in` or `infer`, which check it."""

    tokenized: bool = False
    extractor: str | None = None
    missing: list[str] = field(default_factory=lambda: ["N/A"])
    entities: Section = field(default_factory=dict)
    aliases: dict[str, list[str]] = field(default_factory=dict)
    words: dict[str, list[str]] = field(default_factory=dict)
    values: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    unstated: list[str] = field(default_factory=list)
    derived: Section = field(default_factory=dict)
    facts: Section = field(default_factory=dict)
    off_table: Section = field(default_factory=dict)
    numbers: dict[str, list[str]] = field(default_factory=dict)
    ignore: list[str] = field(default_factory=list)
    avoid: list[str] = field(default_factory=list)
    examples: dict[str, list[str]] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Schema:
        return cls(**checked(data))

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Schema:
        try:
            schema = cls.from_dict(read_yaml(Path(path), plain_spaces=True) or {})
        except InputError as error:
            raise (error if error.file else InputError(error.cause, path, error.line)) from None
        if schema.extractor and (beside := Path(path).parent / schema.extractor).is_dir():
            return replace(schema, extractor=str(beside))
        return schema

    @classmethod
    def built_in(cls, name: str) -> Schema:
        """The schema of the benchmark of this name."""
        return cls.read(BUILT_IN / f"{name}.yaml")

    @classmethod
    def infer(cls, tables: Sequence[Table]) -> Schema:
        return cls().completed(tables)

    def completed(self, tables: Sequence[Table]) -> Schema:
        """This schema, with the keys that name entities guessed from the tables if it declares none."""
        if self.entities:
            self._refuse_misspelt_names(tables)
            return self
        unnamed = [entity for table in tables for entity in derive(table.entities, {"missing": self.missing})]
        kinds: Section = {}
        while len(kinds) < _INFERRED_KINDS and (key := _naming_key(unnamed)):
            kind = f"entity{len(kinds) + 1 if kinds else ''}"
            kinds[kind] = {"name": key, "partial_names": True, "pronouns": ["it", "its", "he", "his", "she", "her"]}
            unnamed = [entity for entity in unnamed if key not in entity]
        return replace(self, entities=kinds)

    def _refuse_misspelt_names(self, tables: Sequence[Table]) -> None:
        for kind, spec in self.entities.items():
            if not any(spec["name"] in entity for table in tables for entity in table.entities):
                keys = {key.casefold(): key for table in tables for entity in table.entities for key in entity}
                for close in get_close_matches(spec["name"].casefold(), keys, n=1, cutoff=0.85):
                    raise InputError(f"the schema names each {kind} by {spec['name']!r}; did you mean {keys[close]!r}?")

    def for_reading(self) -> Schema:
        """Without the settings that have no bearing on how a text is read."""
        return replace(self, extractor=None, avoid=[], examples={})

    def to_dict(self) -> dict[str, Any]:
        return {"format_version": FORMAT_VERSION, **asdict(self)}

    def derive(self, entities: Sequence[Mapping[str, str]]) -> list[Entity]:
        return derive(entities, vars(self))

    def kind_of(self, entity: Mapping[str, str]) -> str | None:
        return next((kind for kind, spec in self.entities.items() if spec["name"] in entity), None)

    def name_of(self, entity: Mapping[str, str]) -> str | None:
        kind = self.kind_of(entity)
        return None if kind is None else entity[self.entities[kind]["name"]]

    @property
    def input_keys(self) -> set[str]:
        """The keys of a table that names, derived records and facts rest on."""
        keys = {spec["name"] for spec in self.entities.values()}
        for rule in (*self.derived.values(), *self.facts.values()):
            keys |= {rule["total"]} if "total" in rule else keys_read_by(rule)
        return keys.difference(self.derived, self.facts)

    @property
    def name_keys(self) -> list[str]:
        """Keys that hold an entity's full or short name, or the name of an entity that it links to."""
        return [
            key
            for spec in self.entities.values()
            for key in (spec["name"], *spec.get("short_names", ()), *spec.get("links", ()))
        ]


@lru_cache(maxsize=4096)
def key_words(key: str) -> list[str]:
    """The words in a key such as `priceRange` or `units_sold`."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).lower())


def _naming_key(entities: list[Entity]) -> str | None:
    columns: dict[str, Counter[str]] = {}
    for entity in entities:
        for key, value in entity.items():
            columns.setdefault(key, Counter())[value] += 1

    def is_wordy(values: Counter[str]) -> bool:
        names = sum(n for value, n in values.items() if re.search(r"[^\W\d_]", value) and len(value.split()) <= 8)
        return names >= 0.8 * values.total()

    def merit(key: str) -> tuple[bool, bool, float, bool, bool]:
        words, values = key_words(key), columns[key]
        variety = len(values) / len(entities)
        is_code = all(re.search(r"\d", value) for value in values)
        says_name, is_proper = not _NAME_WORDS.isdisjoint(words), not any(value.islower() for value in values)
        return says_name and len(words) == 1, not is_code, variety, says_name, is_proper

    # On a tie the first column wins, as that is where people put names.
    return max((key for key, values in columns.items() if is_wordy(values)), key=merit, default=None)
