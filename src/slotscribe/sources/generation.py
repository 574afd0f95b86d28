"""Labelled utterances from any mix of grammars and labelled sentences."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any

from slotscribe.slots.grammar.automaton import Automaton
from slotscribe.slots.grammar.distributions import AUGMENTED, DEFAULT_DISTRIBUTION
from slotscribe.slots.grammar.generated import Generated, explain_unfilled
from slotscribe.slots.grammar.held_out import rows_within, split_grammar

from .grammars import read_sources


def generate(
    *sources: Any,
    n: int = 20_000,
    distribution: str = DEFAULT_DISTRIBUTION,
    augment: bool = False,
    seed: int = 0,
    lists: Mapping[str, Any] | None = None,
) -> Generated:
    """Fill the templates of all `sources` `n` times; with `augment`, add each labelled utterance once.

    `lists` adds values by list name: strings, or a file as `catalog.csv:name`. Nothing is sampled until it is read.
    """
    read = read_sources(*sources, lists=lists)
    real = read.real_rows() if augment or distribution.startswith(AUGMENTED) else []
    return Generated(read.combined(), n, distribution, seed, real, inputs=read.files)


def generate_splits(
    *sources: Any,
    n: int = 20_000,
    dev: float = 0.1,
    test: float = 0.1,
    distribution: str = DEFAULT_DISTRIBUTION,
    augment: bool = False,
    seed: int = 0,
    lists: Mapping[str, Any] | None = None,
) -> dict[str, Generated]:
    """Share `n` rows among splits that have no template and no mention in common.

    With `augment`, train also gets the labelled utterances that hold nothing of the other splits.
    """
    read = read_sources(*sources, lists=lists)
    whole = read.combined()
    explain_unfilled(Automaton(whole))
    grammars = split_grammar(whole, dev, test, seed)
    real = rows_within(grammars["train"], read.real_rows()) if augment or distribution.startswith(AUGMENTED) else []
    sizes = {"dev": int(n * dev + 1e-9), "test": int(n * test + 1e-9)}
    sizes["train"] = n - sum(sizes.values())
    splits = {
        part: Generated(grammar, sizes[part], distribution, seed, real if part == "train" else (), read.files)
        for part, grammar in grammars.items()
    }
    layout = reduce(or_, (split.layout for split in splits.values()))
    for split in splits.values():
        split.layout = layout  # One numbering of the tags.
    return splits
