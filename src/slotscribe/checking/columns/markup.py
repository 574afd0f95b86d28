"""The sentences of a text, plain or Markdown, and the headings that they stand under."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NOT_PROSE = re.compile(
    r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|\A---\n.*?\n---$|<!--.*?-->|!\[[^\]\n]*\]\([^)\n]*\)"
    r"|(?<=\])\([^)\s]+[^)\n]*\)"
    r"|https?://\S+[^\s.,;)]|\[\^?\d{1,3}\](?!\():?|</?[a-z][a-z0-9]*(?: [a-z-]+=[^<>\n]*)?/?>|^ {0,3}(?:> ?)+",
    re.M | re.S,
)
_EMPHASIS = re.compile(r"[*`]+|(?<!\w)_+|_+(?!\w)|~~|\\(?=[^\w\s])")
_LINE = re.compile(r"[^\n\r\u2028\u2029]*(?:\r\n|[\n\r\u2028\u2029]|\Z)")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(?:\d{1,2}(?:\.\d{1,2})*[.)]?[ \t]+(?=[A-Z*]))?")
_ITEM = re.compile(r"([ \t]*)(?:[-*+•‣◦–][ \t]+(?:\[[ xX]\] )?|\(?(\d{1,3}|[a-z])[.)][ \t]+)")
_BOLD_LINE = re.compile(r"\s*(?:\*\*|__)(?:\d{1,2}[.)] )?([^*_]+)(?:\*\*|__):?\s*")
_RULE = re.compile(r"\s*(?:[-=*_] ?){3,}\s*")
_TABLE_RULE = re.compile(r"\s*\|?(?:\s*:?-+:?\s*\|)+(?:\s*:?-+:?)?\s*")
_LABELLED = re.compile(r"\s*[A-Z][^:.,]{0,40}:\s")
_STOP = re.compile(r"[.!?。]+[\"'”’)\]]*\s+(?=\S)|(?<=[a-z]{2})\.(?=[A-Z][a-z])")
_ABBREVIATION = re.compile(
    r"(?:\b(?:mrs?|ms|dr|st|mt|vs|approx|jr|sr|no|nos|inc|ltd|corp|co|est|ca|jan|feb|aug|sept?|oct|nov|dec)"
    r"|(?<![\w°%'’/])[^\W\d_]) ?$",
    re.I,
)
_OPENER = re.compile(r"(?:The|In|It|This|That|As|By|At|During|However|There|They|For|With|On|Since|According)\b")
_BOLD_LEVEL, _PARAGRAPH_LEVEL, _ITEM_LEVEL = 7, 8, 9

type Span = tuple[int, int]


class Passage(NamedTuple):
    """A paragraph, heading, list item or table cell. It stands under the latest passages of lower levels."""

    sentences: list[Span]
    level: int
    is_heading: bool = False
    leads: bool = False
    """Whether passages of higher levels stand under it."""
    headers: tuple[Span, ...] = ()
    """For a cell, the headers of its row and column."""


def read_markup(text: str) -> tuple[str, list[Passage]]:
    """The text with blanks for its markup, so that offsets stay, and its passages."""
    marked = _NOT_PROSE.sub(lambda found: re.sub(r"[^\r\n]", " ", found[0]), text)
    plain = re.sub(r"[\r\n\t\u2028\u2029]", " ", _EMPHASIS.sub(lambda found: " " * len(found[0]), marked))
    return plain, list(_passages(marked, plain))


def _passages(marked: str, plain: str) -> Iterator[Passage]:
    lines = [line for line in _LINE.finditer(marked) if line[0]]
    start: int | None = None
    level, header = _PARAGRAPH_LEVEL, list[Span]()
    for index, line in enumerate(lines):
        following = lines[index + 1][0] if index + 1 < len(lines) else ""
        heading, item, bold = _HEADING.match(line[0]), _ITEM.match(line[0]), _BOLD_LINE.fullmatch(line[0])
        if item and start is not None and level == _PARAGRAPH_LEVEL and item[2] not in (None, "1", "a"):
            item = None  # A wrapped line may begin with the end of a sentence: "48. South".
        in_table = "|" in line[0] and bool(header or _TABLE_RULE.fullmatch(following))
        is_blank = not line[0].strip() or bool(_RULE.fullmatch(line[0]))
        is_own_line = bool(_LABELLED.match(line[0])) and index > 0 and ":" in lines[index - 1][0]
        if start is not None and (is_blank or heading or item or in_table or is_own_line):
            yield _paragraph(plain, start, line.start(), level)
            start = None
        if not in_table:
            header = []
        if in_table:
            cells = [cell.span() for cell in re.compile(r"(?:\\\||[^|\r\n])+").finditer(marked, *line.span())]
            for cell, above in zip(cells[1:], header[1:], strict=False) if not _TABLE_RULE.fullmatch(line[0]) else ():
                yield Passage([cell], _ITEM_LEVEL, headers=(cells[0], above))
            header = header or cells
        elif heading:
            yield Passage([(line.start() + heading.end(), line.end())], len(heading[1]), True, True)
        elif start is None and not is_blank:
            if not item and re.fullmatch(r"(={3,}|-{3,})\s*", following):
                yield Passage([line.span()], 1 if "=" in following else 2, True, True)
            elif bold and not bold[1].rstrip().endswith("."):
                yield Passage([(line.start() + bold.start(1), line.end())], _BOLD_LEVEL, True, True)
            else:
                start = line.start() + (item.end() if item else 0)
                level = _ITEM_LEVEL + len(item[1].expandtabs(4)) if item else _PARAGRAPH_LEVEL
    if start is not None:
        yield _paragraph(plain, start, len(plain), level)


def _paragraph(plain: str, start: int, end: int, level: int) -> Passage:
    sentences = []
    for stop in _STOP.finditer(plain, start, end):
        is_cut_short = stop[0][0] == "." and _ABBREVIATION.search(plain, max(start, stop.start() - 8), stop.start())
        if not is_cut_short or _OPENER.match(plain, stop.end()):
            sentences.append((start, stop.end()))
            start = stop.end()
    leads = level >= _ITEM_LEVEL or plain[start:end].rstrip().endswith(":")
    return Passage([*sentences, (start, end)], level, leads=leads)
