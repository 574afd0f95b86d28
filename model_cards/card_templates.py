"""Filling the card templates, in which a user's names stay text."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined

CARD = "README.md"

_MOST_LISTED = 100
_SOURCE_LINE = re.compile(r'^source = ".*"  # this folder, or its id on the Hub$', re.MULTILINE)


def write_card(folder: Path, template: str, **fields: Any) -> None:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    environment.filters |= {
        "code": _code,
        "codes": _codes,
        "count": "{:,}".format,
        "python": _python,
        "source_line": lambda name: f"source = {_python(name)}  # this folder, or its id on the Hub",
        "yaml": lambda data: yaml.safe_dump(data, allow_unicode=True, sort_keys=False).rstrip("\n"),
    }
    (folder / CARD).write_text(environment.get_template(f"{template}.md").render(fields), "utf-8", newline="\n")


def with_hub_id(card: str, repository: str) -> str:
    """The card with usage that loads from the Hub."""
    return _SOURCE_LINE.sub(lambda _: f"source = {_python(repository)}", card)


def _code(text: object) -> str:
    return "`" + (" ".join(str(text).replace("`", "'").split()) or " ") + "`"


def _codes(texts: Iterable[object]) -> str:
    listed = list(texts)
    rest = f" and {len(listed) - _MOST_LISTED:,} more" if len(listed) > _MOST_LISTED else ""
    return ", ".join(map(_code, listed[:_MOST_LISTED])) + rest


def _python(value: object) -> str:
    """A literal of strings, on one line, so that it cannot end a code block."""
    return json.dumps(value, ensure_ascii=False)
