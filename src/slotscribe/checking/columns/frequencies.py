"""Reads how many rows there are, and which label the most rows have."""

from collections.abc import Iterator

from slotscribe.facts.expressions import Cell, Count, Expression, Rank

from .index import GridIndex
from .mentions import HEADER, Mention
from .readings import ONE, Reading, Statement
from .scene import Scene
from .selection import select
from .subjects import by_member

_OFTEN = frozenset(["common", "commonly", "frequent", "frequently", "often"])
_TABLES = frozenset(["table", "sheet", "spreadsheet", "file", "list", "data", "dataset"])
_LISTING = frozenset(["lists", "has", "contains", "includes", "covers", "holds"])


def frequency_statements(scene: Scene, explained: set[int]) -> Iterator[Statement]:
    """Adds the tokens of what it reads to `explained`."""
    yield from _sizes(scene, explained)
    if (at := scene.find(("most", "least"), range(len(scene.words)))) is not None and scene.word(at + 1) in _OFTEN:
        yield from _modes(scene, at, explained)


def _sizes(scene: Scene, explained: set[int]) -> Iterator[Statement]:
    """As in "the table lists nine games"."""
    index = scene.index
    rows = sorted(index.plain_rows)
    for figure in scene.figures:
        if figure.is_whole and scene.words[figure.lead - 1] in _LISTING and scene.words[figure.lead - 2] in _TABLES:
            named = index.by_stem.get(scene.sentence.stems[min(figure.end, len(scene.words) - 1)], set())
            filled = ((at, (key for key, c in index.columns.items() if at in c.values)) for at in rows)
            counts = [Count(tuple(Cell(at, key) for at, keys in filled if (key := next(keys, None))))]
            for key in sorted(named | index.naming):
                values = index.columns[key].values
                counts.append(Count(tuple({values[at]: Cell(at, key) for at in rows if at in values}.values())))
            counts += filled_counts(index)
            is_qualified = scene.word(figure.end + 1) not in ("", ",", ".", ":")
            doubt = 0.3 + 0.8 * is_qualified + 0.6 * any(index.columns[key].role == "measure" for key in named)
            if not is_qualified or not scene.mentions or scene.mentions[-1].at <= figure.end + 1:
                explained.add(figure.at)
                readings = [Reading(count, figure.quantity, doubt, figure.hedge) for count in counts]
                yield Statement(figure.span, readings, is_number=True)


def filled_counts(index: GridIndex) -> list[Count]:
    """How many rows have a number in each of the first columns, since a row with none may be a mere heading."""
    numbered = (
        [Cell(at, c.key) for at, v in c.values.items() if not isinstance(v, str) and at in index.plain_rows]
        for c in index.measures[:6]
    )
    return [Count(tuple(cells)) for cells in numbered if cells]


def _modes(scene: Scene, at: int, explained: set[int]) -> Iterator[Statement]:
    """As in "the most common surface is grass, with seven games, followed by clay with two"."""
    index = scene.index
    asked = next((m.columns for m in scene.mentions if m.dimension == HEADER and 0 < m.at - at <= 6), None) or ()
    keys = [key for mention in scene.mentions for key, _ in mention.texts if key in index.columns]
    key = next((key for key in keys if key in asked), next(iter(keys), None))
    if key is None or len(set((values := index.columns[key].values).values())) == len(values):
        return
    labels = [m for m in scene.mentions if key in dict(m.texts) and scene.word(m.at - 1) != "/"]
    if not labels:
        return
    others = (
        m for m in scene.mentions if m not in labels and m.dimension != HEADER and not m.doubt and m.rows != frozenset()
    )
    field = select(scene, [(mention, 0.0) for mention in others])
    groups: dict[object, list[Expression]] = {}
    for row in sorted(index.plain_rows.intersection(values, values if field.rows is None else field.rows)):
        groups.setdefault(str(values[row]), []).append(Cell(row, key))
    counts: dict[object, Expression] = {text: Count(tuple(cells)) for text, cells in groups.items()}
    # With a column of amounts, "most common" may go by their sums.
    weights = [counts, *(by_member(field, [c], key) for c in index.measures[:1] if index.has_one_measure)]
    doubt = field.doubt + 0.3 + 0.4 * (key not in asked) + 0.4 * (len(index.measures) > 1)

    def among(amounts: dict[object, Expression], label: Mention) -> Iterator[Expression]:
        return (amounts[text] for own, text in label.texts if own == key and text in amounts)

    explained.update(place for label in labels for place in range(label.at, label.end))
    explained.update(place for place in range(len(scene.words)) if place == at or scene.word(place) in ("tie", "tied"))
    ranks = (
        Rank(own, tuple(amounts.values()), scene.words[at] == "most")
        for amounts in weights
        for own in among(amounts, labels[0])
    )
    readings = [Reading(rank, ONE, doubt + 2 * labels[0].doubt, is_blind=False) for rank in ranks]
    is_a_runner_up = scene.find(("followed",), range(labels[0].at)) is not None
    yield Statement(scene.sentence.span(at, at + 2), [] if is_a_runner_up else readings)
    for figure in scene.figures:
        label = next((m for m in reversed(labels) if m.end <= figure.at), None)
        if label and figure.is_whole and scene.word(figure.lead - 1) in ("with", "(", "at", ","):
            explained.add(figure.at)
            unsure = doubt + 2 * label.doubt + 0.6 * (scene.word(figure.lead - 2) not in ("", ","))
            found = (own for amounts in weights for own in among(amounts, label))
            readings = [Reading(own, figure.quantity, unsure, figure.hedge) for own in found]
            yield Statement(figure.span, readings, is_number=True)
