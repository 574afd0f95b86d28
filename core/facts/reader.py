"""Finds the names, numbers, values and phrases in a text. It sees the entities' names and links, and no other cell."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..tables.derivation import WEEKDAYS
from ..tables.schema import Schema, key_words
from ..tables.table import Entity
from .document import Cue, Document, Figure, Mention, NamePart
from .names import FULL, FUNCTION_WORDS, OTHER, PARTIAL, SUFFIXES, Name, as_digits, index_names, is_variant, spellings
from .phrases import NUMBER, VALUE, Trie, expand
from .statements import Phrasebook
from .tokens import TOKEN, canonical, fold, may_start_number, read_number, spell, split

UNKNOWN_NAME = "a name that is not in the table"
_STOPS = frozenset(".!?\n。")
_ABBREVIATIONS = frozenset(["mr", "mrs", "ms", "dr", "st", "mt", "vs", "approx", "no"])
_BARE_ANSWERS = frozenset(["yes", "no", "true", "false", "none"])

Lexicon = Mapping[str, Sequence[str]]


class _Value(NamedTuple):
    key: str
    value: str
    needs_capital: bool


class _Tokens(NamedTuple):
    words: list[str]
    keys: list[str]
    spans: list[tuple[int, int]]
    capitals: list[bool]
    is_cased: bool

    def opens_sentence(self, at: int) -> bool:
        return at == 0 or self.words[at - 1] in _STOPS or self.words[at - 1] in '"“:•*#|'


class Reader:
    """`lexicon` lists the text values that each key takes anywhere in a corpus."""

    def __init__(self, schema: Schema, lexicon: Lexicon | None = None) -> None:
        self.schema = schema
        self._phrasebook = Phrasebook(schema)
        self._values: Trie[_Value] = Trie()
        weekdays = {key: WEEKDAYS for key, rule in schema.derived.items() if "weekday" in rule}
        _add_values(self._values, {**(lexicon or {}), **weekdays})
        for key, synonyms in schema.values.items():
            for value, phrases in synonyms.items():
                for words in (words for phrase in phrases for words in expand(phrase, schema.rules, ())):
                    self._values.add(as_digits(words), _Value(key, canonical(value), False))
        self._others: Trie[Name] = Trie()
        self._pronouns: dict[str, list[str]] = {}
        for kind, spec in schema.entities.items():
            for name in spec.get("others", ()):
                for words in (words for text in (name, *schema.aliases.get(name, ())) for words in spellings(text)):
                    self._others.add(words, Name(OTHER, None, kind, spec["name"], name[0].isupper()))
            for pronoun in spec.get("pronouns", ()):
                self._pronouns.setdefault(fold(pronoun), []).append(kind)
        self._known = {word for words in schema.words.values() for phrase in words for word in split(phrase)}
        self._known |= FUNCTION_WORDS | set(SUFFIXES)

    def read(self, text: str, entities: Sequence[Entity], more_values: Lexicon | None = None) -> Document:
        kinds = [self.schema.kind_of(entity) for entity in entities]
        names = [self.schema.name_of(entity) or "" for entity in entities]
        document = Document(text, kinds, self._links(entities, kinds, names))
        values = [self._values]
        if more_values:
            values.append(_add_values(Trie(), more_values))
        known = self._known | {word for key in set().union(*entities) for word in key_words(key)}
        strangers = self._read_units(document, index_names(self.schema, entities, kinds), values, names, known)
        _split_sentences(document)
        self._resolve_pronouns(document)
        covered = self._phrasebook.apply(document, names)
        _mark_strangers(document, [at for at in strangers if at not in covered])
        return document

    def _links(self, entities: Sequence[Entity], kinds: list[str | None], names: list[str]) -> list[dict[str, int]]:
        index = {(kind, name): i for i, (kind, name) in enumerate(zip(kinds, names, strict=True))}
        return [
            {
                link["to"]: index[link["to"], entity[key]]
                for key, link in (self.schema.entities[kind].get("links", {}) if kind else {}).items()
                if key in entity and (link["to"], entity[key]) in index
            }
            for entity, kind in zip(entities, kinds, strict=True)
        ]

    def _read_units(
        self, document: Document, index: Trie[Name], values: list[Trie[_Value]], names: list[str], known: set[str]
    ) -> list[int]:
        """Fill in the units, mentions and figures. Return the units that look like names and are not."""
        tokens = _tokenize(document.text)
        words, keys, spans, capitals, _ = tokens
        openers = set(index.root).union(self._others.root, *(trie.root for trie in values))
        strangers: list[int] = []
        last_named: dict[int, int] = {}
        at = 0
        while at < len(words):
            word = symbol = words[at]
            end, unit = at + 1, len(document.words)
            found = self._longest(tokens, at, index, values) if keys[at] in openers else None
            if found and isinstance(found[1][0], Name):
                if read := self._read_name(tokens, at, found, index, names, known, last_named, unit):
                    mention, end = read
                    if mention.parts and mention.parts[0].start < spans[at][0]:
                        # The word before turned out to be part of this name.
                        at, unit = at - 1, unit - 1
                        for column in (document.words, document.symbols, document.starts, document.ends):
                            column.pop()
                        strangers = strangers[:-1] if strangers[-1:] == [unit] else strangers
                    mention.at, symbol = unit, f"{{{mention.kind}}}"
                    document.mentions.append(mention)
                    if mention.entity is not None:
                        last_named[mention.entity] = unit
                else:
                    strangers.append(unit)
            elif found:
                end, symbol = found[0], VALUE
                options = {value.key: value.value for value in found[1] if isinstance(value, _Value)}
                document.figures.append(Figure(unit, " ".join(keys[at:end]), options))
            elif may_start_number(word) and (parsed := read_number(words, at)):
                end, symbol = parsed[1], NUMBER
                document.figures.append(Figure(unit, spell(parsed[0])))
            elif capitals[at] and _is_strange(tokens, at, known):
                strangers.append(unit)
            document.words.append(word if end == at + 1 else " ".join(words[at:end]))
            document.symbols.append(symbol)
            document.starts.append(spans[at][0])
            document.ends.append(spans[end - 1][1])
            at = end
        return strangers

    def _longest(
        self, tokens: _Tokens, at: int, index: Trie[Name], values: list[Trie[_Value]]
    ) -> tuple[int, Sequence[Name | _Value]] | None:
        """The longest name or value here. At equal length a value beats only a part of a name."""
        found: list[tuple[int, float, Name | _Value]] = []
        for trie in (index, self._others, *values):
            end, meanings = trie.longest(tokens.keys, at)
            for meaning in meanings:
                if tokens.capitals[at] or not meaning.needs_capital or not tokens.is_cased:
                    found.append((-end, meaning.rank if isinstance(meaning, Name) else PARTIAL - 0.5, meaning))
        if not found:
            return None
        best = min(item[:2] for item in found)
        return -best[0], [item[2] for item in found if item[:2] == best]

    def _read_name(
        self,
        tokens: _Tokens,
        at: int,
        found: tuple[int, Sequence[Name | _Value]],
        index: Trie[Name],
        names: list[str],
        known: set[str],
        last_named: dict[int, int],
        unit: int,
    ) -> tuple[Mention, int] | None:
        """The mention that starts here and where it ends, or None if these words are part of another's name."""
        end, options = found[0], [name for name in found[1] if isinstance(name, Name)]
        start = tokens.spans[at][0]
        following = self._longest(tokens, end, index, []) if end < len(tokens.words) else None
        for name in options:
            for second in following[1] if following else ():
                # A city before its team, or a first name before a surname.
                if following and isinstance(second, Name) and second.kind == name.kind and name.rank != FULL:
                    parts = [
                        NamePart(start, tokens.spans[end - 1][1], name.key),
                        NamePart(tokens.spans[end][0], tokens.spans[following[0] - 1][1], second.key),
                    ]
                    if second.entity is None and second.rank == OTHER:
                        return Mention(unit, name.kind, None), following[0]
                    if second.entity == name.entity:
                        return Mention(unit, name.kind, name.entity, parts), following[0]
        name = max(
            options, key=lambda n: (-1, "") if n.entity is None else (last_named.get(n.entity, -1), names[n.entity])
        )
        if name.entity is None:
            return Mention(unit, name.kind, None), end
        key = name.key
        if name.rank == PARTIAL:
            for side in (at - 1, end):
                if 0 <= side < len(tokens.words) and tokens.capitals[side] and tokens.words[side] not in known:
                    word = tokens.words[side]
                    if fitting := [n for n in options if n.entity is not None and is_variant(word, names[n.entity])]:
                        if tokens.keys[side] in index.root and side < at:
                            continue
                        name, options, key = fitting[0], fitting, self.schema.entities[name.kind]["name"]
                        start, end = min(start, tokens.spans[side][0]), max(end, side + 1)
                    elif not tokens.opens_sentence(side) and not self._is_listed(tokens, side, side < at, index):
                        return None
                    elif side < at and tokens.opens_sentence(side) and name.entity not in last_named:
                        if not self._is_listed(tokens, side, True, index) and not word.endswith(("ly", "ing")):
                            return None
        if end < len(tokens.words) and tokens.words[end] in SUFFIXES and tokens.capitals[end]:
            end += 1
        is_guess = len({option.entity for option in options}) > 1 and name.entity not in last_named
        parts = [NamePart(start, tokens.spans[end - 1][1], key)]
        return Mention(unit, name.kind, name.entity, parts, is_guess=is_guess), end

    def _is_listed(self, tokens: _Tokens, at: int, ends_here: bool, index: Trie[Name]) -> bool:
        """Whether a neighbouring word belongs to a whole name or a value of its own: "for the Heat Wade scored"."""
        for start in range(max(0, at - 2) if ends_here else at, at + 1):
            found = self._longest(tokens, start, index, [self._values])
            if found and found[0] > at and getattr(found[1][0], "rank", FULL) != PARTIAL:
                return True
        return False

    def _resolve_pronouns(self, document: Document) -> None:
        named = {mention.at: mention for mention in document.mentions}
        document.mentions = []
        carried: dict[str, int | None] = {}
        for sentence in document.sentences:
            document.carried.append(carried)
            first: dict[str, int | None] = {}
            linked: dict[str, int | None] = {}
            for at in sentence:
                mention = named.get(at)
                if mention is None and (kinds := self._pronouns.get(document.symbols[at])):
                    # A pronoun takes up the subject: the first of its kind in this sentence, or in an earlier one.
                    topics = carried | linked | first
                    if kind := next((kind for kind in kinds if kind in topics), None):
                        mention = Mention(at, kind, topics[kind], is_pronoun=True)
                if mention:
                    document.mentions.append(mention)
                    first.setdefault(mention.kind, mention.entity)
                    if mention.entity is not None:
                        linked = document.links[mention.entity] | linked
            carried = carried | linked | {kind: entity for kind, entity in first.items() if entity is not None}


def _add_values(trie: Trie[_Value], lexicon: Lexicon) -> Trie[_Value]:
    for key, values in lexicon.items():
        for value in values:
            words = as_digits(split(value))
            if words and (len(words) > 1 or (len(words[0]) > 1 and words[0] not in _BARE_ANSWERS)):
                is_common = len(words) == 1 and words[0] in FUNCTION_WORDS
                if not is_common or value[0].isupper():
                    trie.add(words, _Value(key, canonical(value), is_common))
    return trie


def _tokenize(text: str) -> _Tokens:
    spans = [match.span() for match in TOKEN.finditer(text + " ")]
    words = [fold(text[start:end]) or " " for start, end in spans]
    capitals = [text[start].isupper() for start, _ in spans]
    return _Tokens(words, as_digits(words), spans, capitals, any(capitals))


def _is_strange(tokens: _Tokens, at: int, known: set[str]) -> bool:
    word = tokens.words[at]
    return word not in known and len(word) > 1 and not tokens.opens_sentence(at)


def _split_sentences(document: Document) -> None:
    words, text, start = document.words, document.text, 0
    for at in [at for at, word in enumerate(words[:-1]) if word in _STOPS]:
        following = text[document.starts[at + 1]]
        if words[at + 1] in _STOPS:
            continue
        if words[at] == "." and at and document.ends[at - 1] == document.starts[at]:
            before = words[at - 1]
            is_initial = len(before) == 1 and text[document.starts[at - 1]].isupper()
            if is_initial or before in _ABBREVIATIONS or following in ",;:()":
                continue
            if before.endswith((" jr", " sr")) and not following.isupper():
                continue
        document.sentences.append(range(start, at + 1))
        start = at + 1
    if start < len(words):
        document.sentences.append(range(start, len(words)))
    document.sentence_of = [index for index, sentence in enumerate(document.sentences) for _ in sentence]


def _mark_strangers(document: Document, units: list[int]) -> None:
    runs: list[list[int]] = []
    for at in units:
        if runs and runs[-1][1] == at:
            runs[-1][1] = at + 1
        else:
            runs.append([at, at + 1])
    document.cues += [Cue(at, end, UNKNOWN_NAME) for at, end in runs]
    document.cues += [
        Cue(mention.at, mention.at + 1, UNKNOWN_NAME)
        for mention in document.mentions
        if mention.entity is None and not mention.is_pronoun
    ]
    document.cues.sort()
