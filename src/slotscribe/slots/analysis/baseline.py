"""A tagger that only looks mentions up. Its F1 is what knowing the lists is worth before any context is read."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..tags import chunks
from ..utterance import Utterance

_LONGEST = 20

_Key = tuple[str, ...]


def lookup_f1(train: Sequence[Utterance], test: Sequence[Utterance]) -> float:
    """Each training mention gets its most frequent label, or none if it is more often not a mention."""
    known: set[_Key] = set()
    for row in train:
        words = _words(row)
        known.update(words[first:after] for first, after, _ in chunks(row.ner_tags))
    votes: dict[_Key, Counter[str]] = {}
    for row in train:
        gold = {(first, after): label for first, after, label in chunks(row.ner_tags)}
        for first, after, key in _matches(row, known):
            votes.setdefault(key, Counter())[gold.get((first, after), "")] += 1
    labels = {key: label for key, counts in votes.items() if (label := counts.most_common(1)[0][0])}
    known = set(labels)
    correct = total = 0
    for row in test:
        found = {(first, after, labels[key]) for first, after, key in _matches(row, known)}
        correct += len(found.intersection(chunks(row.ner_tags)))
        total += len(found) + len(row.spans)
    return 2 * correct / max(total, 1)


def _words(row: Utterance) -> _Key:
    return tuple(map(str.casefold, row.tokens))


def _matches(row: Utterance, known: set[_Key]) -> Iterator[tuple[int, int, _Key]]:
    """The longest matches, from left to right."""
    words, first = _words(row), 0
    while first < len(words):
        for after in range(min(first + _LONGEST, len(words)), first, -1):
            if words[first:after] in known:
                yield first, after, words[first:after]
                break
        first = after
