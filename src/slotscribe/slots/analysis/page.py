"""A report as sections of text, a plot and a table, shown in a terminal or as one self-contained HTML page."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .plots import Plot


@dataclass(frozen=True)
class Section:
    heading: str
    note: str = ""
    items: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    """The first row is the header, and the first column names the rows."""
    plot: Plot | None = None

    def __str__(self) -> str:
        cells = [list(map(_printable, row)) for row in self.table]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        rows = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:], strict=False)]).rstrip()
            for row in cells
        ]
        lines = [self.heading, self.note, *(f"- {item}" for item in self.items)]
        return "\n".join([*map(_printable, filter(None, lines)), *rows])


def as_text(sections: Sequence[Section]) -> str:
    return "\n\n".join(str(section) for section in sections if section.table or section.items)


def as_html(title: str, sections: Sequence[Section]) -> str:
    from jinja2 import Environment

    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
    # A file name may hold bytes that are not UTF-8.
    return template.render(title=title, sections=sections).encode(errors="replace").decode()


def _printable(text: str) -> str:
    """A label must not be able to send its own escape codes."""
    return "".join(character if character.isprintable() else " " for character in text)
