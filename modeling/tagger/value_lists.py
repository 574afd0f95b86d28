"""Finding the entries of value lists in sentences, all positions at once."""

import numpy as np
from numpy.typing import NDArray

LIST_COLUMNS = 6
_LABELS_PER_ENTRY = LIST_COLUMNS // 2
_ROLES = _ALONE, _FIRST, _INSIDE, _LAST = range(4)


class ValueLists:
    """`lists` maps a label to its entries, each as normalised words joined by spaces, and those to canonical values."""

    def __init__(self, lists: dict[str, dict[str, str | None]], first_feature: int) -> None:
        self.symbols: dict[str, int] = {}
        self.feature_count = len(lists) * len(_ROLES)
        edges: dict[int, int] = {}
        features: dict[int, list[int]] = {}
        for number, entries in enumerate(lists.values()):
            for entry in entries:
                node = 0
                for word in entry.split(" "):
                    symbol = self.symbols.setdefault(word, len(self.symbols) + 1)
                    node = edges.setdefault(node << 32 | symbol, len(edges) + 1)
                features.setdefault(node, []).append(first_feature + number * len(_ROLES))
        # A trie, as sorted (node, symbol) keys with a sentinel at the end.
        keys = sorted(edges)
        self._keys = np.array([*keys, np.iinfo(np.int64).max], dtype=np.int64)
        self._targets = np.array([edges[key] for key in keys], dtype=np.int64)
        self._features = np.zeros((len(edges) + 1, _LABELS_PER_ENTRY), dtype=np.int32)
        for node, found in features.items():
            self._features[node, : len(found)] = found[:_LABELS_PER_ENTRY]

    def features(self, symbols: NDArray, ends: NDArray, hidden: NDArray | None = None) -> NDArray:
        """For each word, the labels that list it alone and those of the longest entry around it.

        `symbols` holds the words of all sentences, and `ends` where each sentence stops. Training hides the entry of
        `hidden[i]` words that starts at word i, to teach the model that lists are incomplete.
        """
        found = np.zeros((len(symbols), LIST_COLUMNS), dtype=np.int32)
        goes_on = np.ones(len(symbols) + 1, dtype=bool)
        goes_on[ends] = False
        starts = symbols.nonzero()[0]
        nodes, length = np.zeros(len(starts), dtype=np.int64), 0
        while len(starts):
            keys = nodes << 32 | symbols[starts + length]
            places = self._keys.searchsorted(keys)
            alive = self._keys[places] == keys
            starts, nodes, length = starts[alive], self._targets[places[alive]], length + 1
            whole = self._features[nodes, 0] > 0
            if hidden is not None:
                whole &= hidden[starts] != length
            if whole.any():
                self._mark(found, starts[whole], self._features[nodes[whole]], length)
            alive = goes_on[starts + length]
            starts, nodes = starts[alive], nodes[alive]
        return found

    @staticmethod
    def _mark(found: NDArray, starts: NDArray, features: NDArray, length: int) -> None:
        if length == 1:
            found[starts, :_LABELS_PER_ENTRY] = features
            return
        for offset, role in enumerate([_FIRST, *[_INSIDE] * (length - 2), _LAST]):
            found[starts + offset, _LABELS_PER_ENTRY:] = features + role * (features > 0)
