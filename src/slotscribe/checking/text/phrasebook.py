"""Matches a schema's phrases in a document and finds whom each is about."""

from collections.abc import Iterable
from typing import NamedTuple

from slotscribe.tables.derivation import TRUE
from slotscribe.tables.phrase_syntax import NUMBER, OBJECT, OTHER, STAR, START, SUBJECT, WORD
from slotscribe.tables.schema import Schema

from .document import Cue, Document, Figure, Mention, Statement
from .phrases import Trie, wordings
from .tokens import split

# At equal length, an earlier role wins.
_IGNORE, _CUE, _FACT, _IMPLIED, _LINK, _NUMBER = range(6)
_ANYONE, _IDIOM = "{}", "idiom"
_MAX_SCOPE = 200
_CLAUSE_BREAKS = frozenset(split(", ; ) as but while"))
_HEDGES = frozenset(split("not n't never no nearly almost fail failed failing unable would could if try shy nobody"))
# English phrases in which a number word is no quantity.
_IDIOMS = [
    "*one* of (the|their|his|her|its|those|these|them|our|which|only|just|several|many)",
    "(no|this|that|which|any|every|each|another|big|good|close|tough|easy|last|next) *one*",
    "(the|a|an) [{word}] *one* (.|,|to|who|that|for|in|at|on|with|and|is|was)",
    "*one* (another|would|could|might|can|thing|hand|side|way)",
    "at *one* point",
]


class _Meaning(NamedTuple):
    role: int
    key: str
    kind: str | None  # or, for an implied fact, the name of its entity
    first: int
    last: int
    subject: int | None
    object: int | None


class Phrasebook:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._trie: Trie[_Meaning] = Trie()
        self.vocabulary: set[str] = set()
        self.epithets: set[str] = set()  # what the phrases put between "the" and a rival's name
        self._add(schema.ignore, _IGNORE)
        self._add(_IDIOMS, _IGNORE, _IDIOM)
        for topic, cue in schema.off_table.items():
            self._add(cue["phrases"], _CUE, topic)
        for key, fact in schema.facts.items():
            self._add(fact.get("phrases", ()), _FACT, key, fact.get("about"))
            for name, phrases in fact.get("implied_by", {}).items():
                self._add(phrases, _IMPLIED, key, name)
        for kind, spec in schema.entities.items():
            for key, link in spec.get("links", {}).items():
                self._add(link.get("phrases", ()), _LINK, key, kind)
        for value, phrases in schema.numbers.items():
            self._add(phrases, _NUMBER, value)

    def _add(self, phrases: Iterable[str], role: int, key: str = "", kind: str | None = None) -> None:
        party = f"{{{kind}}}" if kind else _ANYONE
        for phrase in phrases:
            for wording in wordings(phrase, self._schema.rules, self._schema.entities):
                tokens = [token for token in wording if token != STAR]
                first, last = int(tokens[0] == START), len(tokens)
                if STAR in wording:
                    first = wording.index(STAR)
                    last = wording.index(STAR, first + 1) - 1
                subject, target = (tokens.index(name) if name in tokens else None for name in (SUBJECT, OBJECT))
                self.vocabulary.update(tokens)
                if target is not None and target > 1 and tokens[target - 2] == "the":
                    self.epithets.add(tokens[target - 1])
                if first < last:
                    tokens = [party if token in (SUBJECT, OBJECT) else token for token in tokens]
                    self._trie.add(tokens, _Meaning(role, key, kind, first, last, subject, target))

    def apply(self, document: Document) -> None:
        """Add the statements, cues and topics, and drop the figures that turn out to be plain words."""
        mentions = {mention.at: mention for mention in document.mentions}
        covered: set[int] = set()
        ignored: set[int] = set()
        matches = self._matches(document, mentions)
        owners: dict[int, list[int]] = {}
        for start, meaning in matches:
            if meaning.role == _IMPLIED:
                owners.setdefault(start, []).extend(e for e, name in enumerate(document.names) if name == meaning.kind)
        for start, meaning in matches:
            at, end = start + meaning.first, start + meaning.last
            if not covered.isdisjoint(range(at, end)) or self._is_out_of_place(document, at, meaning):
                continue
            covered.update(range(at, end))
            if meaning.role == _CUE:
                self._add_cue(document, Cue(at, end, meaning.key))
            elif meaning.role == _NUMBER and document.symbols[at] != NUMBER:
                document.figures.append(Figure(at, meaning.key))
                document.symbols[at] = NUMBER
            elif meaning.role == _LINK:
                named = next((mentions[i].entity for i in range(at, end) if i in mentions), None)
                subject = _subject(document, start, meaning, mentions, carry=False)
                if named is not None and subject is not None:
                    document.statements.append(Statement(at, end, subject, meaning.key, document.names[named]))
            else:
                ignored.update(range(at, end))
                if meaning.role == _FACT:
                    subject = _subject(document, start, meaning, mentions, carry=True)
                    subject = None if _is_hedged(document, at) else subject
                    document.statements.append(Statement(at, end, subject, meaning.key, TRUE))
                elif meaning.role == _IMPLIED:
                    # Two teams can share an arena.
                    owner = owners[start][0] if len(set(owners[start])) == 1 else None
                    document.statements.append(Statement(at, end, owner, meaning.key, TRUE, is_implied=True))
        for figure in document.figures:
            if figure.at in ignored:
                document.symbols[figure.at] = document.words[figure.at]
        document.figures = sorted((f for f in document.figures if f.at not in ignored), key=lambda figure: figure.at)
        document.statements.sort(key=lambda statement: statement.at)

    def _matches(self, document: Document, mentions: dict[int, Mention]) -> list[tuple[int, _Meaning]]:
        """Longest first, so that context decides between phrases that claim the same words."""
        readings: list[tuple[str, ...]] = [
            (word, WORD) if word == symbol else (word, symbol, WORD)
            for word, symbol in zip(document.words, document.symbols, strict=True)
        ]
        for at, mention in mentions.items():
            if not mention.is_pronoun:
                readings[at] = (document.symbols[at], _ANYONE, WORD, *([OTHER] if mention.entity is None else []))
        for sentence in document.sentences[1:]:
            readings[sentence.start - 1] = (document.words[sentence.start - 1], START)
        found = list(self._trie.matches([(START,), *readings]))
        found.sort(key=lambda m: (self._host(m[2]) is not None, m[0] - m[1], m[2].role, m[0]))
        return [(start - 1, meaning) for start, _, meaning in found if start or meaning.first]

    def _host(self, meaning: _Meaning) -> str | None:
        return self._schema.off_table[meaning.key].get("only_in") if meaning.role == _CUE else None

    def _is_out_of_place(self, document: Document, at: int, meaning: _Meaning) -> bool:
        if (meaning.role, meaning.key) == (_IGNORE, _IDIOM):
            return document.text.startswith("-", document.ends[at])  # "this one-bedroom flat"
        return self._host(meaning) not in (None, document.topics.get(at))

    def _add_cue(self, document: Document, cue: Cue) -> None:
        document.cues.append(cue)
        sentence = document.sentences[document.sentence_of[cue.at]]
        scope = self._schema.off_table[cue.topic].get("scope", "phrase")
        start = cue.at
        while scope in ("clause", "sentence") and start > max(sentence.start, cue.at - _MAX_SCOPE):
            if scope == "clause" and document.words[start - 1] in _CLAUSE_BREAKS:
                break
            start -= 1
        end = cue.end if scope == "phrase" else min(sentence.stop, cue.end + _MAX_SCOPE)
        for at in range(start, end):
            if scope != "phrase" or at not in document.topics:
                document.topics[at] = cue.topic


def _is_hedged(document: Document, at: int) -> bool:
    for word in reversed(document.words[max(document.sentences[document.sentence_of[at]].start, at - 5) : at]):
        if word in _HEDGES or word in _CLAUSE_BREAKS or word == "and":
            return word in _HEDGES
    return False


def _subject(
    document: Document, start: int, meaning: _Meaning, mentions: dict[int, Mention], carry: bool
) -> int | None:
    if meaning.subject is not None:
        return mentions[start + meaning.subject].entity
    at = start + meaning.first
    before, after = document.around(at)
    kind = meaning.kind or next((mention.kind for mention in before + after), None)
    kind = kind or next((kind for kind in document.kinds if kind), None)
    if kind is None:
        return 0 if len(document.kinds) == 1 else None
    if not carry and not any(mention.kind == kind for mention in before + after):
        return None
    subject = document.focus(at, kind)
    if meaning.object is None:
        return subject
    target = mentions[start + meaning.object].entity
    rivals = [entity for entity in document.members.get(kind, [])[:3] if entity != target]
    if target is None or (subject is None and any(mention.kind == kind for mention in before)):
        return None
    return rivals[0] if len(rivals) == 1 else subject if subject != target else None
