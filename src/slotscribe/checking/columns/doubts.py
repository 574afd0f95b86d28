"""How far the words around a statement point to a measure, and not to something that the table lacks."""

from collections.abc import Sequence

from slotscribe.facts.lexicon import TIME_UNITS
from slotscribe.tables.grid import Column
from slotscribe.values.vocabulary import CURRENCIES

from .mentions import HEADER, PERIOD
from .selection import OFF_TABLE, Selection
from .sentence import Figure
from .words import MEASURE_NOUNS, stems_of

_REACH = 12
_FOREIGN_WORD, _FOREIGN_NAME = 0.09, 0.2
_FORECASTING = frozenset(["expected", "projected", "predicted", "forecast", "forecasted"])
_WORLDWIDE = frozenset(["world", "global", "worldwide"])
_COUNTED = frozenset(stems_of("number count units customers employees users people stores orders"))


def measure_doubt(
    selection: Selection, columns: Sequence[Column], at: int, figure: Figure | None = None, is_implied: bool = False
) -> float:
    """With the selection's own doubt. `is_implied` says that no other measure could be meant."""
    scene, index = selection.scene, selection.index
    clause = scene.clause(at)
    near = range(max(clause.start, at - _REACH), min(clause.stop, at + _REACH // 2))
    foreign = [place for place in near if place in scene.foreign]
    naming = [selection.mention(HEADER), *(selection.labels[:1] if index.grid.rows_are_measures else ())]
    places = [mention.at for mention in naming if mention]
    own = [place for place in places if place in clause]
    unit = figure.quantity.unit if figure else None
    has_unit = unit is not None and index.may_be_in(columns[0].key, unit)
    is_sole = is_implied or index.has_one_measure or (has_unit and _is_told_by_unit(selection, unit))
    on_topic = len(index.title.intersection(scene.sentence.stems[place] for place in clause))
    if own:
        doubt = 0.0
    elif places:
        doubt = 0.1 + bool(foreign) * (0.25 if max(places) >= 0 or scene.context.headings else 0.5)
    elif is_sole or (columns[0].period and not index.stems[columns[0].key]):
        is_hinted = has_unit or not index.title.isdisjoint(scene.sentence.stems)
        doubt = 0.2 if not foreign or on_topic > 1 else 0.45 if is_hinted else 1.2
    else:
        doubt = 1.05 if not foreign or on_topic > 1 else 2.0
    rivals = [place for place in foreign if scene.is_other_measure(place)]
    if rivals and min(abs(place - at) for place in rivals) < min((abs(place - at) for place in own), default=99):
        doubt += 0.5 if own or on_topic > 1 else 1.7
    if scene.is_hypothetical(at):
        doubt += 1.0 if foreign or not selection.mention(PERIOD) else 0.5
    header = selection.mention(HEADER)
    doubt += 0.7 * bool(len(index.rows) == 1 and len(index.columns) > 12 and header and header.doubt)
    # A team that is at home in some rows and away in others has no one column of goals.
    doubt += 0.7 * any(len(dict(m.texts)) > 1 and len(selection.rows or ()) > 2 for m in selection.labels)
    doubt += 0.8 * _is_another_forecast(selection, at)
    doubt += 0.6 * any(scene.words[place] in _WORLDWIDE and place < at for place in foreign)
    doubt += 0.5 * any(
        scene.sentence.is_capital(p) and scene.words[p + 1 : p + 3] == [",", "who"] for p in foreign if p < at
    )
    doubt += _foreign_doubt(selection, foreign, at, figure)
    if figure:
        doubt += _noun_doubt(selection, figure, bool(own)) + _unit_doubt(selection, columns[0], figure)
        doubt += OFF_TABLE * scene.is_negated(figure.lead)
    return selection.doubt + doubt


def _is_another_forecast(selection: Selection, at: int) -> bool:
    """In "it was 2 in 2019 and is expected to rise", the year is not that of the rise."""
    scene, period = selection.scene, selection.mention(PERIOD)
    cue = None if _FORECASTING.isdisjoint(scene.words) else scene.find(_FORECASTING, range(at, -1, -1))
    return bool(cue and (period is None or period.at < cue) and any(figure.at < cue for figure in scene.figures))


def _foreign_doubt(selection: Selection, foreign: list[int], at: int, figure: Figure | None) -> float:
    """Words that the table lacks count for more where no figure, or no name in the sentence, ties the words to it."""
    scene, index = selection.scene, selection.index
    is_placed = any(mention.at >= 0 and mention.dimension != HEADER for mention, _ in selection.used)
    weight = _FOREIGN_WORD * (1 if is_placed else 2) * (1 if figure or len(index.columns) > 3 else 2.5)
    capitals = scene.sentence.capitals.intersection(scene.clause(at)) - {0}
    has_name = scene.sentence.is_cased and not capitals.isdisjoint(foreign)
    # A clause that names only strangers is likelier about them.
    is_strange = has_name and not selection.labels and capitals <= scene.foreign
    # "Internet users" are not the table's users.
    is_qualified = any(
        place + 1 in scene.in_headers and not scene.words[place].endswith(("ed", "ing")) for place in foreign
    )
    is_untimely = any(m.dimension == PERIOD and m.is_baseline and m.doubt >= 0.5 for m in scene.mentions)
    return (
        min(weight * len(foreign), 6 * weight)
        + _FOREIGN_NAME * (has_name + 2 * is_strange + is_qualified)
        + 0.5 * is_untimely
    )


def _unit_doubt(selection: Selection, column: Column, figure: Figure) -> float:
    """Dollars are seldom said of a number of stores, nor a small number in words of a large one."""
    scene, index, unit = selection.scene, selection.index, figure.quantity.unit
    if unit is None:
        if not index.units[column.key].isdisjoint(CURRENCIES) and _names_it_by_another_word(selection, column):
            return 1.2
        is_worded = figure.kind == "number" and figure.quantity.amount < 13 and scene.words[figure.at].isalpha()
        header = selection.mention(HEADER)
        is_near = header is not None and header.at in scene.clause(figure.at)
        return (0.4 if is_near or index.has_one_measure else 0.7) * (is_worded and figure.end not in scene.in_headers)
    if unit in ("%", "pp") or any(index.units[column.key]):
        return 0.0
    is_named = any(stem in index.topic for stem in scene.sentence.stems[figure.at : figure.end] if stem.isalpha())
    words = index.stems[column.key]
    is_fitting = words.isdisjoint(_COUNTED) if unit in CURRENCIES else is_named or unit not in TIME_UNITS
    return 0.0 if is_fitting else 0.7


def _names_it_by_another_word(selection: Selection, column: Column) -> bool:
    """As "units" does of "Unit cost", which it need not mean."""
    header, nouns = selection.mention(HEADER), selection.index.stems[column.key] & MEASURE_NOUNS
    said = set(selection.scene.sentence.stems)
    return bool(header and header.at >= 0 and not header.doubt and nouns - said and nouns & said)


def _is_told_by_unit(selection: Selection, unit: str | None) -> bool:
    index = selection.index
    fitting = (c for c in index.measures if unit and index.may_be_in(c.key, unit))
    return len({index.stems[column.key] for column in fitting}) == 1


def _noun_doubt(selection: Selection, figure: Figure, is_named: bool) -> float:
    """What a number counts is the word after it."""
    scene = selection.scene
    at = figure.end + (scene.word(figure.end) == "-")
    is_the_field = scene.words[max(0, figure.lead - 2) : figure.lead] in (["out", "of"], ["of", "the"], ["one", "in"])
    if figure.is_whole and is_the_field:
        return 0.7
    if scene.word(at) in TIME_UNITS and scene.sentence.stems[at] not in selection.index.topic:
        return 1.0 if figure.kind == "number" and figure.quantity.unit is None else 0.0
    if figure.quantity.unit or not scene.is_foreign(at):
        return 0.0
    if any(mention.dimension == HEADER and 0 < mention.at - at <= 2 for mention in scene.mentions):
        return 0.1
    return 0.35 if is_named else 0.7
