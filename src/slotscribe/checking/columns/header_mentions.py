"""Finds the words that name columns."""

from collections.abc import Iterator

from slotscribe.facts.lexicon import ENDS

from .index import GridIndex
from .labels import Match
from .mentions import HEADER, Mention
from .sentence import Sentence
from .words import word_set

_WITHIN_A_HEADER = word_set("of - – per in / to and +")


def _spelled_out(sentence: Sentence, index: GridIndex) -> Iterator[Mention]:
    """As "click-through rate" is the header CTR."""
    for column in (c for c in index.measures if c.name.isupper() and c.name.isalpha() and 2 < len(c.name) < 6):
        places = [at for at, word in enumerate(sentence.words) if word != "-"]
        first = "".join(sentence.words[at][0] for at in places).find(column.name.lower())
        if (
            first >= 0
            and sentence.stems[at := places[first]]
            and sentence.stems[last := places[first + len(column.name) - 1]]
        ):
            yield Mention(at, last + 1, HEADER, columns=frozenset([column.key]), doubt=0.2)


def is_a_mere_word(header: Mention, others: list[Mention], sentence: Sentence, index: GridIndex) -> bool:
    """As in "the total in May" beside a column Total, and "the close fell to a low of 5" beside a column Low."""
    keys = header.columns or frozenset()
    if all(index.columns[key].is_total and not index.columns[key].period for key in keys):
        return any(other.period and other.columns for other in others)
    if sentence.words[header.at : header.end] == ["total"] and all("%" in index.units[key] for key in keys):
        return True
    is_an_end = sentence.word(header.at - 1) == "a" and sentence.words[header.at] in ENDS
    is_a_unit = any(f.quantity.unit and f.at < header.at < f.end for f in sentence.figures)
    earlier = (m for m in others if m.dimension == HEADER and m.at < header.at)
    return (is_an_end or is_a_unit) and any(index.measure_keys & (m.columns or set()) - keys for m in earlier)


def opposing(matches: list[Match], sentence: Sentence, index: GridIndex) -> set[int]:
    """The "against" of "against Leeds", which is not that of "Goals against"."""
    places = (match.at - 1 for match in matches if sentence.word(match.at - 1) == "against")
    return {at for at in places if not index.measure_keys.isdisjoint(index.by_stem.get("against", ()))}


def loose_headers(sentence: Sentence, index: GridIndex, skipped: set[int]) -> Iterator[Mention]:
    """Neighbouring words that fit one header are one mention."""
    current: Mention | None = None
    amounts = {at for f in sentence.figures if f.quantity.unit or f.quantity.scale > 1 for at in range(f.at, f.end)}
    for at, stem in enumerate(sentence.stems):
        keys, doubt = index.headers_with(stem) if stem and at not in skipped else (None, 0.0)
        is_digits = stem[:1].isdecimal()
        if not keys or (is_digits and at in amounts and not _goes_on(sentence, at, keys, index)):
            continue
        between = sentence.words[current.end : at] if current else []
        is_next = _WITHIN_A_HEADER.issuperset(between) and (
            "and" not in between or any("and" in header or "&" in header for header in index.by_words)
        )
        if current and is_next and (shared := keys & (current.columns or set())) and (not is_digits or len(shared) < 3):
            is_value = is_digits and sentence.word(at - 1) == "of"
            current.columns, current.end = (current.columns, current.end) if is_value else (frozenset(shared), at + 1)
        elif not is_digits or _goes_on(sentence, at, keys, index):
            if current:
                yield current
            current = Mention(at, at + 1, HEADER, columns=frozenset(keys), doubt=doubt)
    if current:
        yield current


def _goes_on(sentence: Sentence, at: int, keys: set[str], index: GridIndex) -> bool:
    """Whether a number begins a header, as in "1st leg" and "15 to 64"."""
    following = at + 1 + (sentence.word(at + 1) in ("-", "–", "to", "and", "+"))
    return following < len(sentence) and not keys.isdisjoint(index.by_stem.get(sentence.stems[following], ()))


def exact_headers(sentence: Sentence, index: GridIndex, names: set[int]) -> Iterator[Mention]:
    """A header that is quoted, or that only small words tell from another, as "Cash in" is told from "Cash out"."""
    for at, end in sentence.quotations:
        if keys := index.by_words.get(tuple(sentence.words[at:end])):
            yield Mention(at, end, HEADER, columns=frozenset(keys))
    yield from _spelled_out(sentence, index)
    quoted = {at for at, _ in sentence.quotations}
    for words, keys in index.look_alikes.items():
        for at in (at for at, word in enumerate(sentence.words) if word == words[0] and at not in quoted):
            end = at + len(words)
            if tuple(sentence.words[at:end]) == words and (sentence.stems[end - 1] or end not in names):
                yield Mention(at, end, HEADER, columns=frozenset(keys))
