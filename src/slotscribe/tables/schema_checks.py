"""Checks the data of a schema, and turns YAML's text into the types that `Schema` holds."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.yaml_files import check_keys, check_version, line_of
from slotscribe.values.cells import bare_number

from .phrase_syntax import PLACEHOLDERS, expand

FORMAT_VERSION = 1
_SCOPES = ("phrase", "rest", "clause", "sentence")

type Check = Callable[[Any, str], Any]


def checked(data: Any) -> dict[str, Any]:
    if isinstance(data, Mapping):
        check_version(dict(data), FORMAT_VERSION, None)
    schema: dict[str, Any] = _SHAPE(data, "the schema")
    schema.pop("format_version", None)
    for culprit, cause in _faults(schema):
        raise InputError(cause, line=next((line_of(text) for text in _scalars(data) if text == culprit), None))
    return schema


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
    if (parsed := bare_number(_text(value, where))) is None:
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
    avoid=_texts,
    examples=_each(_texts),
    rules=_each(_text),
)


def _faults(schema: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each fault that spans several settings, with the text to look for in the file."""
    entities, derived, facts, cues = (schema.get(name, {}) for name in ("entities", "derived", "facts", "off_table"))
    for kind in entities:
        if f"{{{kind}}}" in PLACEHOLDERS or not kind.strip() or set(kind) & set("{}:"):
            yield kind, f"{kind!r} cannot be a kind of entity; use a plain word such as `product`"
    for key, rule in derived.items():
        if sum(bool(rule.get(name)) for name in ("weekday", "sum", "difference", "margin", "total")) != 1:
            yield key, f"derived.{key} needs exactly one of weekday, sum, difference, margin and total"
        if "total" in rule and not {"by", "name"} <= rule.keys():
            yield key, f"derived.{key} needs `by` and `name` beside `total`"
    for key, rule in facts.items():
        if rule.keys().isdisjoint(("has", "lacks", "equals", "at_least", "highest", "lowest")):
            yield key, f"facts.{key} needs a condition: has, lacks, equals, at_least, highest or lowest"
        if ("at_least" in rule) != ("of" in rule):
            yield key, f"facts.{key} needs `at_least` and `of` together"
    for topic, cue in cues.items():
        if cue.get("scope", "phrase") not in _SCOPES:
            yield topic, f"off_table.{topic}.scope must be one of {', '.join(_SCOPES)}"
        if cue.get("only_in", topic) not in cues:
            yield topic, f"off_table.{topic}.only_in must name another topic"
    for value in schema.get("numbers", ()):
        if bare_number(value) is None:
            yield value, f"each key of numbers must be a number, not {value!r}"
    links = [link for spec in entities.values() for link in spec.get("links", {}).values()]
    for kind in [link["to"] for link in links] + [rule["about"] for rule in facts.values() if "about" in rule]:
        if kind not in entities:
            yield kind, f"{kind!r} is not declared under `entities`"
    lists = [item.get("phrases", ()) for item in (*links, *facts.values(), *cues.values())] + [schema.get("ignore", ())]
    for mapping in (
        schema.get("numbers"),
        *schema.get("values", {}).values(),
        *(f.get("implied_by") for f in facts.values()),
    ):
        lists += (mapping or {}).values()
    phrases = [(phrase, entities) for phrases in lists for phrase in phrases]
    for phrase, kinds in phrases + [(text, None) for texts in schema.get("examples", {}).values() for text in texts]:
        try:
            expand(phrase, schema.get("rules", {}), kinds)
        except InputError as error:
            yield phrase, error.cause


def _scalars(data: Any) -> Iterator[Any]:
    if isinstance(data, Mapping | list | tuple):
        for item in data.items() if isinstance(data, Mapping) else data:
            yield from _scalars(item)
    else:
        yield data
