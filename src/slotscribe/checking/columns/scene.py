"""A sentence set against a grid: its clauses, and which of its mentions each place in it is about."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import combinations, pairwise
from operator import or_

from slotscribe.facts import lexicon

from .exceptions import exceptions
from .index import SECTION, GridIndex
from .mention_finding import find_mentions
from .mentions import HEADER, PERIOD, Mention
from .sentence import Figure, Sentence
from .words import MEASURE_NOUNS, PLAIN, SYNONYMS, word_set

_STRONG_BREAKS = word_set("; while whereas but although though however followed compared versus vs whilst")
_WEAK_BREAKS = word_set("to from up down with or than against ( )")
_LIST_LINKS = frozenset([",", "and", "&", "or", "the", "in", "of"])
_BEFORE_A_BASELINE = word_set("than versus vs against unlike behind above below since")
_TWO_BEFORE_A_BASELINE = frozenset(
    ["compared with", "compared to", "ahead of", "relative to", "comparison to", "comparison with", "short of"]
)
_SKIPPED = word_set("the that those of its their in for did total it they was were had at on a an year fiscal")
_ATTACHING = word_set('in for at on by of from the during among a an ( “ " its their year fiscal')
_PRONOUNS = word_set("it its they their he his she her this that these those same")
_BEFORE_A_SPAN = word_set("the past last next first within for in of after these those following")
_AFTER_A_SPAN = frozenset(["later", "earlier", "ago", "before", "after", "period", "running"])
_BEFORE_A_FIGURE = frozenset(["only", "just", "the", "a"])
_WISHING = lexicon.HYPOTHETICAL | {"next", "coming"}
_EARLIER_CLAUSE, _LATER_CLAUSE = 0.1, 0.2

type Option = tuple[Mention, float]
"""A mention, and the doubt that it applies."""


@dataclass(slots=True)
class Context:
    """What earlier sentences and headings were about, by dimension."""

    headings: dict[str, Mention] = field(default_factory=dict)
    recent: dict[str, Mention] = field(default_factory=dict)
    age: dict[str, int] = field(default_factory=dict)
    """How many sentences ago each was last named or referred to."""


class Scene:
    def __init__(self, sentence: Sentence, index: GridIndex, context: Context) -> None:
        self.sentence, self.index, self.context = sentence, index, context
        self.words = sentence.words
        self.mentions, figures = find_mentions(sentence, index)
        self.in_names = {at for m in self.mentions if m.dimension != HEADER for at in range(m.at, m.end)}
        self.in_headers = {at for m in self.mentions if m.dimension == HEADER for at in range(m.at, m.end)}
        self._free_words = {at: word for at, word in enumerate(self.words) if at not in self.in_names}
        self.excepted = exceptions(self.words, self.mentions, index)
        self.mentions = [mention for mention in self.mentions if mention not in self.excepted.mentions]
        self.idle_figures = [figure for figure in figures if self._is_a_setting(figure)]
        self.figures = [figure for figure in figures if figure not in self.idle_figures]
        for mention in self.mentions:
            mention.is_baseline = self._follows_a_comparison(mention)
        # In "A overtook B in 2023", the year is that of both.
        if len(dated := [m for m in self.mentions if m.period]) == 1 and self.word(dated[0].at - 1) == "in":
            dated[0].is_baseline &= dated[0].at - 2 not in self.in_names
        for figure in filter(self.is_a_starting_point, self.figures):
            clause = self.clause(figure.at)
            for mention in self.mentions:
                is_a_time = mention.at == figure.end and self.word(mention.at) in lexicon.EARLIER
                is_its = (mention.dimension != HEADER or is_a_time) and figure.end <= mention.at < min(
                    clause.stop, figure.end + 7
                )
                mention.is_baseline |= is_its and self.find(("to", ","), range(figure.end, mention.at)) is None

    def _is_a_setting(self, figure: Figure) -> bool:
        """As in "at 12:00", "over the next five days" and "the first two games", where no value is stated."""
        at = figure.end + (self.word(figure.end) == "-")
        before, after = self.word(figure.lead - 1), self.word(at + 1)
        is_time = self.word(at) in lexicon.TIME_UNITS or (figure.quantity.unit or "") in lexicon.TIME_UNITS
        is_span = is_time and (
            before in _BEFORE_A_SPAN or (figure.hedge == "above" and self.word(figure.lead) == "over")
        )
        is_offset = is_time and not _AFTER_A_SPAN.isdisjoint((after, self.word(figure.end)))
        is_part = figure.is_whole and self.word(figure.end) == "of" and after in ("which", "them", "these", "those")
        is_placing = before in ("first", "last", "next", "but") and figure.is_whole
        is_age = (
            "age" not in self.index.by_stem and self.find(("aged", "ages"), range(figure.at - 4, figure.at)) is not None
        )
        is_added = "+" in (self.word(figure.at - 1), self.words[figure.at]) and any(
            f.end in (figure.at, figure.at - 1) and not f.quantity.unit for f in self.sentence.figures
        )
        return (
            figure.kind == "time"
            or is_added
            or (is_age and figure.is_whole)
            or (is_span and not self.names_a_measure(at))
            or is_offset
            or is_part
            or is_placing
        )

    def is_a_starting_point(self, figure: Figure) -> bool:
        """As 800 is in "up from 800", "from 800 to 900" and "compared with 800"."""
        before = [self.word(at) for at in range(figure.lead - 4, figure.lead) if self.word(at) not in _BEFORE_A_FIGURE]
        if before[-1:] != ["from"]:
            return before[-1:] in (["versus"], ["vs"]) or "compared" in before[-2:] or "comparison" in before[-2:]
        earlier = [self.word(at) for at in range(figure.lead)]
        if any(lexicon.OPERATIONS.get(word) == "range" for word in earlier[-7:]):
            return False
        is_moved = any(self.direction(at) or self.word(at) in lexicon.CHANGE_NOUNS for at in range(figure.lead))
        return is_moved or any(self.word(other.lead - 1) == "to" for other in self.figures)

    def is_cue(self, at: int) -> bool:
        """Not if the word is a header's own, as "average" and "lost" may be."""
        return at not in self.in_names and not (at in self.in_headers and self.sentence.stems[at] in self.index.by_stem)

    def names_a_measure(self, at: int) -> bool:
        headers = (m for m in self.mentions if m.dimension == HEADER and m.at <= at < m.end)
        return any(self.index.columns[key].role == "measure" for m in headers for key in m.columns or ())

    def dates_named(self, at: int, within: range) -> list[str]:
        """The columns of dates that the nearest header of any names."""
        headers = sorted(
            (m for m in self.mentions if m.dimension == HEADER and m.at in within), key=lambda m: abs(m.at - at)
        )
        return next((sorted(keys) for m in headers if (keys := self.index.dates.keys() & (m.columns or ()))), [])

    def word(self, at: int) -> str:
        """Empty for a word that is part of a name, since "Net change" as a label asks for no subtraction."""
        return self._free_words.get(at, "")

    def find(self, words: Container[str], places: Iterable[int]) -> int | None:
        free = self._free_words
        return next((at for at in places if free.get(at, "") in words), None)

    @cached_property
    def figure_lists(self) -> list[list[Figure]]:
        """The figures, with those together that stand in a row: "48 and 41"."""
        lists: list[list[Figure]] = []
        for figure in self.figures:
            link = self.words[lists[-1][-1].end : figure.lead] if lists else None
            if link in (["and"], [","], [",", "and"]) and lists[-1][-1].kind == figure.kind:
                lists[-1].append(figure)
            else:
                lists.append([figure])
        return lists

    @cached_property
    def breaks(self) -> list[int]:
        """Where clauses begin: at a conjunction, before a new subject, and somewhere between any two figures."""
        found = {at for at, word in enumerate(self.words) if word in _STRONG_BREAKS and at not in self.in_names}
        found.update(self._turns(), self._additions)
        for before, after in pairwise(self.figure_lists):
            gap = range(before[-1].end, after[0].lead)
            if found.isdisjoint(gap):
                found.add(self._break_in(gap, after[0].lead))
        return sorted(found | {0})

    @cached_property
    def _additions(self) -> list[int]:
        """Where "followed by" and "of which" go on to rows that nothing before them is about."""
        return [at for at, pair in enumerate(pairwise(self.words)) if pair in (("followed", "by"), ("of", "which"))]

    def _turns(self) -> Iterator[int]:
        """Where "and South" follows what was said of North."""
        named = [mention for mention in self.mentions if mention.texts]
        for earlier, later in ((a, b) for a, b in combinations(named, 2) if a.dimension == b.dimension):
            at = later.at - 1 - (self.word(later.at - 1) == "the")
            if self.word(at) in ("and", ",") and self.list_with(later)[0] is later:
                has_figure = any(earlier.end <= figure.at < at for figure in self.figures)
                if has_figure or any(map(self.direction, range(earlier.end, at))):
                    yield at

    def direction(self, at: int) -> str | None:
        """An improvement is a rise, unless it is of a cost."""
        word = self.word(at)
        if (progress := lexicon.PROGRESS.get(word)) is None:
            return lexicon.DIRECTIONS.get(word)
        return "up" if (progress == "better") == lexicon.LOWER_IS_BETTER.isdisjoint(self.words) else "down"

    def _break_in(self, gap: range, default: int) -> int:
        listed = {at for group in self.lists for at in range(group[0].at, group[-1].end)}
        marks = [at for at in gap if at not in listed and self.word(at) in (",", "and")]
        joint = [at for at in marks if self.word(at + 1) == "and"]
        weak = [at for at in gap if at not in listed and self.word(at) in _WEAK_BREAKS]
        return (joint or marks or weak[::-1] or [default])[0]

    def clause(self, at: int) -> range:
        place = bisect_right(self.breaks, at)
        return range(self.breaks[place - 1], self.breaks[place] if place < len(self.breaks) else len(self.words))

    @cached_property
    def lists(self) -> list[list[Mention]]:
        """Mentions of one dimension that stand in a row: "North, East and West"."""
        found: list[list[Mention]] = []
        latest: dict[str, list[Mention]] = {}
        starts, ends = {figure.lead for figure in self.figures}, {figure.end for figure in self.figures}
        for mention in self.mentions:
            group = latest.get(mention.dimension)
            link = self.words[group[-1].end : mention.at] if group else []
            # In "opened 5 tickets and closed 4", each word has its own figure.
            is_parted = group and mention.end in starts and group[-1].at in ends
            if group and link and not is_parted and _LIST_LINKS.issuperset(link) and link[0] in (",", "and", "&", "or"):
                group.append(mention)
            else:
                found.append(latest.setdefault(mention.dimension, []))
                found[-1] = latest[mention.dimension] = [mention]
        groups = [group for group in found if len(group) > 1]
        return [group for group in groups if {"and", "&", "or"} & set(self.words[group[-2].end : group[-1].at])]

    def _follows_a_comparison(self, mention: Mention) -> bool:
        at = mention.at - 1
        while at >= 0 and " ".join(self.words[max(at - 1, 0) : at + 1]) not in _TWO_BEFORE_A_BASELINE:
            word = self.words[at]
            if mention.dimension != HEADER and self._is_another_measure(at):
                return False  # In "above the quota for Kim", both sides are Kim's.
            if word == "on" and mention.dimension == PERIOD and any(map(self.direction, range(at - 4, at))):
                return self.word(at - 1) in ("up", "down", "%", "percent") and not (
                    mention.period and mention.period.day
                )
            if (
                word not in _SKIPPED
                and word not in ("'s", "“", '"')
                and at not in self.in_names
                and at not in self.in_headers
            ):
                if word in ("from", "over", "under"):
                    return (mention.dimension == PERIOD and word != "under") or (
                        mention.dimension == HEADER and word != "from"
                    )
                if word in ("times", "twice", "double") and (
                    at + 1 == mention.at or self.words[at + 1] in ("that", "those")
                ):
                    return True
                is_equative = word == "as" and "as" in self.words[max(0, at - 5) : at]
                return word in _BEFORE_A_BASELINE or is_equative or word in lexicon.COMPARING_VERBS
            at -= 1
        return at >= 0

    def _is_another_measure(self, at: int) -> bool:
        named = [m for m in self.mentions if m.dimension == HEADER and m.at <= at and self.names_a_measure(m.at)]
        return len(named) > 1 and at < named[-1].end and (named[0].columns or set()).isdisjoint(named[-1].columns or ())

    def options(self, at: int, end: int, baselines: bool = False) -> list[Option]:
        """The mentions that may say what the tokens `at` to `end` are about, the likeliest first."""
        clause = self.clause(at)
        ranked: list[tuple[float, Mention, float]] = []
        for mention in self.mentions:
            if (mention.is_baseline and not baselines) or mention in self._asides:
                continue
            if mention.at < clause.start:
                ranked.append((2000 + at - mention.end, mention, _EARLIER_CLAUSE))
            elif mention.at >= clause.stop:
                if mention.period or not any(at < place < mention.at for place in self._additions):
                    ranked.append((4000 + mention.at, mention, _LATER_CLAUSE))
            elif mention.at < end:
                ranked.append((10 + at - mention.end, mention, 0.0))
            else:
                ranked.append((mention.at - end + (0 if self._is_attached(end, mention) else 1000), mention, 0.0))
        return [(mention, doubt) for _, mention, doubt in sorted(ranked, key=lambda each: each[0])]

    @cached_property
    def _asides(self) -> list[Mention]:
        """Where rows go by their time, "rain on Monday, and highs of 9" is about all of Monday."""
        is_timed = not self.index.naming and any(mention.period and mention.rows for mention in self.mentions)
        return [mention for mention in self.mentions if is_timed and self.is_in_passing(mention)]

    def _is_attached(self, end: int, mention: Mention) -> bool:
        """As "customers" and "North" are to the number in "48 new customers in North"."""
        between = [self.words[at] for at in range(end, mention.at) if at not in self.in_headers]
        others = [word for word in between if word not in _ATTACHING]
        return mention.at - end <= 6 and len(others) <= 1 and all(word.isalpha() and word != "and" for word in others)

    def carried(self, at: int, named: set[str]) -> Iterator[Option]:
        """What headings and earlier sentences supply for the dimensions that are not `named`."""
        refers = self.find(_PRONOUNS, range(at)) is not None or self._names_the_kind(at)
        has_subject = any(self.is_foreign(place) for place in range(min(at, 4)))
        for dimension, mention in (self.context.headings | self.context.recent).items():
            if dimension in named:
                continue
            if self.context.headings.get(dimension) is mention:
                doubt = 0.1 if refers or not self._has_foreign_name(at) else 1.0
            elif dimension == PERIOD:
                doubt = (0.1 if refers else 0.35) + 0.1 * self.context.age[dimension]
            elif dimension == HEADER:
                doubt = 0.3 + 0.3 * self.context.age[dimension]
            else:
                doubt = (0.15 if refers else 2.0 if has_subject else 0.45) + 0.2 * self.context.age[dimension]
            yield mention, doubt

    def _names_the_kind(self, at: int) -> bool:
        """ "the region", where regions name the rows."""
        headers = (m for m in self.mentions if m.dimension == HEADER and m.end <= at and self.word(m.at - 1) == "the")
        kinds = (place for place in range(1, at) if self.words[place] in lexicon.KINDS)
        return any(not self.index.naming.isdisjoint(m.columns or ()) for m in headers) or any(
            self.words[place - 1] == "the" for place in kinds
        )

    def _has_foreign_name(self, before: int) -> bool:
        return any(self.is_foreign(at) and self.sentence.is_capital(at) for at in range(before))

    @cached_property
    def foreign(self) -> set[int]:
        """The words that speak of something that the table does not."""
        explained = self.in_names.union(self.in_headers, *(range(each.at, each.end) for each in self.sentence.figures))
        return {
            at
            for at, stem in enumerate(self.sentence.stems)
            if (len(stem) > 2 or self.sentence.word(at + 1) == "&")
            and at not in explained
            and stem not in PLAIN
            and stem not in self.index.topic
            if stem.isalpha() and not self.words[at].endswith("ly")
        }

    def is_foreign(self, at: int) -> bool:
        return at in self.foreign

    def is_other_measure(self, at: int) -> bool:
        if not self.is_foreign(at) or self.sentence.stems[at] not in MEASURE_NOUNS:
            return False
        return self.index.labels.by_stem.keys().isdisjoint(SYNONYMS.get(self.sentence.stems[at], ()))

    def is_negated(self, at: int) -> bool:
        places = range(at - 1, max(self.clause(at).start, at - 7) - 1, -1)
        quoted = {place for start, end in self.sentence.quotations for place in range(start, end)}
        return self.find(lexicon.NEGATIONS, (place for place in places if place not in quoted)) is not None

    def is_hypothetical(self, at: int) -> bool:
        if _WISHING.isdisjoint(self.words):
            return False
        clause = self.clause(at)
        is_ahead = any(
            self.word(p) in ("next", "coming") and self.find(lexicon.TIME_UNITS, (p + 1, p + 2)) is not None
            for p in clause
        )
        wishes = (
            p for p in range(clause.start, at) if self.word(p) in lexicon.HYPOTHETICAL and p not in self.in_headers
        )
        return is_ahead or next(wishes, None) is not None

    def list_with(self, mention: Mention) -> list[Mention]:
        return next((group for group in self.lists if mention in group), [mention])

    def is_in_passing(self, mention: Mention) -> bool:
        """Whether a label is a common noun that names no row, such as "light rain", away from its header."""
        is_shared = len(mention.rows or ()) > 1 or (
            mention.dimension not in self.index.naming and len(self.index.rows) > 1
        )
        if (
            not mention.texts
            or not is_shared
            or not self.sentence.is_cased
            or mention.dimension == SECTION
            or mention.at < 0
        ):
            return False
        is_common = mention.at > 2 and not self.sentence.is_capital(mention.at)
        return (is_common or self.names_a_measure(mention.at)) and not self.has_its_header(mention)

    def has_its_header(self, mention: Mention) -> bool:
        keys = {key for key, _ in mention.texts}
        near = (
            m
            for m in self.mentions
            if m.dimension == HEADER and m.at != mention.at and -5 < m.at - mention.at < mention.end - mention.at + 4
        )
        return any(keys & (header.columns or set()) for header in near)

    def put(self, figure: Figure) -> None:
        """In place of the figure that starts where it does, which the scenes of other grids share."""
        for figures in (self.figures, *self.figure_lists):
            figures[:] = [figure if other.at == figure.at else other for other in figures]

    def remember(self) -> None:
        """Leave this sentence's subjects to the next."""
        recent, age = self.context.recent, self.context.age
        refers = self.find(_PRONOUNS, range(len(self.words))) is not None or self._names_the_kind(len(self.words))
        for dimension in age:
            age[dimension] += not refers
        for dimension, mention in self.subjects().items():
            recent[dimension], age[dimension] = mention, 0

    def subjects(self) -> dict[str, Mention]:
        found: dict[str, Mention] = {}
        for mention in self.mentions:
            if not mention.is_baseline and (mention.dimension != HEADER or self.names_a_measure(mention.at)):
                group = self.list_with(mention)
                subject = group[-1] if mention.dimension == PERIOD else reduce(or_, group)
                # What a sentence names only in passing is seldom what the next is about.
                doubt = subject.doubt + 0.7 * self.is_in_passing(mention)
                found.setdefault(mention.dimension, replace(subject, at=-1, end=-1, doubt=doubt))
        return found
