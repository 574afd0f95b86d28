"""How the paper prepares real data: nested subsets, and a fresh draw of n rows each epoch."""

from collections.abc import Sequence

import numpy as np

from slotscribe.files.errors import InputError


def subset[Row](rows: Sequence[Row], size: int, seed: int = 0) -> list[Row]:
    """Draw `size` rows. With one seed, each subset holds every smaller one."""
    if not 0 < size <= len(rows):
        raise InputError(f"a subset must have between 1 and {len(rows):,} utterances, not {size}")
    return [rows[index] for index in np.random.default_rng(seed % 2**64).permutation(len(rows))[:size].tolist()]


def resample[Row](rows: Sequence[Row], n: int, seed: int = 0, epoch: int = 0) -> list[Row]:
    """Return `n` rows in random order, each as often as any other or once more; each epoch is a new draw."""
    if not len(rows):
        raise InputError("there are no utterances to draw from")
    random = np.random.default_rng([seed % 2**64, epoch])
    return [rows[index] for index in random.permutation(np.resize(random.permutation(len(rows)), n)).tolist()]
