"""A report as one text, in Markdown or close to it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .inputs import read_text, refuse_larger
from .markup import HEADINGS, MARKDOWN_SUFFIXES, MAX_BYTES, is_inline, pieces_of, read_markup, words_of
from .markup_tables import holds_data, table_page


def read_document(path: Path) -> str:
    """Markdown is returned as it is. HTML and Word keep their paragraphs, headings, lists and tables."""
    if path.suffix.lower() in MARKDOWN_SUFFIXES:
        refuse_larger(path, MAX_BYTES, "a document")
        return read_text(path)
    return "\n\n".join(_paragraphs(read_markup(path), path))


def _paragraphs(element: Any, path: Path) -> Iterator[str]:
    if element.tag in HEADINGS:
        yield from [f"{'#' * int(element.tag[1])} {words}"] if (words := words_of(element)) else []
    elif element.tag in ("ul", "ol"):
        items = ["\n".join(_paragraphs(item, path)) for item in element]
        lines = ["- " + item.replace("\n", "\n  ") for item in items if item]
        yield from ["\n".join(lines)] if lines else []
    elif element.tag == "table" and holds_data(element) and len(element.findall(".//tr")) > 1:
        yield from filter(None, map(words_of, element.iter("caption")))
        yield _pipe_table(element, path)
    else:
        yield from filter(None, _flow(element, path))


def _flow(element: Any, path: Path) -> Iterator[str]:
    """Text runs on through inline elements, and any other element starts a paragraph."""
    run = [element.text or ""]
    for child in element:
        if child.tag == "br":
            run.append("\0")
        elif is_inline(child) and all(is_inline(inner) or inner.tag == "br" for inner in child.iter()):
            run += pieces_of(child)
        else:
            yield _joined(run)
            yield from _paragraphs(child, path)
            run = []
        run.append(child.tail or "")
    yield _joined(run)


def _joined(run: list[str]) -> str:
    return "\n".join(" ".join(line.split()) for line in "".join(run).split("\0")).strip()


def _pipe_table(table: Any, path: Path) -> str:
    """A merged cell stands in the first of its columns."""
    rows = [[cell.replace("|", "\\|") for cell in line.cells] for line in table_page(table, path).lines] or [[]]
    width = max(map(len, rows))
    header = rows[0] + [""] * (width - len(rows[0]))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * width, *rows[1:]))
