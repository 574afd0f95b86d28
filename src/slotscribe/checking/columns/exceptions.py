"""What a sentence leaves out of its sums and rankings: "apart from Other", "up to 2018"."""

from typing import NamedTuple

from .index import GridIndex, Rows
from .mentions import HEADER, Mention

_EXCEPTING = frozenset(["apart from", "aside from", "except", "except for", "excluding", "other than", "besides"])


class Exceptions(NamedTuple):
    mentions: list[Mention]
    rows: Rows
    columns: frozenset[str]


def exceptions(words: list[str], mentions: list[Mention], index: GridIndex) -> Exceptions:
    found, rows, columns = list[Mention](), set[int](), set[str]()
    for mention in mentions:
        before = [word for word in words[max(0, mention.at - 4) : mention.at] if word.isalpha() and word != "the"]
        is_listed = bool(found) and words[found[-1].end : mention.at] == ["and"]
        if is_listed or not _EXCEPTING.isdisjoint([" ".join(before[-1:]), " ".join(before[-2:])]):
            found.append(mention)
            rows |= mention.rows or set()
            columns |= (mention.dimension == HEADER and mention.columns) or set()
        elif (last := mention.period) and last.year and words[: mention.at] in (["up", "to"], ["until"], ["through"]):
            found.append(mention)
            times = (*index.row_times.holders, *index.column_times.holders)
            later = {period for period in times if period.sort_key > last.sort_key and not last.matches(period)}
            rows.update(at for period in later for at in index.row_times.holders.get(period, ()))
            columns.update(column.key for column in index.measures if column.period in later)
    return Exceptions(found, frozenset(rows), frozenset(columns))
