"""The measurements of one corpus."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

from ..grammar.extraction import with_extracted
from ..grammar.generated import Generated
from ..labelled_corpus import LabelledCorpus, set_aside, wording
from ..tags import chunks
from ..utterance import Utterance
from .baseline import lookup_f1
from .lengths import (
    GENERATED_ROWS,
    ZIPF,
    Shares,
    distance,
    drawn_lengths,
    frame,
    lengths_by_condition,
    mean,
    observed_lengths,
    shares,
)


@dataclass(frozen=True)
class LabelProfile:
    mentions: int
    distinct: int
    mean_length: float
    uniform_mean_length: float
    uniform_skew: float
    """The share of mentions whose length uniform sampling changes."""
    length_zipf_skew: float


@dataclass(frozen=True)
class Overlap:
    """The share of the test set that the training set also has. Repeats count, and case does not."""

    utterances: float
    templates: float
    mentions: float
    tokens: float
    unseen_labels: list[str]

    @classmethod
    def of(cls, train: Sequence[Utterance], test: Sequence[Utterance]) -> Self:
        def parts(rows: Sequence[Utterance]) -> tuple[Iterable[Hashable], ...]:
            frames = (" ".join(frame(row)).casefold() for row in rows)
            return map(wording, rows), frames, _mentions(rows), (t.casefold() for row in rows for t in row.tokens)

        found = []
        for known, wanted in zip(map(set, parts(train)), parts(test), strict=True):
            found.append(fmean(each in known for each in wanted))
        trained, tested = ({span.label for row in rows for span in row.spans} for rows in (train, test))
        return cls(found[0], found[1], found[2], found[3], sorted(tested - trained))


@dataclass(frozen=True)
class Difficulty:
    """The three criteria of the paper's section 8.3, each from 0 (easy) to 1."""

    lookup_error: float
    """One minus the F1 of looking mentions up. It stands in for the score of a trained tagger."""
    long_mentions: float
    ambiguous_tokens: float
    """Those with another label than the one that their word most often has, `O` included."""

    @property
    def score(self) -> float:
        return fmean((self.lookup_error, self.long_mentions, self.ambiguous_tokens))


@dataclass(frozen=True)
class Profile:
    name: str
    generated: bool
    """Whether the source has written templates, so that the figures describe a sample of what they generate."""
    tokens: int
    vocabulary: int
    utterances: dict[str, int]
    concepts: int
    templates: int
    mention_lengths: dict[str, Shares]
    ambiguity: Shares
    """The share of the vocabulary that is part of no concept, of one, of two and so on."""
    labels: dict[str, LabelProfile]
    overlap: Overlap | None
    new_mentions: float
    """The share of the test set's mentions that the training set lacks, or an estimate if there is no test set."""
    difficulty: Difficulty

    @classmethod
    def of(cls, corpus: LabelledCorpus) -> Self:
        grammar = with_extracted(corpus.grammar, corpus.train)
        generated = bool(corpus.grammar.templates)
        rows = list(Generated(grammar, GENERATED_ROWS, real=corpus.train)) if generated else corpus.train
        lists, uses = grammar.mentions(), _uses(rows)
        labels = {}
        for label, counts in observed_lengths(rows).items():
            real, listed = shares(counts.items()), lists.get(label, [])
            uniform, zipf = (drawn_lengths(listed, name) if listed else real for name in ("uniform", ZIPF))
            skews = distance(real, uniform), distance(real, zipf)
            labels[label] = LabelProfile(counts.total(), len(listed), mean(real), mean(uniform), *skews)
        lengths = lengths_by_condition(rows, lists)
        overlap = Overlap.of(rows, corpus.test) if corpus.test else None
        return cls(
            name=corpus.name,
            generated=generated,
            tokens=sum(len(row.tokens) for row in rows),
            vocabulary=len(uses),
            utterances={"train": len(rows), "dev": len(corpus.dev), "test": len(corpus.test)},
            concepts=len(labels),
            templates=len(set(map(frame, rows))),
            mention_lengths=lengths,
            ambiguity=shares((len(counts.keys() - {""}), 1) for counts in uses.values()),
            labels=labels,
            overlap=overlap,
            new_mentions=1 - overlap.mentions if overlap else _share_seen_once(rows),
            difficulty=Difficulty(
                1 - (lookup_f1(rows, corpus.test) if corpus.test else lookup_f1(*set_aside(rows, len(rows) // 5))),
                sum(share for length, share in lengths["original"].items() if length > 1),
                _share_of_minority_uses(uses.values()),
            ),
        )


def _mentions(rows: Sequence[Utterance]) -> Iterable[tuple[str, str]]:
    for row in rows:
        yield from (
            (label, "".join(row.tokens[first:after]).casefold()) for first, after, label in chunks(row.ner_tags)
        )


def _uses(rows: Sequence[Utterance]) -> dict[str, Counter[str]]:
    """How often each token has each label, with "" for none."""
    uses: dict[str, Counter[str]] = {}
    pairs = Counter(pair for row in rows for pair in zip(row.tokens, row.ner_tags, strict=True))
    for (token, tag), count in pairs.items():
        uses.setdefault(token, Counter())[tag[2:]] += count
    return uses


def _share_seen_once(rows: Sequence[Utterance]) -> float:
    """Good and Turing's estimate of the chance that the next mention is a new one."""
    counts = Counter(_mentions(rows))
    return sum(count == 1 for count in counts.values()) / max(counts.total(), 1)


def _share_of_minority_uses(uses: Iterable[Counter[str]]) -> float:
    inside = minority = 0
    for counts in uses:
        usual, labelled = max(counts, key=lambda label: (counts[label], label)), counts.total() - counts[""]
        inside += labelled
        minority += labelled - (counts[usual] if usual else 0)
    return minority / max(inside, 1)
