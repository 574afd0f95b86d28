"""What the words around a figure make of it: a sum, a mean, an extreme, or the end of a range."""

from itertools import pairwise

from slotscribe.facts import lexicon

from .scene import Scene
from .sentence import Figure

_RANGING = lexicon.words_for("range")
_GOING_ON = frozenset(
    ["", ",", "and", "(", "“", "”", "followed", "by", "at", "with", "the", "compared", "to", "versus", "vs", "against"]
)


def is_dated_earlier(scene: Scene, figure: Figure) -> bool:
    """As in "800 a year earlier" and "800 in the previous quarter"."""
    clause = scene.clause(figure.at)
    at = scene.find(lexicon.EARLIER, clause)
    if at is None or clause.start == 0 or any(m.at <= at < m.end for m in scene.mentions):
        return False
    is_its = 0 < at - figure.end <= 4 or not any(m.period and m.at in clause for m in scene.mentions)
    return is_its and scene.find(lexicon.TIME_UNITS, (at - 1, at + 1)) is not None


def is_said_of_each(scene: Scene, figure: Figure) -> bool:
    is_for_all = scene.words[figure.end : figure.end + 2] == ["for", "all"]
    return is_for_all or scene.find(("each", "both", "apiece"), scene.clause(figure.at)) is not None


def operation_asked(scene: Scene, figure: Figure) -> str | None:
    """The nearest word for a sum or a mean in the figure's clause."""
    clause = scene.clause(figure.at)
    is_listed = len(next(group for group in scene.figure_lists if figure in group)) > 1
    goes_on = all(scene.word(at) in _GOING_ON for at in range(clause.start, figure.lead))
    start = 0 if is_listed or goes_on else clause.start
    places = [*range(figure.at - 1, start - 1, -1), *range(figure.end, min(clause.stop, figure.end + 6))]
    found = [lexicon.OPERATIONS.get(scene.word(at)) for at in places]
    if "mean" in found:
        return "mean"
    in_all = any(scene.word(at) == "all" and scene.word(at - 1) in ("in", "across", "for") for at in places)
    is_spanned = any(
        span.at in clause and scene.word(span.end) in lexicon.TIME_UNITS and scene.word(span.at - 1) == "the"
        for span in scene.idle_figures
    )
    return "sum" if "sum" in found or in_all or is_spanned or scene.word(0) == "across" else None


def end_of_range(scene: Scene, figure: Figure) -> str | None:
    """Whether a figure is the lowest or the highest in "ranged from 3 to 9"."""
    for first, second in pairwise(scene.figures):
        opening = scene.word(first.lead - 1)
        if figure not in (first, second) or (opening not in ("from", "between") and opening not in _RANGING):
            continue
        is_dashed = scene.words[first.end : second.at] == ["-"]
        link = "-" if is_dashed else "and" if opening == "between" else "to"
        is_range = opening == "between" or scene.find(_RANGING, range(max(0, first.at - 6), first.at)) is not None
        links = [
            scene.word(second.lead - 1),
            *[scene.word(second.lead - 4)] * (scene.word(second.lead - 2) in lexicon.ENDS),
        ]
        if is_range and link in links and second.lead - first.end <= 16:
            other = second if figure is first else first
            return "lowest" if figure.quantity.amount < other.quantity.amount else "highest"
    return None


def extreme_of(scene: Scene, figure: Figure) -> str | None:
    """As in "peaked at 520", "a low of 3" and "up to 9"."""
    clause = scene.clause(figure.at)
    for at in (*range(figure.lead - 1, clause.start - 1, -1), *range(figure.end, min(clause.stop, figure.end + 6))):
        word = scene.word(at)
        if (end := lexicon.EXTREMES.get(word) or lexicon.ENDS.get(word)) in ("highest", "lowest"):
            return end
    return "highest" if figure.hedge == "at_most" else None
