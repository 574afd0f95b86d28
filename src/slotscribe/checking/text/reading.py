"""Finds the names, numbers, values and phrases in a text. Of a table it sees the keys, names and links, no more."""

from collections.abc import Sequence

from slotscribe.files.errors import InputError
from slotscribe.tables.phrase_syntax import NAME, NUMBER, VALUE
from slotscribe.tables.schema import Schema, key_words
from slotscribe.tables.table import Entity
from slotscribe.values.calendar_words import WEEKDAYS
from slotscribe.values.spelling import plain

from .document import Document, Figure, Mention
from .names import SUFFIXES, Name, Names, other_names
from .phrasebook import Phrasebook
from .phrases import wordings
from .text_values import Lexicon, Value, date_keys, index_values
from .tokens import (
    FUNCTION_WORDS,
    STOPS,
    Tokens,
    canonical,
    fold,
    may_start_number,
    read_date,
    read_number,
    split,
    tokenize,
)

MAX_TEXT_LENGTH = 1_000_000
_ABBREVIATIONS = frozenset(["mr", "mrs", "ms", "dr", "st", "mt", "vs", "approx", "jr", "sr"])
_CLAUSE_OPENERS = frozenset(split(", ; and but while as whereas"))
_PREPOSITIONS = frozenset(split("for of to against over on from in than behind alongside without past beat versus"))


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"a text has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}")


class Reader:
    """`lexicon` lists the text values that each key takes anywhere in a corpus."""

    def __init__(self, schema: Schema, lexicon: Lexicon | None = None) -> None:
        self.schema = schema
        self._phrasebook = Phrasebook(schema)
        weekdays = {key: WEEKDAYS for key, rule in schema.derived.items() if "weekday" in rule}
        self._values = index_values({**(lexicon or {}), **weekdays})
        for key, synonyms in schema.values.items():
            for value, phrases in synonyms.items():
                for words in (words for phrase in phrases for words in wordings(phrase, schema.rules, ())):
                    self._values.add(tokenize(" ".join(words)).keys, Value(key, canonical(value), False))
        self._date_keys = date_keys(lexicon or {})
        self._others = other_names(schema)
        self._pronouns: dict[str, list[str]] = {}
        for kind, spec in schema.entities.items():
            for pronoun in spec.get("pronouns", ()):
                self._pronouns.setdefault(fold(pronoun), []).append(kind)
        self._person = next((kind for kind, spec in schema.entities.items() if spec.get("partial_names")), None)
        self._known = {word for words in schema.words.values() for phrase in words for word in split(phrase)}
        self._known |= FUNCTION_WORDS | set(SUFFIXES) | self._phrasebook.vocabulary

    def index(self, entities: Sequence[Entity], more_values: Lexicon | None = None) -> Names:
        """What `read` needs of a table; one index serves all of its texts."""
        known = self._known | {word for key in set().union(*entities) for word in key_words(key)}
        values = [self._values, index_values(more_values)] if more_values else [self._values]
        dated = [*self._date_keys, *date_keys(more_values or {})]
        return Names(self.schema, entities, self._others, values, known, dated)

    def read(self, text: str, names: Names) -> Document:
        check_length(text)
        document = Document(text, names.kinds, names.full, names.links, names.members)
        self._read_units(document, tokenize(text), names.for_new_text())
        _split_sentences(document)
        self._resolve_pronouns(document)
        self._phrasebook.apply(document)
        _note_muddles(document, self._phrasebook.epithets)
        return document

    def _read_units(self, document: Document, tokens: Tokens, names: Names) -> None:
        words, keys, spans, capitals, _ = tokens
        openers, dated = names.openers, names.date_keys
        units, symbols, starts, ends = document.words, document.symbols, document.starts, document.ends
        at = 0
        while at < len(words):
            word = symbol = words[at]
            end, unit = at + 1, len(units)
            stop, found = names.longest(tokens, at) if keys[at] in openers else (at, [])
            if dated and (date := read_date(words, at)) and date[1] > stop:
                end, symbol = date[1], VALUE
                document.figures.append(Figure(unit, date[0], dict.fromkeys(dated, date[0])))
            elif found and isinstance(found[0], Value):
                end, symbol = stop, VALUE
                options = {value.key: value.value for value in found if isinstance(value, Value)}
                document.figures.append(Figure(unit, " ".join(keys[at:end]), options))
            elif (found or capitals[at]) and (
                named := names.read(tokens, at, stop, [name for name in found if isinstance(name, Name)], unit)
            ):
                mention, end = named
                symbol = f"{{{mention.kind}}}"
                document.mentions.append(mention)
            elif may_start_number(word) and (parsed := read_number(words, at)):
                end, symbol = parsed[1], NUMBER
                document.figures.append(Figure(unit, plain(parsed[0])))
            elif capitals[at] and (stop := names.stranger(tokens, at)) > at:
                end, symbol = stop, NAME
                if self._person and end - at > 1 and (tokens.opens_sentence(at) or words[at - 1] in _CLAUSE_OPENERS):
                    # As the subject, it takes the pronouns that follow away from the entities of the table.
                    document.mentions.append(Mention(unit, self._person, None))
                    symbol = f"{{{self._person}}}"
                else:
                    document.figures.append(Figure(unit, " ".join(words[at:end]), is_unknown_name=True))
            units.append(word if end == at + 1 else " ".join(words[at:end]))
            symbols.append(symbol)
            starts.append(spans[at][0])
            ends.append(spans[end - 1][1])
            at = end

    def _resolve_pronouns(self, document: Document) -> None:
        named = {mention.at: mention for mention in document.mentions}
        marked = sorted([*named, *(at for at, word in enumerate(document.symbols) if word in self._pronouns)])
        document.mentions = []
        carried: dict[str, int | None] = {}
        by_sentence: dict[int, list[int]] = {}
        for at in marked:
            by_sentence.setdefault(document.sentence_of[at], []).append(at)
        for sentence in range(len(document.sentences)):
            document.carried.append(carried)
            first: dict[str, int | None] = {}
            latest: dict[str, int | None] = {}
            linked: dict[str, int | None] = {}
            for at in by_sentence.get(sentence, ()):
                if not (mention := named.get(at)):
                    # A pronoun takes up the subject: the latest of this sentence, or the first of an earlier one.
                    topics = carried | linked | first | latest
                    if not (kind := next((k for k in self._pronouns[document.symbols[at]] if k in topics), None)):
                        continue
                    mention = Mention(at, kind, topics[kind], is_pronoun=True)
                mention.is_object = _is_object(document.words, at)
                document.mentions.append(mention)
                if mention.entity is not None or mention.kind == self._person:
                    first.setdefault(mention.kind, mention.entity)
                    if not mention.is_object:
                        latest[mention.kind] = mention.entity
                if mention.entity is not None:
                    linked = {**document.links[mention.entity], **linked}
            carried = carried | linked | first


def _is_object(words: list[str], at: int) -> bool:
    before = words[max(0, at - 2) : at]
    previous = before[0] if before[-1:] == ["the"] else "".join(before[-1:])
    is_governed = previous in _PREPOSITIONS or previous.endswith(("ed", "ing"))
    return is_governed and "who" not in words[at + 1 : at + 3]


def _is_verb(word: str) -> bool:
    return word == "beat" or word.endswith(("ed", "ing"))


def _note_muddles(document: Document, epithets: set[str]) -> None:
    """In "Oak topped Oak" one name is wrong, and nothing says which."""
    skipped = {"the", *(word for word in epithets if not _is_verb(word))}
    for target in document.mentions:
        if target.is_pronoun or len(document.members.get(target.kind, [])) != 2 or target.entity is None:
            continue
        before = [word for word in document.words[max(0, target.at - 3) : target.at] if word not in skipped]
        if before and _is_verb(before[-1]) and target.at not in document.topics:
            subjects = [
                m for m in document.around(target.at)[0] if not m.is_object and document.words[m.at + 1] != "'s"
            ]
            if subjects and subjects[0].entity == target.entity and not subjects[0].is_pronoun:
                document.muddled[document.sentence_of[target.at]] = target.at


def _split_sentences(document: Document) -> None:
    words, text, start = document.words, document.text, 0
    for at in [at for at, word in enumerate(words[:-1]) if word in STOPS]:
        following = text[document.starts[at + 1]]
        if words[at + 1] in STOPS:
            continue
        if words[at] == "." and at and document.ends[at - 1] == document.starts[at]:
            is_initial = len(words[at - 1]) == 1 and text[document.starts[at - 1]].isupper()
            ends_name = words[at - 1].endswith((" jr", " sr")) and not following.isupper()
            if is_initial or ends_name or words[at - 1] in _ABBREVIATIONS or following in ",;:()":
                continue
        document.sentences.append(range(start, at + 1))
        start = at + 1
    if start < len(words):
        document.sentences.append(range(start, len(words)))
    document.sentence_of = [index for index, sentence in enumerate(document.sentences) for _ in sentence]
