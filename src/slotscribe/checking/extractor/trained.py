"""A trained extractor: its files, and how it reads figures. NumPy only."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_json
from slotscribe.files.yaml_files import check_version
from slotscribe.tables.schema import Schema

from ..text.document import Document, Figure
from ..text.reading import Reader
from .encoding import Sentence, add_name_figures, by_length, make_batch, sentences
from .network import forward, shapes
from .phrase_extractor import PhraseExtractor, Reading

FORMAT_VERSION = 1
MODEL_TYPE = "slotscribe-extractor"
FILES = CONFIG, LABELS, VOCABULARY, WEIGHTS = ("config.json", "labels.json", "vocabulary.json", "model.safetensors")
_MIN_CONFIDENCE = 0.1


@dataclass(frozen=True)
class Labels:
    """`kinds` lists the keys, each with the kinds of entity that have it ("" for an entity with no name)."""

    kinds: dict[str, list[str]]
    numeric: list[str]
    proper: list[str]
    lexicon: dict[str, list[str]]
    sole_names: dict[str, str]

    def allowed(self, figures: Sequence[Figure]) -> np.ndarray:
        """For each figure, the keys that it could state. Column 0, "none", is always open."""
        columns = {key: column for column, key in enumerate(self.kinds, 1)}
        numeric, proper = (np.array([True, *(key in keys for key in columns)]) for keys in (self.numeric, self.proper))
        mask = np.where(np.array([[figure.is_number] for figure in figures]), numeric, proper)
        for row, figure in enumerate(figures):
            if figure.options:
                mask[row, 1:] = False
                mask[row, [columns[key] for key in figure.options if key in columns]] = True
        return mask


class TrainedExtractor(PhraseExtractor):
    def __init__(
        self, name: str, schema: Schema, labels: Labels, vocabulary: list[str], weights: Mapping[str, np.ndarray]
    ) -> None:
        super().__init__(Reader(schema, labels.lexicon))
        self.name, self.labels, self.vocabulary = name, labels, vocabulary
        self._stored = {key: np.ascontiguousarray(weight, np.float16) for key, weight in weights.items()}
        self._weights = {key: weight.astype(np.float32) for key, weight in self._stored.items()}
        self._ids = {symbol: index for index, symbol in enumerate(vocabulary)}
        self._keys = ["", *labels.kinds]
        self._kind_ids = {kind: i for i, kind in enumerate(sorted(set().union(*labels.kinds.values())), 1)}
        self._has_key = np.array(
            [[False, *(kind in labels.kinds.get(key, ()) for kind in self._kind_ids)] for key in self._keys]
        )
        digest = hashlib.sha256(b"".join(self._stored[key].tobytes() for key in sorted(self._stored)))
        self.signature = f"{name}@{digest.hexdigest()[:8]}"

    @classmethod
    def load(cls, folder: Path) -> TrainedExtractor:
        if not (folder / CONFIG).is_file():
            raise InputError(f"not an extractor: there is no {CONFIG}; make one with `train extractor`", folder)
        config = read_json(folder / CONFIG)
        if not isinstance(config, dict) or config.get("model_type") != MODEL_TYPE:
            raise InputError("this model is not a fact extractor; make one with `train extractor`", folder)
        check_version(config, FORMAT_VERSION, folder / CONFIG)
        try:
            labels, vocabulary = Labels(**read_json(folder / LABELS)), read_json(folder / VOCABULARY)
            weights = load_file(folder / WEIGHTS)
            if any(
                weights[key].shape != shape for key, shape in shapes(len(vocabulary), len(labels.kinds) + 1).items()
            ):
                raise ValueError("its weights do not fit its vocabulary and labels")
            return cls(config["name"], Schema.from_dict(config["schema"]), labels, vocabulary, weights)
        except (OSError, KeyError, TypeError, ValueError, AttributeError, SafetensorError) as error:
            raise InputError(f"the extractor is damaged ({error}); copy or train it again", folder) from None

    def save(self, folder: Path) -> None:
        config = {"model_type": MODEL_TYPE, "format_version": FORMAT_VERSION, "name": self.name}
        config["schema"] = self.schema.to_dict()
        for file, data in ((CONFIG, config), (LABELS, asdict(self.labels)), (VOCABULARY, self.vocabulary)):
            (folder / file).write_text(json.dumps(data, ensure_ascii=False) + "\n", encoding="utf-8")
        (folder / WEIGHTS).write_bytes(save(self._stored))

    def with_schema(self, schema: Schema) -> TrainedExtractor:
        """The same network under a schema with more aliases, facts or cues."""
        if schema.for_reading() == self.schema.for_reading():
            return self
        return TrainedExtractor(self.name, schema, self.labels, self.vocabulary, self._stored)

    def _read_figures(self, documents: Sequence[Document]) -> list[dict[int, Reading]]:
        readings: list[dict[int, Reading]] = [{} for _ in documents]
        found: list[Sentence] = []
        for index, document in enumerate(documents):
            add_name_figures(document, self.labels.sole_names)
            found += [
                sentence for sentence in sentences(index, document, self.labels.sole_names) if sentence.candidates
            ]
        for group in by_length(found, 64):
            places = [(sentence.document, figure.at) for sentence in group for figure in sentence.figures]
            for figure, entity, key, confidence in self._decide(group):
                readings[places[figure][0]][places[figure][1]] = Reading(entity, self._keys[key], confidence)
        return readings

    def _decide(self, group: list[Sentence]) -> Iterator[tuple[int, int, int, float]]:
        """The figure, entity, key and confidence of each plausible reading, the likeliest last."""
        batch = make_batch(group, self._ids, len(self._weights["key_words"]))
        logits, scores = forward(np, self._weights, batch)
        logits = np.where(self.labels.allowed([f for sentence in group for f in sentence.figures]), logits, -1e4)
        odds = np.exp(logits - logits.max(1, keepdims=True))
        odds /= odds.sum(1, keepdims=True)
        odds[:, 0] = 0
        keys, figures = odds.argmax(1), batch.pair_figures
        candidates = np.array([(c.entity, self._kind_ids.get(c.kind, 0)) for s in group for c in s.candidates])
        entities, kinds = candidates[batch.pair_candidates].T
        weights = np.exp(scores) * self._has_key[keys[figures], kinds]
        # Several mentions can bring in one entity, so their shares add up.
        same = np.unique(figures * (entities.max() + 2) + entities + 1, return_inverse=True)[1]
        shares = np.bincount(same, weights)[same] / (np.bincount(figures, weights)[figures] + 1e-30)
        confidences = shares * odds.max(1)[figures]
        kept = np.flatnonzero((confidences >= _MIN_CONFIDENCE) & (entities >= 0))
        kept = kept[np.argsort(shares[kept], kind="stable")]
        columns = (figures, entities, keys[figures], confidences)
        return zip(*(column[kept].tolist() for column in columns), strict=True)
