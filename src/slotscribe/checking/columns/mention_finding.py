"""Finds what a sentence names, and settles which of a name, a header, a period and a figure some words are."""

from collections.abc import Iterator

from slotscribe.tables.grid import Column, joined
from slotscribe.values.value import Period, Quantity

from .header_mentions import exact_headers, is_a_mere_word, loose_headers, opposing
from .index import SECTION, GridIndex
from .labels import Match
from .mentions import Mention, period_mention
from .sentence import Dated, Figure, Sentence
from .words import PLAIN, word_set

_BEFORE_A_YEAR = word_set(
    "in since until till during year years fiscal through before after the early late mid for between - season"
)
_BEFORE_AN_AMOUNT = word_set("was were is are at had has have sold reached with totalled totaled :")
_BEFORE_AN_ID = word_set('of was is being number no . # : “ ” "')
_NAMESAKE_DOUBT = 0.35


def find_mentions(sentence: Sentence, index: GridIndex) -> tuple[list[Mention], list[Figure]]:
    """The mentions in order, and the figures that are part of none."""
    dated = [each for each in sentence.periods if not _is_an_amount(each, sentence, index)]
    numbering = {stem for key, c in index.columns.items() if c.role == "id" for stem in index.stems[key]}
    dated = [each for each in dated if index.row_times or sentence.stems[each.at] not in numbering]
    matches = [m for m in index.labels.find(sentence, index.topic) if _beats_values(m, dated, sentence, index)]
    taken = {at for match in matches for at in range(match.at, match.end)}
    dated = [each for each in dated if not taken.issuperset(range(each.at, each.end))]
    in_periods = {at for each in dated for at in range(each.at, each.end)}
    exact = list(exact_headers(sentence, index, in_periods | taken))
    in_exact = {at for header in exact for at in range(header.at, header.end)}
    matches = [match for match in matches if match.at not in in_exact]
    headers = [*exact, *loose_headers(sentence, index, in_periods | in_exact | opposing(matches, sentence, index))]
    matches = [m for m in matches if not (m.doubt and any(h.at <= m.at and m.end <= h.end for h in headers))]
    in_names = {at for match in matches if match.doubt < 0.3 for at in range(match.at, match.end)}
    spans = {match[:2] for match in matches}
    headers = [h for h in headers if (h.at, h.end) in spans or not in_names.issuperset(range(h.at, h.end))]
    periods = list(_periods(dated, sentence, index))
    headers = [h for h in headers if not is_a_mere_word(h, [*headers, *periods], sentence, index)]
    mentions = [*headers, *periods]
    for match in matches:
        mention = _label(match, headers, sentence, index)
        if not any(other.texts == mention.texts and mention.at - other.end < 4 for other in mentions[-1:]):
            mentions.append(mention)
    taken = in_periods.union(*(range(mention.at, mention.end) for mention in mentions))
    figures = []
    for figure in sentence.figures:
        digits = [at for at in range(figure.at, figure.end) if sentence.stems[at][:1].isdecimal()] or [figure.end - 1]
        if taken.isdisjoint(digits):
            numbered = _numbered(figure, headers, sentence, index)
            mentions += filter(None, [numbered])
            figures += [] if numbered else [figure]
    return sorted(mentions, key=lambda mention: mention.at), figures


def _is_an_amount(dated: Dated, sentence: Sentence, index: GridIndex) -> bool:
    """2019 may be a year or a number of units."""
    if dated.period.grain != "year" or dated.end != dated.at + 1 or not sentence.words[dated.at].isdecimal():
        return False
    before = sentence.word(dated.at - 1)
    if before in _BEFORE_A_YEAR or sentence.word(dated.at - 2) == "as":
        return False
    if index.row_times.find(dated.period)[0] or index.column_times.find(dated.period)[0]:
        return before in _BEFORE_AN_AMOUNT and sentence.word(dated.end) in ("in", "for")
    if any(dates.find(dated.period)[0] for dates in index.dates.values()) or sentence.words[dated.at] in index.title:
        return False
    is_counted = dated.end < len(sentence) and sentence.stems[dated.end] in index.by_stem
    follows_a_header = dated.at > 1 and sentence.stems[dated.at - 2] in index.by_stem
    return before in _BEFORE_AN_AMOUNT or (is_counted and dated.at > 0) or (before in ("of", "to") and follows_a_header)


def _beats_values(match: Match, dated: list[Dated], sentence: Sentence, index: GridIndex) -> bool:
    """Whether these words are a label rather than a period, a number or a header."""
    stems = [each for each in sentence.stems[match.at : match.end] if each]
    if not match.doubt and any(at <= match.at and match.end <= end for at, end in sentence.quotations):
        return True
    for each in dated:
        if each.at <= match.at and match.end <= each.end and (match.doubt or each.end - each.at > match.end - match.at):
            return False
    for figure in sentence.figures:
        if figure.at < match.end and match.at < figure.end:
            if figure.at <= match.at and match.end <= figure.end and len(stems) == 1:
                if sentence.word(match.end) == "+" and "+" in match.labels[0].words:
                    return True
                # A lone number names a row only beside its column's name.
                keys = {label.key for label in match.labels}
                near = (sentence.stems[at] for at in range(max(0, match.at - 3), min(len(sentence), match.end + 1)))
                return any(not keys.isdisjoint(index.by_stem.get(each, ())) for each in near)
            if figure.quantity.unit and match.doubt and (figure.at < match.at or figure.end > match.end):
                return False
    return True


def _label(match: Match, headers: list[Mention], sentence: Sentence, index: GridIndex) -> Mention:
    labels = [label for label in match.labels if label.key != SECTION] or match.labels
    keys = {label.key for label in labels}
    if len(keys) > 1:
        # "at home" tells which of two columns of teams is meant.
        near = (h for h in headers if h.columns and len(h.columns & keys) == 1 and -5 < h.at - match.end < 6 + match.at)
        for header in sorted(near, key=lambda header: abs(header.at - match.at))[:1]:
            if min(abs(header.at - match.end), abs(match.at - header.end)) <= 4:
                labels = [label for label in labels if label.key in (header.columns or ())]
    texts = tuple(dict.fromkeys((label.key, label.text) for label in labels))
    rows = frozenset[int]().union(*(index.holders.get(text, ()) for text in texts))
    # Of columns that share their values, the first stands for all.
    dimension = min((key for key, _ in texts), key=lambda key: (key not in index.naming, key == SECTION, key))
    doubt = match.doubt
    if sentence.is_cased and sentence.is_capital(match.at):
        for beside in (match.at - 1, match.end):
            if sentence.is_capital(beside) and beside > 0 and _is_unknown(sentence.stems[beside], index):
                doubt += _NAMESAKE_DOUBT * (2 if match.doubt else 1)  # North America is not North.
    return Mention(match.at, match.end, dimension, rows, doubt=doubt, texts=texts)


def _is_unknown(stem: str, index: GridIndex) -> bool:
    return bool(stem) and not (
        stem in index.topic or stem in PLAIN or stem in index.labels.by_stem or stem[-1].isdecimal()
    )


def _holds_numbers(column: Column) -> bool:
    return all(isinstance(value, Quantity) for value in column.values.values())


def _periods(dated: list[Dated], sentence: Sentence, index: GridIndex) -> Iterator[Mention]:
    for at, end, period in dated:
        if not period.year:
            # In "Q1 and Q2 of 2019" the year is of both.
            years = [each.period.year for each in dated if each.period.year and each.period.grain == period.grain]
            period = joined(period, Period("year", years[0])) or period if len(set(years)) == 1 else period
        mention = period_mention(period, at, end, index)
        if (side := sentence.word(at - 1)) in ("before", "after") and index.row_times and period.year:
            beyond = (
                p
                for p in index.row_times.holders
                if p.year and not period.matches(p) and (p.sort_key < period.sort_key) == (side == "before")
            )
            mention.rows = frozenset(row for each in beyond for row in index.row_times.holders[each])
            mention.doubt += 0.3
        if mention.rows == frozenset() and any(own == period or period.matches(own) for own in index.title_periods):
            mention.rows = (
                None
                if not any(each.year for each in index.row_times.holders) or period.grain == "years"
                else mention.rows
            )
        titled = () if index.row_times or index.column_times else index.title_periods
        if titled and not any(own.matches(period) or period.matches(own) for own in titled):
            mention.doubt = 0.5
        yield mention


def _numbered(figure: Figure, headers: list[Mention], sentence: Sentence, index: GridIndex) -> Mention | None:
    """A numbered row, as in "week 5" and "the 3rd round", is named as a label would name it."""
    if figure.hedge or not (figure.is_whole or figure.kind == "ordinal" or figure.quantity.unit is None):
        return None
    for header in headers:
        is_before = header.end <= figure.at and _BEFORE_AN_ID.issuperset(sentence.words[header.end : figure.at])
        is_last = header is max((h for h in headers if h.end <= figure.at), key=lambda h: h.at, default=None)
        is_before = is_before or (
            is_last and sentence.word(figure.at - 1) in ("is", "was") and sentence.word(figure.end) in ("", ".", ",")
        )
        if is_before or (figure.kind == "ordinal" and header.at == figure.end):
            for key in sorted(header.columns or ()):
                if (column := index.columns[key]).role == "id" or (key in index.naming and _holds_numbers(column)):
                    amount, values = figure.quantity.amount, column.values.items()
                    rows = frozenset(at for at, value in values if getattr(value, "amount", None) == amount)
                    return Mention(figure.at, figure.end, key, rows, texts=((key, str(amount)),))
    return None
