"""Markdown, HTML and Word documents, each as one tree of HTML."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from .errors import InputError
from .inputs import read_text, refuse_larger

MARKDOWN_SUFFIXES = (".md", ".markdown")
SUFFIXES = (*MARKDOWN_SUFFIXES, ".html", ".htm", ".docx")
MAX_BYTES = 50_000_000
MAX_MARKDOWN_BYTES = 5_000_000  # Its parser takes 300 times a table's size in memory.
MAX_DEPTH = 200

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_UNSEEN = ("head", "script", "style", "template", "noscript", "svg", "nav", "button", "select", "del", "s", "strike")
_NOT_SHOWN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_INLINE = re.compile(
    "a|abbr|b|bd[io]|big|cite|code|data|dfn|em|font|i|img|ins|kbd|label|mark|nobr|q|samp|small|span|strong|su[bp]|time"
    "|tt|u|var|wbr|.*:.*"
)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def read_markup(path: Path) -> Any:
    """The root element, less all that a reader would not see."""
    from lxml import etree

    suffix = path.suffix.lower()
    if suffix == ".docx":
        html = _word_html(path)
    elif suffix in MARKDOWN_SUFFIXES:
        refuse_larger(path, MAX_MARKDOWN_BYTES, "tables in Markdown; use CSV")
        html = _markdown_html(read_text(path))
    else:
        refuse_larger(path, MAX_BYTES, "a document")
        html = read_text(path)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(html.encode(), parser)
    if root is None:
        return etree.Element("html")
    depth = 0
    for event, element in etree.iterwalk(root, ("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > MAX_DEPTH:
            raise InputError(f"elements are nested more than {MAX_DEPTH} deep; close those that are open", path)
        if event == "end" and (element.get("hidden") is not None or _NOT_SHOWN.search(element.get("style", ""))):
            element.tag = "template"
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    return root


def _markdown_html(text: str) -> str:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    text = re.sub(r"\A---\n.*?\n---\n", "", text, flags=re.DOTALL)
    # CommonMark would take a footnote for a link.
    return str(markdown.render(re.sub(r"\[\^(\w{1,20})\]", lambda note: rf"\[{note[1][:3]}\]", text)))


def _word_html(path: Path) -> str:
    import mammoth

    from .archive import damaged, opened

    with opened(path, "a Word document", MAX_BYTES) as archive:
        file = _without_hidden_text(archive)
        try:
            styles = "p[style-name='Title'] => h1:fresh\np[style-name^='List Bullet'] => ul > li:fresh"
            return str(mammoth.convert_to_html(file, convert_image=lambda _: [], style_map=styles).value)
        except Exception:  # mammoth lets through whatever its zip and XML readers raise.
            raise damaged(path, "a Word document") from None


def _without_hidden_text(archive: ZipFile) -> BytesIO:
    """mammoth would read it. Pictures are left out too."""
    from lxml import etree

    with ZipFile(copy := BytesIO(), "w") as shown:
        for name in (name for name in archive.namelist() if "/media/" not in name):
            part = archive.read(name)
            if name.startswith("word/document") and b"vanish" in part:
                root = etree.fromstring(part, etree.XMLParser(resolve_entities=False))
                for mark in root.findall(".//{*}r/{*}rPr/{*}vanish"):
                    if not {"0", "false", "off"} & set(mark.values()):
                        mark.getparent().getparent().clear()
                part = etree.tostring(root)
            shown.writestr(name, part)
    return copy


def is_inline(element: Any) -> bool:
    return bool(_INLINE.fullmatch(element.tag))


def words_of(element: Any) -> str:
    """All its text on one line."""
    return " ".join((element.text or "" if not len(element) else "".join(pieces_of(element))).split())


def pieces_of(element: Any) -> Iterator[str]:
    """A raised footnote number must not join the digits before it."""
    if element.tag == "sup" and (raised := "".join(element.itertext()).strip()).replace(",", "").isdecimal():
        yield raised.replace(",", "").translate(_RAISED)
        return
    yield element.text or ""
    for child in element:
        gap = "" if is_inline(child) else " "
        yield from (gap, *pieces_of(child), gap, child.tail or "")
