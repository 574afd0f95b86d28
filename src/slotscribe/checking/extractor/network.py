"""The extractor's network, written once for NumPy (to run) and torch (to train).

A bidirectional GRU reads a sentence in which names and numbers are placeholders. At each figure it picks a key, or
none, and scores the entities that the sentence could be about.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

WIDTH = 64
HIDDEN = 64
HEAD = 96
HINT_OFFSETS = (-3, -2, -1, 1, 2)

Array = Any


class Batch(NamedTuple):
    """Sentences of one length. Places index the flattened (position, sentence) grid."""

    tokens: Array  # (position, sentence, feature)
    figure_places: Array
    figure_hints: Array  # (figure, offset): the row of `key_words` for each nearby word
    anchor_places: Array
    anchor_features: Array  # (candidate, feature)
    pair_figures: Array
    pair_candidates: Array
    pair_features: Array  # (pair, feature)


def shapes(vocabulary: int, keys: int) -> dict[str, tuple[int, ...]]:
    """The learned weights. Key 0 is "none"."""
    return {
        "embedding": (vocabulary, WIDTH),
        "input": (2, 1, WIDTH, 3 * HIDDEN),
        "input_bias": (2, 1, 1, 3 * HIDDEN),
        "recurrent": (2, HIDDEN, 3 * HIDDEN),
        "key_hidden": (2 * HIDDEN, HEAD),
        "key_output": (HEAD, keys),
        "key_bias": (keys,),
        "hint_gain": (len(HINT_OFFSETS), 1),
        "figure": (2 * HIDDEN, WIDTH),
        "anchor": (2 * HIDDEN, WIDTH),
        "pair_hidden": (WIDTH, WIDTH),
        "pair_output": (WIDTH,),
    }


def forward(
    xp: Any, weights: Mapping[str, Array], batch: Batch, drop: Callable[[Array], Array] = lambda array: array
) -> tuple[Array, Array]:
    """The key logits of each figure and the score of each pair. `xp` is the numpy or the torch module."""
    embedding = weights["embedding"]
    inputs = drop(embedding[batch.tokens].sum(2))
    projected = xp.stack([inputs, xp.flip(inputs, (0,))]) @ weights["input"] + weights["input_bias"]
    state, states = xp.zeros_like(projected[:, 0, :, :HIDDEN]), []
    for step in projected.swapaxes(0, 1):
        recurrent = state @ weights["recurrent"]
        gates = 0.5 + 0.5 * xp.tanh(step[..., HIDDEN:] + recurrent[..., HIDDEN:])
        fresh = xp.tanh(step[..., :HIDDEN] + gates[..., :HIDDEN] * recurrent[..., :HIDDEN])
        state = fresh + gates[..., HIDDEN:] * (state - fresh)
        states.append(state)
    ahead, back = xp.stack(states, 1)
    context = xp.concatenate([ahead, xp.flip(back, (0,))], -1).reshape(-1, 2 * HIDDEN)
    figures, anchors = drop(context[batch.figure_places]), drop(context[batch.anchor_places])
    logits = (figures @ weights["key_hidden"]).clip(min=0) @ weights["key_output"] + weights["key_bias"]
    logits = logits + (weights["key_words"][batch.figure_hints] * weights["hint_gain"]).sum(1)
    candidates = anchors @ weights["anchor"] + embedding[batch.anchor_features].sum(1)
    pairs = (figures @ weights["figure"])[batch.pair_figures] + candidates[batch.pair_candidates]
    pairs = (pairs + embedding[batch.pair_features].sum(1)).clip(min=0)
    scores = (pairs @ weights["pair_hidden"]).clip(min=0) @ weights["pair_output"]
    # Bounded, so that exp() needs no shifting.
    return logits, 15 * xp.tanh(scores / 15)
