"""A document as the network sees it: no name, number or cell, only placeholders, words and positions."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from slotscribe.tables.phrase_syntax import NAME, VALUE

from ..text.document import Document, Figure, Mention
from .network import HINT_OFFSETS, Batch

UNKNOWN = "<unknown>"
_MAX_UNITS = 100
_MAX_DISTANCE = 4
_FEW = 2
DISTANCES = [f"<distance {n}>" for n in range(-_MAX_DISTANCE, _MAX_DISTANCE + 2)]
ORDERS = [f"<{order}>" for order in ("alone", "greater first", "lesser first", "greater second", "lesser second")]
_UNANCHORED = 2 * _MAX_DISTANCE + 1
_NO_ENTITY = -1


class Candidate(NamedTuple):
    """An entity, with the mention that brings it in. `rank` counts mentions, and is -1 where there is none."""

    entity: int
    kind: str
    at: int
    rank: int
    relation: str
    role: str


class Sentence(NamedTuple):
    """A sentence with figures, or a stretch of a very long one. Positions count from its start."""

    document: int
    start: int
    symbols: list[str]
    marks: list[str]
    setting: str
    figures: list[Figure]
    ranks: list[int]
    orders: list[int]
    candidates: list[Candidate]


def add_name_figures(document: Document, name_keys: Mapping[str, str]) -> None:
    """Where a table is about one thing, naming it states a cell, rightly or wrongly."""
    for mention in document.mentions:
        if mention.kind in name_keys and not mention.is_pronoun and len(document.members.get(mention.kind, ())) == 1:
            value = document.words[mention.at] if mention.entity is None else document.names[mention.entity]
            document.figures.append(Figure(mention.at, value, {name_keys[mention.kind]: value}))
    document.figures.sort(key=lambda figure: figure.at)


def sentences(index: int, document: Document, name_keys: Mapping[str, str]) -> Iterator[Sentence]:
    symbols, marks = _symbols(document, name_keys), _marks(document)
    figure_places = [figure.at for figure in document.figures]
    mention_places = [mention.at for mention in document.mentions]
    few = [
        (entity, kind or "") for kind, members in document.members.items() if len(members) <= _FEW for entity in members
    ]
    rivals = {a: b for a, kind in few for b, other in few if kind == other and a != b}
    kinds = [kind for kind in document.members if kind]
    with_topic = {document.sentence_of[at] for at in document.topics}
    for number, sentence in enumerate(document.sentences):
        setting = "<first>" if number == 0 else "<after a topic>" if number - 1 in with_topic else "<later>"
        for start in range(sentence.start, sentence.stop, _MAX_UNITS):
            end = min(start + _MAX_UNITS, sentence.stop)
            figures = document.figures[bisect_left(figure_places, start) : bisect_left(figure_places, end)]
            if not figures:
                continue
            first = bisect_left(mention_places, start)
            mentions = document.mentions[first : bisect_left(mention_places, end)]
            carried = document.carried[number]
            if start > sentence.start:
                carried = {kind: document.focus(start, kind) for kind in kinds}
            candidates = _candidates(document, start, mentions, carried, rivals)
            candidates += [Candidate(e, kind, 0, -1, "<present>", f"<{kind}>") for e, kind in few if e not in rivals]
            seen = {candidate.entity for candidate in candidates}
            candidates += [Candidate(e, kind, 0, -1, "<unmentioned>", f"<{kind}>") for e, kind in few if e not in seen]
            ranks = [bisect_left(mention_places, figure.at) - first for figure in figures]
            yield Sentence(
                index,
                start,
                symbols[start:end],
                marks[start:end],
                setting,
                figures,
                ranks,
                _orders(figures),
                candidates,
            )


def _symbols(document: Document, name_keys: Mapping[str, str]) -> list[str]:
    symbols = list(document.symbols)
    for figure in document.figures:
        if figure.options and symbols[figure.at] == VALUE:
            owner = next((kind for kind, key in name_keys.items() if list(figure.options) == [key]), None)
            # A plain word stays, as "restaurant" is less often a claim than "pub" is.
            is_plain = document.text[document.starts[figure.at]].islower()
            is_plain = is_plain and not any(map(str.isdecimal, figure.value))
            symbols[figure.at] = f"{{{owner}}}" if owner else figure.value if is_plain else VALUE
    return symbols


def _marks(document: Document) -> list[str]:
    marks = ["<plain>"] * len(document.symbols)
    for figure in document.figures:
        if figure.options and document.symbols[figure.at] == VALUE:
            marks[figure.at] = f"<value of {min(figure.options)}>"
    for mention in document.mentions:
        marks[mention.at] = "<absent>" if mention.entity is None else "<object>" if mention.is_object else "<subject>"
    for at, topic in document.topics.items():
        marks[at] = f"<about {topic}>"
    return marks


def _candidates(
    document: Document, start: int, mentions: list[Mention], carried: Mapping[str, int | None], rivals: dict[int, int]
) -> list[Candidate]:
    sources = [(m.entity, m.kind, m.at - start, rank, "named") for rank, m in enumerate(mentions)]
    sources += [(entity, kind, 0, -1, "carried") for kind, entity in carried.items()]
    found = []
    for entity, kind, at, rank, how in sources:
        if entity is None:
            found.append(Candidate(_NO_ENTITY, kind, at, rank, f"<{how} absent>", f"<{kind}>"))
            continue
        related = [(entity, kind, how)] + [(to, of, f"{how} link") for of, to in document.links[entity].items()]
        related += [(rivals[other], of, f"{way} rival") for other, of, way in related if other in rivals]
        found += [Candidate(other, of, at, rank, f"<{way}>", f"<{of}>") for other, of, way in related]
    return found


def _orders(figures: list[Figure]) -> list[int]:
    """In "lost 103 - 100" only the order of the two numbers says whose each is. It has no say in the key."""
    orders = [0] * len(figures)
    for i in range(len(figures) - 1):
        left, right = figures[i], figures[i + 1]
        if right.at - left.at == 2 and left.is_number and right.is_number:
            orders[i], orders[i + 1] = (1, 4) if float(left.value) >= float(right.value) else (2, 3)
    return orders


def vocabulary_of(sentence: Sentence) -> Iterator[str]:
    yield from (*sentence.symbols, *sentence.marks, sentence.setting, NAME)
    for candidate in sentence.candidates:
        yield from (candidate.relation, candidate.role)


def make_batch(group: Sequence[Sentence], ids: Mapping[str, int], hint_rows: int) -> Batch:
    """Sentences of one length. The vocabulary starts with `UNKNOWN` and the `hint_rows` - 1 words of keys."""
    count, length = len(group), len(group[0].symbols)

    def look_up(field: Callable[[Sentence], Sequence[str]]) -> np.ndarray:
        return np.array([ids.get(item, 0) for sentence in group for item in field(sentence)], dtype=np.int64)

    words, marks = (look_up(field).reshape(count, length).T for field in (lambda s: s.symbols, lambda s: s.marks))
    settings = np.broadcast_to(look_up(lambda s: [s.setting]), words.shape)
    figure_counts, candidate_counts = np.array([(len(s.figures), len(s.candidates)) for s in group]).T
    figure_rows, candidate_rows = (np.repeat(np.arange(count), counts) for counts in (figure_counts, candidate_counts))
    figure_at, ranks, orders = np.array(
        [
            (f.at - s.start, rank, order)
            for s in group
            for f, rank, order in zip(s.figures, s.ranks, s.orders, strict=True)
        ]
    ).T
    anchor_at, anchor_ranks, relations, roles = (
        np.array([(c.at, c.rank, ids.get(c.relation, 0), ids.get(c.role, 0)) for s in group for c in s.candidates], int)
        .reshape(-1, 4)
        .T
    )
    near = figure_at[:, None] + np.array(HINT_OFFSETS)
    hints = np.where((near >= 0) & (near < length), words[near.clip(0, length - 1), figure_rows[:, None]], 0)
    # Each figure is paired with every candidate of its sentence.
    sizes = candidate_counts[figure_rows]
    pair_figures = np.repeat(np.arange(len(sizes)), sizes)
    firsts = (np.cumsum(candidate_counts) - candidate_counts)[figure_rows] - (np.cumsum(sizes) - sizes)
    pair_candidates = np.arange(len(pair_figures)) + firsts[pair_figures]
    distances = (anchor_ranks[pair_candidates] - ranks[pair_figures]).clip(-_MAX_DISTANCE, _MAX_DISTANCE)
    distances = np.where(anchor_ranks[pair_candidates] < 0, _UNANCHORED, distances + _MAX_DISTANCE)
    return Batch(
        tokens=np.stack([words, marks, settings], -1),
        figure_places=figure_at * count + figure_rows,
        figure_hints=np.where(hints < hint_rows, hints, 0),
        anchor_places=anchor_at * count + candidate_rows,
        anchor_features=np.stack([relations, roles], -1),
        pair_figures=pair_figures,
        pair_candidates=pair_candidates,
        pair_features=np.stack([ids[DISTANCES[0]] + distances, ids[ORDERS[0]] + orders[pair_figures]], -1),
    )


def by_length(items: Sequence[Sentence], size: int) -> list[list[Sentence]]:
    groups: dict[int, list[Sentence]] = {}
    for sentence in items:
        groups.setdefault(len(sentence.symbols), []).append(sentence)
    return [group[start : start + size] for group in groups.values() for start in range(0, len(group), size)]
