"""Synonyms that a file declares apart from its utterances, as Rasa's and Snips's do."""

from collections.abc import Mapping, Sequence

from ..grammar.grammar import Mention
from ..utterance import Utterance


def add_values(utterance: Utterance, values: Mapping[str, Mapping[str, str]]) -> Utterance:
    """Give each span the value behind its spelling. `values` is keyed by label, then by lower-cased spelling."""
    for index, span in enumerate(utterance.spans):
        mention = utterance.text[span.start : span.end]
        value = values.get(span.label, {}).get(mention.casefold())
        if span.value is None and value not in (None, mention):
            utterance.spans[index] = span._replace(value=value)
    return utterance


def values_by_spelling(mentions: Sequence[Mention]) -> dict[str, str]:
    return {mention.text.casefold(): mention.value for mention in reversed(mentions) if mention.value is not None}
