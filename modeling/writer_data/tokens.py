"""The copy tokens of a typed writer, and what its supported sentences allow it to say."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from slotscribe.checking.text.tokens import is_date
from slotscribe.values.cells import bare_number, read_cell
from slotscribe.values.value import Quantity

from ..writer.forms import forms
from ..writer.layout import END, STOP, SUPPORTED, UNK, UNSUPPORTED, Trait, Use, pack
from ..writer.vocabulary import Copy, Vocabulary
from .support import Labelled, Step

_LARGE = 100_000  # supported tokens


def choose_copies(steps: Iterable[Step], floor: int) -> list[Copy]:
    """The tokens that occur `floor` times. A rarer spelling counts for the plain copy, if its key has one."""
    counts = Counter(_token(step) for step in steps if step.cell)
    literal = {copy.key for copy in counts if not copy.spelling}
    numeric = {copy.key for copy in counts if bare_number(copy.value) is not None}
    for copy, count in list(counts.items()):
        if copy.spelling and count < floor and copy.key in literal | numeric:
            counts[copy._replace(value="", spelling="")] += count
    return sorted(copy for copy, count in counts.items() if count >= floor)


def typed_labels(sentences: Iterable[Labelled], vocabulary: Vocabulary) -> list[int]:
    labels = []
    for steps, is_supported, _ in sentences:
        ids = [_label(step, vocabulary) for step in steps]
        labels += [SUPPORTED if is_supported and UNK not in ids else UNSUPPORTED, *ids, STOP]
    return [*labels, END]


def faithful_language(vocabulary: Vocabulary, rows: Sequence[dict[str, Any]]) -> tuple[np.ndarray, np.ndarray]:
    """The model's `token_traits`, and its `phrases`: the runs of tokens that supported sentences hold."""
    traits = np.zeros((len(vocabulary), len(Trait)), np.int32)
    traits[:, Trait.CLASS] = np.arange(len(vocabulary))
    nesting = [sum(map(word.count, "([{")) - sum(map(word.count, ")]}")) for word in vocabulary.words]
    traits[: len(nesting), Trait.NESTING] = nesting
    classes: dict[tuple[Any, ...], int] = {}
    for token, copy in enumerate(vocabulary.copies, len(vocabulary.words)):
        # "one" takes another noun than "seven" does, and "a pair of" fits other places.
        is_plain = not copy.spelling or (bare_number(copy.value) not in (None, 1) and " " not in copy.spelling)
        kind = classes.setdefault((*copy[:3], copy.form) if is_plain else copy, token)
        match = vocabulary.match(copy.key, copy.value) if copy.spelling else 0
        traits[token, : Trait.SUPPORTED] = vocabulary.key_ids[copy.key], match, copy.role, kind
    tokens = np.concatenate([row["labels"] for row in rows]) % len(vocabulary)
    openings = np.where(np.isin(tokens, (SUPPORTED, UNSUPPORTED, END)), np.arange(len(tokens)), 0)
    opening = np.maximum.accumulate(openings)
    is_supported = tokens[opening] == SUPPORTED
    traits[[*np.unique(tokens[is_supported]), END], Trait.SUPPORTED] = 1
    ends = np.flatnonzero(is_supported & (tokens != SUPPORTED))
    # A large corpus can afford longer phrases, and one that it holds once may be a slip of the alignment.
    length, floor = (4, 2) if len(ends) > _LARGE else (3, 1)
    windows = np.maximum(ends[:, None] + np.arange(1 - length, 1), opening[ends, None])
    phrases, counts = np.unique(traits[tokens[windows], Trait.CLASS], axis=0, return_counts=True)
    return traits, phrases[counts >= floor]


def _token(step: Step) -> Copy:
    copy = Copy(step.piece.key, int(step.role), step.piece.spaced)
    text = step.piece.text
    if not step.cell or step.cell.use != Use.FACT or text == step.value:
        return copy
    form = next((name for name, spelling in forms(step.value).items() if spelling == text), None)
    if form is not None:
        return copy._replace(form=form)
    # A token for "1.2 million" would serve that one amount, and leave the model no way to state another.
    is_amount = isinstance(read_cell(step.value), Quantity) or is_date(step.value)
    return copy if is_amount and any(map(str.isdigit, text)) else copy._replace(value=step.value, spelling=text)


def _label(step: Step, vocabulary: Vocabulary) -> int:
    ids = vocabulary.token_ids
    if step.cell is None:
        return ids.get(step.piece.word, UNK)
    copy = _token(step)
    token = ids.get(copy) or ids.get(copy._replace(value="", spelling=""))
    return UNK if token is None else pack(token, step.cell.entity, step.cell.record, len(vocabulary))
