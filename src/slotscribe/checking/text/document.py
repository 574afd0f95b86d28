"""A text as the reader leaves it. Positions (`at`, `end`) count units: a token, or a whole name, number or value."""

from bisect import bisect_left
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

_AT = attrgetter("at")


class NamePart(NamedTuple):
    start: int
    end: int
    key: str


@dataclass(slots=True)
class Mention:
    """A name or pronoun. `entity` is None when the table lacks it."""

    at: int
    kind: str
    entity: int | None
    parts: list[NamePart] = field(default_factory=list)
    is_pronoun: bool = False
    is_guess: bool = False
    is_object: bool = False


@dataclass(slots=True)
class Figure:
    """A number, or a text value. `options` gives the value under each key that a text value could belong to."""

    at: int
    value: str
    options: dict[str, str] | None = None
    is_unknown_name: bool = False

    @property
    def is_number(self) -> bool:
        return self.options is None and not self.is_unknown_name

    def under(self, key: str) -> str | None:
        return self.value if self.options is None else self.options.get(key)


class Statement(NamedTuple):
    """A fact's phrase, or a link's, which says that `entity` has this record."""

    at: int
    end: int
    entity: int | None
    key: str
    value: str
    is_implied: bool = False


class Cue(NamedTuple):
    """Words that claim something which the table cannot hold."""

    at: int
    end: int
    topic: str


@dataclass(slots=True)
class Document:
    text: str
    kinds: list[str | None]
    names: list[str]
    links: list[dict[str, int]]
    members: dict[str | None, list[int]]
    words: list[str] = field(default_factory=list)
    symbols: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    sentences: list[range] = field(default_factory=list)
    sentence_of: list[int] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    cues: list[Cue] = field(default_factory=list)
    # The off-table topic that governs a unit.
    topics: dict[int, str] = field(default_factory=dict)
    # For each sentence, the entity of each kind that the text was about when it began.
    carried: list[dict[str, int | None]] = field(default_factory=list)

    # The sentences that set an entity against itself, each with the place of its second name.
    muddled: dict[int, int] = field(default_factory=dict)

    def span(self, at: int, end: int | None = None) -> tuple[int, int]:
        return self.starts[at], self.ends[at if end is None else end - 1]

    def around(self, at: int, reach: int = 12) -> tuple[list[Mention], list[Mention]]:
        """The mentions of this sentence before and after a unit, nearest first."""
        sentence = self.sentences[self.sentence_of[at]]
        first, here, last = (bisect_left(self.mentions, i, key=_AT) for i in (sentence.start, at, sentence.stop))
        return self.mentions[max(first, here - reach) : here][::-1], self.mentions[here : min(last, here + reach)]

    def stands_for(self, mention: Mention, kind: str) -> int | None:
        """The entity of a kind that a mention names or links to: a player stands for his team."""
        if mention.kind == kind or mention.entity is None:
            return mention.entity if mention.kind == kind else None
        return self.links[mention.entity].get(kind)

    def focus(self, at: int, kind: str) -> int | None:
        """The entity of a kind that the text is most plainly about at a unit."""
        before, after = self.around(at)
        subjects = [mention for mention in before if not mention.is_object]
        for mention in subjects:
            if mention.kind == kind:
                return mention.entity
        for mention in subjects:
            if (linked := self.stands_for(mention, kind)) is not None:
                return linked
        for mention in before + after:
            if mention.kind == kind:
                return mention.entity
        if len(members := self.members.get(kind, [])) == 1:
            return members[0]
        return self.carried[self.sentence_of[at]].get(kind)
