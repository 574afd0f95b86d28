"""What a domain declares about its tables: names, words, derived records, facts, and claims that no table holds."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..facts.phrases import expand
from ..yaml_files import check_keys, check_version, line_of, read_yaml
from .derivation import derive, number
from .table import Entity, Table

FORMAT_VERSION = 1
BUILT_IN = Path(__file__).parent.parent / "corpora" / "schemas"
SCOPES = ("phrase", "rest", "clause", "sentence")
_NAME_WORDS = {"name", "title", "nom", "nombre", "nome", "naam"}
_INFERRED_KINDS = 8

Section = dict[str, dict[str, Any]]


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
    examples: dict[str, list[str]] = field(default_factory=dict)
    rules: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Schema":
        if isinstance(data, Mapping):
            check_version(dict(data), FORMAT_VERSION, None)
        checked = _SHAPE(data, "the schema")
        checked.pop("format_version", None)
        schema = cls(**checked)
        _check_rules(schema)
        return schema

    @classmethod
    def read(cls, path: str | PathLike[str]) -> "Schema":
        try:
            schema = cls.from_dict(read_yaml(Path(path)) or {})
        except InputError as error:
            raise (error if error.file else InputError(error.cause, path, error.line)) from None
        if schema.extractor and (beside := Path(path).parent / schema.extractor).is_dir():
            return replace(schema, extractor=str(beside))
        return schema

    @classmethod
    def built_in(cls, name: str) -> "Schema":
        """The schema of `rotowire`, `e2e` or `wikibio`."""
        return cls.read(BUILT_IN / f"{name}.yaml")

    @classmethod
    def infer(cls, tables: Sequence[Table]) -> "Schema":
        return cls().completed(tables)

    def completed(self, tables: Sequence[Table]) -> "Schema":
        """This schema, with the keys that name entities guessed from the tables if it declares none."""
        if self.entities:
            return self
        unnamed = [entity for table in tables for entity in derive(table.entities, {"missing": self.missing})]
        kinds: Section = {}
        while len(kinds) < _INFERRED_KINDS and (key := _naming_key(unnamed)):
            kinds[key] = {"name": key, "partial_names": True, "pronouns": ["it", "its", "he", "his", "she", "her"]}
            unnamed = [entity for entity in unnamed if key not in entity]
        return replace(self, entities=kinds)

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

    def merit(key: str) -> tuple[bool, bool, float, bool]:
        words, values = key_words(key), columns[key]
        variety = len(values) / len(entities)
        is_code = all(re.search(r"\d", value) for value in values)
        return len(words) == 1 and words[0] in _NAME_WORDS, not is_code, variety, not _NAME_WORDS.isdisjoint(words)

    # On a tie the first column wins, as that is where people put names.
    return max((key for key, values in columns.items() if is_wordy(values)), key=merit, default=None)


Check = Callable[[Any, str], Any]


def _fail(cause: str, near: Any) -> InputError:
    return InputError(cause, line=line_of(near))


def _text(value: Any, where: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise _fail(f"{where} must be text; quote it if it starts with [, {{ or *", value)
    return str(value)


def _flag(value: Any, where: str) -> bool:
    if str(value).lower() not in ("true", "false", "yes", "no"):
        raise _fail(f"{where} must be true or false, not {value!r}", value)
    return str(value).lower() in ("true", "yes")


def _number(value: Any, where: str) -> str:
    if (parsed := number(_text(value, where))) is None:
        raise _fail(f"{where} must be a number, not {value!r}", value)
    return str(parsed)


def _count(value: Any, where: str) -> int:
    return int(float(_number(value, where)))


def _texts(value: Any, where: str) -> list[str]:
    return [_text(item, f"each item of {where}") for item in (value if isinstance(value, list | tuple) else [value])]


def _each(check: Check) -> Check:
    def each(value: Any, where: str) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise _fail(f"{where} must be a mapping (`key: value`)", value)
        return {str(key): check(item, f"{where}.{key}") for key, item in value.items()}

    return each


def _fields(*required: str, **checks: Check) -> Check:
    def fields(value: Any, where: str) -> dict[str, Any]:
        _each(lambda item, _: item)(value, where)
        check_keys(value, checks, None)
        given = {key: item for key, item in value.items() if item is not None and item != ""}
        if absent := [key for key in required if key not in given]:
            raise _fail(f"{where} needs `{absent[0]}`", value)
        prefix = "" if where == "the schema" else f"{where}."
        return {str(key): checks[key](item, prefix + key) for key, item in given.items()}

    return fields


_SHAPE = _fields(
    format_version=_text,
    tokenized=_flag,
    extractor=_text,
    missing=_texts,
    entities=_each(
        _fields(
            "name",
            name=_text,
            short_names=_texts,
            partial_names=_flag,
            pronouns=_texts,
            others=_texts,
            links=_each(_fields("to", to=_text, phrases=_texts)),
        )
    ),
    aliases=_each(_texts),
    words=_each(_texts),
    values=_each(_each(_texts)),
    unstated=_texts,
    derived=_each(
        _fields(
            weekday=_text,
            format=_text,
            sum=_texts,
            difference=_texts,
            margin=_text,
            within=_text,
            total=_text,
            by=_text,
            name=_text,
            without=_text,
            at_least=_number,
        )
    ),
    facts=_each(
        _fields(
            about=_text,
            has=_texts,
            lacks=_texts,
            equals=_each(_text),
            at_least=_number,
            of=_texts,
            count=_count,
            highest=_text,
            lowest=_text,
            within=_text,
            rank=_count,
            ties=_flag,
            implied_by=_each(_texts),
            phrases=_texts,
        )
    ),
    off_table=_each(_fields("phrases", scope=_text, only_in=_text, report=_flag, phrases=_texts)),
    numbers=_each(_texts),
    ignore=_texts,
    examples=_each(_texts),
    rules=_each(_text),
)


def _check_rules(schema: Schema) -> None:
    for key, rule in schema.derived.items():
        if sum(bool(rule.get(name)) for name in ("weekday", "sum", "difference", "margin", "total")) != 1:
            raise InputError(f"derived.{key} needs exactly one of weekday, sum, difference, margin and total")
        if "total" in rule and not {"by", "name"} <= rule.keys():
            raise InputError(f"derived.{key} needs `by` and `name` beside `total`")
    for key, rule in schema.facts.items():
        if rule.keys().isdisjoint(("has", "lacks", "equals", "at_least", "highest", "lowest")):
            raise InputError(f"facts.{key} needs a condition: has, lacks, equals, at_least, highest or lowest")
        if ("at_least" in rule) != ("of" in rule):
            raise InputError(f"facts.{key} needs `at_least` and `of` together")
    for topic, cue in schema.off_table.items():
        if cue.get("scope", "phrase") not in SCOPES:
            raise InputError(f"off_table.{topic}.scope must be one of {', '.join(SCOPES)}")
    for value in schema.numbers:
        _number(value, "each key of numbers")
    links = [link for spec in schema.entities.values() for link in spec.get("links", {}).values()]
    for kind in [link["to"] for link in links] + [rule["about"] for rule in schema.facts.values() if "about" in rule]:
        if kind not in schema.entities:
            raise InputError(f"{kind!r} is not declared under `entities`")
    spoken = [*links, *schema.facts.values(), *schema.off_table.values()]
    synonyms = [phrases for values in schema.values.values() for phrases in values.values()]
    synonyms += [phrases for fact in schema.facts.values() for phrases in fact.get("implied_by", {}).values()]
    for phrases in [*(item.get("phrases", ()) for item in spoken), *schema.numbers.values(), *synonyms, schema.ignore]:
        for phrase in phrases:
            expand(phrase, schema.rules, schema.entities)
    for example in (example for examples in schema.examples.values() for example in examples):
        expand(example, schema.rules, None)
