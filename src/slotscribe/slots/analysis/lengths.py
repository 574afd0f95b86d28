"""How long mentions are in the data, and under each way of generating from it (the paper's Figure 5)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ..grammar.distributions import AUGMENTED, CONDITIONS, DISTRIBUTIONS
from ..grammar.grammar import Mention
from ..tags import chunks
from ..utterance import Utterance

GENERATED_ROWS = 20_000
ZIPF = "length_zipf"

type Shares = dict[int, float]


def shares(weighted: Iterable[tuple[int, float]]) -> Shares:
    totals: dict[int, float] = {}
    for number, weight in weighted:
        totals[number] = totals.get(number, 0) + weight
    total = sum(totals.values())
    return {number: weight / total for number, weight in sorted(totals.items())}


def mean(lengths: Shares) -> float:
    return sum(length * share for length, share in lengths.items())


def distance(first: Shares, second: Shares) -> float:
    """The share of mentions that would need another length for the two to agree."""
    return sum(abs(first.get(length, 0) - second.get(length, 0)) for length in first | second) / 2


def without_frequencies(mentions: Sequence[Mention]) -> list[Mention]:
    """`length_zipf` stands in for frequencies, so a comparison with them must not let it see them."""
    return [mention._replace(weight=1) for mention in mentions]


def frame(row: Utterance) -> tuple[str, ...]:
    """The utterance's template: its tokens, with each mention's tag in the mention's place."""
    return tuple(
        token if tag == "O" else f" {tag}" for token, tag in zip(row.tokens, row.ner_tags, strict=True) if tag[0] != "I"
    )


def observed_lengths(rows: Sequence[Utterance]) -> dict[str, Counter[int]]:
    counts: dict[str, Counter[int]] = {}
    for row in rows:
        for first, after, label in chunks(row.ner_tags):
            counts.setdefault(label, Counter())[after - first] += 1
    return dict(sorted(counts.items()))


def drawn_lengths(mentions: Sequence[Mention], distribution: str) -> Shares:
    weights = DISTRIBUTIONS[distribution].mention_weights(
        without_frequencies(mentions) if distribution == ZIPF else mentions
    )
    return shares(zip((len(mention.tokens) for mention in mentions), weights, strict=True))


def lengths_by_condition(rows: Sequence[Utterance], lists: Mapping[str, Sequence[Mention]]) -> dict[str, Shares]:
    """The expected shares, worked out from the counts and so free of sampling noise."""
    observed = observed_lengths(rows)
    real = [pair for counts in observed.values() for pair in counts.items()]
    one_of_each = list({frame(row): row for row in rows}.values())
    lengths = {}
    for condition in (*CONDITIONS, ZIPF):
        name = condition.removeprefix(AUGMENTED)
        weighted: list[tuple[int, float]] = [] if condition in DISTRIBUTIONS else [*real]
        if name in DISTRIBUTIONS:
            templates = rows if DISTRIBUTIONS[name].weighs_templates else one_of_each
            for label, count in Counter(span.label for row in templates for span in row.spans).items():
                # A long range of numbers has no list.
                drawn = drawn_lengths(lists[label], name) if lists.get(label) else shares(observed[label].items())
                slots = count / len(templates) * GENERATED_ROWS
                weighted += [(length, slots * share) for length, share in drawn.items()]
        lengths[condition] = shares(weighted)
    return lengths
