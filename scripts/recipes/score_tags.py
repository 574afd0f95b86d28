"""Predicted slots against gold ones, however each side split its words."""

from itertools import accumulate, zip_longest
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.metrics.conlleval import TagScores, conll_scores
from slotscribe.slots.tags import chunks, mention_tags
from slotscribe.slots.utterance import Utterance
from slotscribe.sources.location import source_name
from slotscribe.sources.utterances import stream_utterances


def score_tags(gold: Any, predicted: Any) -> TagScores:
    """A mention is right if its label and its characters are. The texts may differ in white space alone."""
    references, predictions = [], []
    for row, (expected, found) in enumerate(zip_longest(stream_utterances(gold), stream_utterances(predicted)), 1):
        if expected is None or found is None:
            short, long = (gold, predicted) if expected is None else (predicted, gold)
            raise InputError(f"ends after {row - 1:,} utterances, and {source_name(long)} has more", source_name(short))
        if expected.tokens == found.tokens:
            references.append(expected.ner_tags)
            predictions.append(found.ner_tags)
        elif "".join(expected.text.split()) == "".join(found.text.split()):
            gold_tags, predicted_tags = _on_shared_tokens(expected, found)
            references.append(gold_tags)
            predictions.append(predicted_tags)
        else:
            cause = f"utterance {row} is {found.text[:80]!r}, but in {source_name(gold)} it is {expected.text[:80]!r}"
            raise InputError(f"{cause}; both must hold the same texts in the same order", source_name(predicted))
    if not references:
        raise InputError("there are no utterances to score", source_name(gold))
    return conll_scores(predictions, references)


def _on_shared_tokens(gold: Utterance, predicted: Utterance) -> list[list[str]]:
    """Return both rows' tags on the gold tokens, cut wherever a predicted mention starts or ends inside one."""
    sides = []
    for row in (gold, predicted):
        edges = [0, *accumulate(len("".join(token.split())) for token in row.tokens)]
        sides.append((edges, [(edges[first], edges[after], label) for first, after, label in chunks(row.ner_tags)]))
    cuts = sorted({*sides[0][0], *(edge for mention in sides[1][1] for edge in mention[:2])})
    place = {cut: index for index, cut in enumerate(cuts)}
    tags = [["O"] * (len(cuts) - 1) for _ in sides]
    for side, (_, mentions) in zip(tags, sides, strict=True):
        for start, end, label in mentions:
            side[place[start] : place[end]] = mention_tags(label, place[end] - place[start])
    return tags
