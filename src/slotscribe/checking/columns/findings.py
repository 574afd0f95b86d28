"""Reads a whole text against all the grids of a table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from slotscribe.facts.expressions import Cell

from ..rows import CONTRADICTED, SUPPORTED, UNVERIFIABLE
from ..text.reading import check_length
from .index import GridIndex
from .markup import Passage, read_markup
from .mentions import Mention
from .readings import SURE, Finding, Statement, decide
from .scene import Context, Scene
from .sentence import Sentence
from .statements import statements

_LONGEST_SENTENCE = 400  # tokens
_ALREADY_STATED, _BESIDE_A_STRAY, _BESIDE_A_FOREIGN_WORD = 0.7, 0.3, 0.12
_DIGRESSION, _MOST_DIGRESSION = 0.35, 0.75
_COMPUTED = 0.1
_IN_A_STATEMENT = 0.4  # Its lines resemble each other, and repeat under several headings.
_FOREIGN_SENTENCE = 3  # words


class Stated(NamedTuple):
    """What a sentence states about each grid, and how many of its words speak of other things."""

    statements: list[tuple[Statement, GridIndex]]
    is_heading: bool
    foreign_words: int


def read_text(text: str, indices: list[GridIndex]) -> Iterator[Stated]:
    check_length(text)
    plain, passages = read_markup(text)
    is_cased = text != text.lower()
    titles = {index.grid.title.strip(" .").casefold() for index in indices}
    contexts = [Context() for _ in indices]
    above: list[tuple[int, list[dict[str, Mention]]]] = []
    for passage in passages:
        above = [each for each in above if each[0] < passage.level]
        for place, context in enumerate(contexts):
            context.headings = {key: m for _, subjects in above for key, m in subjects[place].items()}
            if passage.is_heading or passage.leads or passage.headers:
                context.recent.clear()
            for span in passage.headers:
                context.headings |= Scene(Sentence(plain, *span, is_cased), indices[place], Context()).subjects()
        subjects: list[dict[str, Mention]] = [{} for _ in indices]
        for sentence in _sentences(plain, passage, is_cased):
            scenes = [Scene(sentence, index, context) for index, context in zip(indices, contexts, strict=True)]
            if plain[sentence.starts[0] : sentence.ends[-1]].strip(" .").casefold() not in titles:
                foreign_words = min((len(scene.foreign) for scene in scenes), default=0)
                yield Stated(list(_stated(scenes)), passage.is_heading, foreign_words)
            for place, scene in enumerate(scenes):
                subjects[place] = scene.subjects() | subjects[place]
                if not passage.is_heading:
                    scene.remember()
        if passage.leads:
            above.append((passage.level, subjects))


def _sentences(plain: str, passage: Passage, is_cased: bool) -> Iterator[Sentence]:
    for start, end in passage.sentences:
        # The work on a sentence grows with the square of its length, so a text with no stops is read in stretches.
        while end - start > 5 * _LONGEST_SENTENCE:
            cut = max(plain.rfind(mark, start + _LONGEST_SENTENCE, start + 5 * _LONGEST_SENTENCE) for mark in ",;")
            cut = cut + 1 if cut > 0 else start + 5 * _LONGEST_SENTENCE
            yield from filter(len, [Sentence(plain, start, cut, is_cased)])
            start = cut
        yield from filter(len, [Sentence(plain, start, end, is_cased)])


def _stated(scenes: list[Scene]) -> Iterator[tuple[Statement, GridIndex]]:
    """A number that is part of a name in one grid is no figure in another."""
    is_idle = [not scene.mentions and not scene.context.recent and not scene.context.headings for scene in scenes]
    active = [scene for scene, idle in zip(scenes, is_idle, strict=True) if not idle] or scenes[:1]
    for scene in active:
        for statement in statements(scene):
            is_figure = all(any(f.span[0] == statement.span[0] for f in other.figures) for other in active)
            if is_figure or not statement.is_number or len(active) == 1:
                yield statement, scene.index
            else:
                yield replace(statement, is_number=False), scene.index


def findings(text: str, indices: list[GridIndex]) -> list[Finding]:
    """One for each stretch of the text that states something, in order."""
    found: list[Finding] = []
    digressions = 0
    for stated, is_heading, foreign_words in read_text(text, indices):
        kept: list[Finding] = []
        decided = [decide(*each) for each in stated]
        excused = {each.statement.span for each in decided if each.is_excused}
        for finding in sorted(
            (_doubting(each, SURE * (each.statement.span in excused)) for each in decided), key=_precedence
        ):
            start, end = finding.statement.span
            if not any(start < other.statement.span[1] and other.statement.span[0] < end for other in kept):
                kept.append(finding)
        # Where a text has left its table, or a sentence has, a mismatch is likelier about something else.
        strays = sum(
            each.statement.is_number and each.reading is None and bool(each.statement.readings) for each in kept
        )
        for finding in kept:
            doubt = min(_DIGRESSION * digressions, _MOST_DIGRESSION)
            doubt += _BESIDE_A_STRAY * (bool(strays) and not finding.statement.is_number)
            if finding.reading and finding.reading.expression.operation:
                # A rank or a comparison has no number that ties it to the table.
                doubt = 1.5 * doubt + (
                    _COMPUTED if finding.statement.is_number else _BESIDE_A_FOREIGN_WORD * foreign_words
                )
            doubt += _IN_A_STATEMENT * finding.grid_index.grid.rows_are_measures
            finding = _doubting(finding, doubt)
            if finding.statement.is_number and not is_heading if finding.verdict == UNVERIFIABLE else _is_told(finding):
                found.append(finding)
        supported = [each.statement.is_number for each in kept if each.verdict == SUPPORTED]
        digressions = (
            max(0, digressions - any(supported)) if supported else digressions + (foreign_words >= _FOREIGN_SENTENCE)
        )
    # A text that gives a cell rightly seldom gives it wrongly too.
    right = {cell for each in found if each.verdict == SUPPORTED and (cell := _stated_cell(each))}
    found = [_doubting(each, _ALREADY_STATED * (_stated_cell(each) in right)) for each in found]
    return sorted(found, key=lambda finding: finding.statement.span)


def _doubting(finding: Finding, doubt: float) -> Finding:
    if finding.verdict != CONTRADICTED:
        return finding
    doubt += finding.doubt
    return finding._replace(doubt=doubt, verdict=CONTRADICTED if doubt < SURE else UNVERIFIABLE)


def _is_told(finding: Finding) -> bool:
    return finding.verdict == CONTRADICTED or not finding.statement.is_silent


def _stated_cell(finding: Finding) -> Cell | None:
    expression = finding.reading.expression if finding.reading and finding.statement.is_number else None
    return expression if isinstance(expression, Cell) else None


def _precedence(finding: Finding) -> tuple[bool, float]:
    """Where grids differ, the one that the words point to more clearly wins, and support has a head start."""
    return finding.verdict == UNVERIFIABLE, finding.doubt - SURE * (finding.verdict == SUPPORTED)
