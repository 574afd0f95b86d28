"""Templates and mention lists from labelled utterances, with their counts as weights."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from ..tags import chunks
from ..utterance import Utterance, token_offsets
from ..words import split_words
from .grammar import Grammar, Mention, Template, sum_mentions, sum_templates
from .syntax import TOKEN_BREAK, Slot, escape, slot_text

_Piece = tuple[str, tuple[str, ...]]


def extract_grammar(utterances: Iterable[Utterance]) -> Grammar:
    frames: Counter[tuple[str | None, tuple[_Piece, ...], tuple[str, ...]]] = Counter()
    mentions: dict[str, Counter[tuple[_Piece, str | None]]] = {}
    for utterance in utterances:
        if not utterance.tokens:
            continue
        pieces = tuple(_pieces(utterance))
        frames[utterance.intent, pieces[::2], tuple(span.label for span in utterance.spans)] += 1
        for span, piece in zip(utterance.spans, pieces[1::2], strict=True):
            mentions.setdefault(span.label, Counter())[piece, span.value] += 1
    literals = {piece for _, pieces, _ in frames for piece in pieces}
    pretokenized = any(tuple(split_words(text)) != tokens for text, tokens in literals)
    written = {piece: _with_token_breaks(*piece) if pretokenized else escape(piece[0]) for piece in literals}
    templates = []
    for (intent, pieces, labels), count in frames.most_common():
        slots = [*map(slot_text, labels), ""]
        text = "".join(written[piece] + slot for piece, slot in zip(pieces, slots, strict=True)).strip()
        templates.append(Template(text, intent, count, distinct=False, pretokenized=pretokenized))
    return Grammar(
        sum_templates(templates),
        lists={
            label: sum_mentions(Mention(*piece, count, value) for (piece, value), count in counts.most_common())
            for label, counts in sorted(mentions.items())
        },
    )


def _pieces(utterance: Utterance) -> list[_Piece]:
    """Return the text and tokens before the first mention, of that mention, up to the next, and so on."""
    characters = [0, *(edge for span in utterance.spans for edge in span[:2]), None]
    tokens = [0, *(edge for chunk in chunks(utterance.ner_tags) for edge in chunk[:2]), None]
    return [
        (utterance.text[slice(*text)], tuple(utterance.tokens[slice(*words)]))
        for text, words in zip(pairwise(characters), pairwise(tokens), strict=True)
    ]


def _with_token_breaks(text: str, tokens: tuple[str, ...]) -> str:
    if tuple(text.split()) == tokens:
        return escape(text)
    touching = [end for (_, end), (start, _) in pairwise(token_offsets(text, tokens) or []) if start == end]
    return TOKEN_BREAK.join(escape(text[start:end]) for start, end in pairwise([0, *touching, len(text)]))


def with_extracted(grammar: Grammar, utterances: Iterable[Utterance]) -> Grammar:
    """Return the grammar with the templates and mentions of the utterances added.

    The label `origin` also gets the list `city` if the grammar says `{city:origin}`, and so does `city:origin`.
    """
    extracted = extract_grammar(utterances)
    if extracted.lists:
        roles = [Slot(label.partition(":")[0], label) for label in extracted.lists]
        for slot in dict.fromkeys(grammar.slots() + roles):
            values = grammar.lists.get(slot.name)
            if slot.label in extracted.lists and slot.label != slot.name and isinstance(values, list):
                extracted += Grammar(lists={slot.label: values})
    return extracted + grammar
