"""Trains an extractor on the alignment of a corpus. The only part of the extractor that needs torch."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from slotscribe.checking.alignment.examples import example_tables
from slotscribe.checking.alignment.links import Example, label
from slotscribe.checking.alignment.matching import Cell
from slotscribe.checking.extractor import encoding
from slotscribe.checking.extractor.encoding import Sentence
from slotscribe.checking.extractor.network import Batch, forward, shapes
from slotscribe.checking.extractor.trained import Labels, TrainedExtractor
from slotscribe.checking.text.document import Figure
from slotscribe.checking.text.text_values import build_lexicon
from slotscribe.checking.text.tokens import split
from slotscribe.files.errors import InputError
from slotscribe.tables.phrase_syntax import NAME
from slotscribe.tables.schema import Schema, key_words
from slotscribe.tables.table import Table
from slotscribe.values.cells import bare_number

_MAX_KEYS = 300
_MAX_WORDS = 8000
_MAX_VALUES = 2000
_BATCH = 48
_EPOCHS = 6
_MIN_STEPS, _MAX_STEPS = 150, 5000
_NAME_DROPOUT = 0.1
_IGNORED = -100

Targets = list[dict[int, Cell | None]]


class _Lesson(NamedTuple):
    allowed: torch.Tensor
    keys: torch.Tensor
    rival_pairs: torch.Tensor
    right_pairs: torch.Tensor


def train(tables: Sequence[Table], schema: Schema, name: str, seed: int = 0) -> tuple[TrainedExtractor, int]:
    """The extractor, and how many aligned figures it learned from."""
    rng = random.Random(seed)
    examples = label([*tables, *example_tables(tables, schema, rng)], schema)
    sole_names = _sole_names(examples, schema)
    targets = [_targets(example, sole_names) for example in examples]
    if not (aligned := sum(cell is not None for cells in targets for cell in cells.values())):
        raise InputError("no number or value in the texts matches a cell, so there is nothing to learn from")
    labels = _labels(examples, targets, tables, schema, sole_names)
    found = [s for i, e in enumerate(examples) for s in encoding.sentences(i, e.document, sole_names) if s.candidates]
    vocabulary, hints = _vocabulary(found, labels, schema)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        weights = _fit(found, targets, labels, vocabulary, hints, rng)
    return TrainedExtractor(name, schema, labels, vocabulary, weights), aligned


def _sole_names(examples: list[Example], schema: Schema) -> dict[str, str]:
    return {
        kind: spec["name"]
        for kind, spec in schema.entities.items()
        if max(example.document.kinds.count(kind) for example in examples) == 1
    }


def _targets(example: Example, sole_names: dict[str, str]) -> dict[int, Cell | None]:
    """Each figure's cell, or None. A figure that is left out teaches nothing."""
    document, targets = example.document, {}
    keys = set().union(*example.entities)
    for figure, cell, is_claim in zip(document.figures, example.cells, example.is_claim, strict=True):
        # A value with no cell to match may well be a claim, and a wrong one is the writer's slip.
        is_moot = figure.options and figure.at not in document.topics and keys.isdisjoint(figure.options)
        if cell or not (is_moot or (figure.options and is_claim and len(example.entities) == 1)):
            targets[figure.at] = cell
    encoding.add_name_figures(document, sole_names)
    for mention in document.mentions:
        if mention.kind in sole_names and mention.entity is not None and not mention.is_pronoun:
            targets[mention.at] = Cell(mention.entity, sole_names[mention.kind])
    return targets


def _labels(
    examples: list[Example], targets: Targets, tables: Sequence[Table], schema: Schema, sole_names: dict[str, str]
) -> Labels:
    stated = Counter(cell.key for cells in targets for cell in cells.values() if cell)
    kinds: dict[str, set[str]] = {}
    numeric, proper = set(), set()
    for example in {example.table: example for example in examples}.values():
        for entity, kind in zip(example.entities, example.document.kinds, strict=True):
            for key, value in entity.items():
                kinds.setdefault(key, set()).add(kind or "")
                if bare_number(value) is not None:
                    numeric.add(key)
                elif value[0].isupper() and key not in schema.derived:
                    proper.add(key)
    skipped = {*schema.unstated, *schema.facts, *schema.name_keys}.difference(sole_names.values())
    keys = sorted(kinds.keys() - skipped, key=lambda key: (-stated[key], key))[:_MAX_KEYS]
    lexicon = build_lexicon(tables, schema, limit=_MAX_VALUES, also=sole_names.values())
    return Labels(
        kinds={key: sorted(kinds[key]) for key in keys},
        numeric=[key for key in keys if key in numeric],
        proper=[key for key in keys if key in proper and stated[key]],
        lexicon={key: lexicon[key] for key in keys if key in lexicon and stated[key]},
        sole_names=sole_names,
    )


def _vocabulary(found: list[Sentence], labels: Labels, schema: Schema) -> tuple[list[str], np.ndarray]:
    """The symbols, which start with the words of keys, and which keys each of those words suggests."""
    words = [{*key_words(key), *split(" ".join(schema.words.get(key, ())))} for key in labels.kinds]
    hinting = [encoding.UNKNOWN, *sorted(set().union(*words))]
    hints = np.array([[False, *(word in own for own in words)] for word in hinting], np.float32)
    counts = Counter(symbol for sentence in found for symbol in encoding.vocabulary_of(sentence))
    floor = 1 if len(found) < 200 else 2 if len(found) < 5000 else 4
    common = [symbol for symbol, count in counts.most_common(_MAX_WORDS) if count >= floor]
    return list(dict.fromkeys([*hinting, *encoding.DISTANCES, *encoding.ORDERS, *common])), hints


def _fit(
    found: list[Sentence],
    targets: Targets,
    labels: Labels,
    vocabulary: list[str],
    hints: np.ndarray,
    rng: random.Random,
) -> dict[str, np.ndarray]:
    ids = {symbol: index for index, symbol in enumerate(vocabulary)}
    learned = {name: _initial(name, shape) for name, shape in shapes(len(ids), len(labels.kinds) + 1).items()}
    weights = learned | {"key_words": torch.from_numpy(hints)}
    steps = min(max(_EPOCHS * len(encoding.by_length(found, _BATCH)), _MIN_STEPS), _MAX_STEPS)
    optimizer = torch.optim.AdamW(learned.values(), lr=8e-3, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 20, 1 - step / steps))
    queue: list[list[Sentence]] = []
    for _ in tqdm(range(steps), desc="Training the extractor", unit="step", disable=None):
        if not queue:
            queue = encoding.by_length(rng.sample(found, len(found)), _BATCH)
            rng.shuffle(queue)
        group = [_with_unseen_names(sentence, labels, targets, rng) for sentence in queue.pop()]
        batch = encoding.make_batch(group, ids, len(hints))
        lesson = _lesson(group, targets, labels)
        tensors = Batch(*map(torch.from_numpy, batch))
        tensors.tokens[..., 0].masked_fill_(torch.rand(tensors.tokens.shape[:2]) < 0.03, 0)
        logits, scores = forward(torch, weights, tensors, lambda array: functional.dropout(array, 0.15))
        _loss(logits, scores, tensors.pair_figures, lesson).backward()
        torch.nn.utils.clip_grad_norm_(learned.values(), 2.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _initial(name: str, shape: tuple[int, ...]) -> torch.Tensor:
    if name == "hint_gain":
        weight = torch.tensor([[1.0], [2.0], [2.0], [3.0], [1.0]])
    elif name.endswith("bias"):
        weight = torch.zeros(shape)
    else:
        weight = torch.randn(shape) * (0.2 if name == "embedding" else 0.7 * shape[-min(2, len(shape))] ** -0.5)
    return weight.requires_grad_()


def _with_unseen_names(sentence: Sentence, labels: Labels, targets: Targets, rng: random.Random) -> Sentence:
    """Shows some capitalised values as names never seen, so that the network learns to place those by context."""
    symbols, marks, figures = list(sentence.symbols), list(sentence.marks), list(sentence.figures)
    for index, figure in enumerate(figures):
        cell = targets[sentence.document].get(figure.at) if figure.options else None
        if cell and cell.key in labels.proper and rng.random() < _NAME_DROPOUT:
            symbols[figure.at - sentence.start], marks[figure.at - sentence.start] = NAME, "<plain>"
            figures[index] = replace(figure, options=None, is_unknown_name=True)
    return sentence._replace(symbols=symbols, marks=marks, figures=figures)


def _lesson(group: list[Sentence], targets: Targets, labels: Labels) -> _Lesson:
    columns = {key: column for column, key in enumerate(labels.kinds, 1)}
    figures: list[Figure] = []
    keys, rivals, right = [], [], []
    for sentence in group:
        cells = targets[sentence.document]
        for figure in sentence.figures:
            cell = cells.get(figure.at)
            figures.append(figure)
            keys.append(columns.get(cell.key, _IGNORED) if cell else 0 if figure.at in cells else _IGNORED)
            kinds = labels.kinds.get(cell.key, ()) if cell else ()
            rivals += [candidate.kind in kinds for candidate in sentence.candidates]
            right += [cell is not None and candidate.entity == cell.entity for candidate in sentence.candidates]
    allowed, is_rival = labels.allowed(figures), torch.tensor(rivals)
    keys = [key if key < 0 or allowed[row, key] else _IGNORED for row, key in enumerate(keys)]
    return _Lesson(torch.from_numpy(allowed), torch.tensor(keys), is_rival, torch.tensor(right) & is_rival)


def _loss(logits: torch.Tensor, scores: torch.Tensor, pair_figures: torch.Tensor, lesson: _Lesson) -> torch.Tensor:
    masked = logits.masked_fill(~lesson.allowed, -1e4)
    key_loss = functional.cross_entropy(masked, lesson.keys, ignore_index=_IGNORED, reduction="sum")
    rivals, right = (
        torch.zeros(len(logits)).index_add(0, pair_figures, scores.exp() * pairs)
        for pairs in (lesson.rival_pairs, lesson.right_pairs)
    )
    known = right > 0
    # Dividing by a constant keeps a batch of a rare length from counting as much as a full one.
    return (key_loss + (rivals[known] / right[known]).log().sum()) / (4 * _BATCH)
