"""Runs the searches of a batch of tables in step, so that the network sees all their hypotheses at once."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .choices import GateChoices, Hypothesis, Phrasebook, TypedChoices
from .decoder import Context
from .discourse import Scene
from .encoder import Memory
from .layout import PAD, START, SUPPORTED, UNK, UNSUPPORTED, Trait
from .search import Demands, Search, Settings

_SHORTLIST = 8  # candidates a beam that are ranked at once; the rest only if the rules bar those


def write(model: Any, input_ids: Tensor, settings: Settings, demands: Sequence[Demands]) -> list[tuple[int, ...]]:
    memory = model.encoder(input_ids)
    start = model.decoder.start(memory)
    sizes = [part.size(2) for part in start]
    scenes = [Scene(table) for table in input_ids.cpu().numpy()]
    searches = _searches(model, scenes, settings, demands, torch.cat(start, 2)[:, 0])
    batch = searches
    while running := [index for index, search in enumerate(batch) if search.beam]:
        # Dropping finished tables copies the memory, so wait until it pays.
        if len(running) <= 0.8 * len(batch):
            memory = memory.select(torch.tensor(running, device=input_ids.device))
            batch = [batch[index] for index in running]
        _step(model, memory, batch, sizes, settings)
    return [search.text.ids for search in searches]


def _searches(
    model: Any, scenes: list[Scene], settings: Settings, demands: Sequence[Demands], states: Tensor
) -> list[Search]:
    typed = model.config.copying == "typed"
    phrasebook = Phrasebook(model.copier.token_traits, model.copier.phrases) if typed else None
    searches = []
    for scene, wishes, state in zip(scenes, demands, states, strict=True):
        choices = (
            TypedChoices(scene, phrasebook, settings.faithful, wishes.exclude)
            if phrasebook
            else GateChoices(scene, model.config.vocab_size)
        )
        searches.append(Search(scene, choices, settings, wishes, state, has_sentences=typed))
    return searches


def _step(model: Any, memory: Memory, searches: list[Search], sizes: list[int], settings: Settings) -> None:
    width, device = max(len(search.beam) for search in searches), memory.states.device
    shape = len(searches), width
    rows = [row for search in searches for row in search.beam + [search.text] * (width - len(search.beam))]
    scores = [
        search.beam[row].score if row < len(search.beam) else -np.inf for search in searches for row in range(width)
    ]
    tokens, cells, unsupported = (
        torch.tensor([(row.token, row.place, row.unsupported) for row in rows], device=device).view(*shape, 3).unbind(2)
    )
    context = _context(rows, unsupported) if model.config.copying == "typed" else None
    blocked = _from_bytes([search.blocked() for search in searches], device).bool()
    inputs = model.decoder.embed(tokens.where(tokens < model.config.vocab_size, UNK), cells, memory, context)
    state = list(torch.stack([row.state for row in rows]).view(*shape, -1).split(sizes, 2))
    output, attention, state = model.decoder.step(inputs, state, memory, context, blocked)
    totals = _restrict(model, model.copier(output, attention, memory, model.decoder.tokens.weight), settings)
    totals = (totals + totals.new_tensor(scores).view(*shape, 1)).cpu().numpy()
    states, attention = torch.cat(state, 2).flatten(0, 1).unbind(), attention.cpu().numpy()
    top = torch.from_numpy(totals).flatten(1).topk(min(_SHORTLIST * settings.num_beams, totals[0].size))
    for index, (search, values, places) in enumerate(
        zip(searches, top.values.tolist(), top.indices.tolist(), strict=True)
    ):
        if search.beam:
            ranked = _ranked(values, places, totals[index])
            search.advance(ranked, attention[index], states[index * width : (index + 1) * width])


def _context(rows: list[Hypothesis], unsupported: Tensor) -> Context:
    scene, device = rows[0].discourse.scene, unsupported.device
    statuses = _from_bytes([row.discourse.statuses() for row in rows], device)
    used = _from_bytes([row.discourse.used.to_bytes(scene.size * scene.width, "little") for row in rows], device)
    return Context(unsupported, statuses.view(*unsupported.shape, -1), used.view(*unsupported.shape, -1))


def _from_bytes(rows: list[bytes], device: torch.device) -> Tensor:
    return torch.frombuffer(bytearray().join(rows), dtype=torch.uint8).view(len(rows), -1).to(device)


def _restrict(model: Any, log_probabilities: Tensor, settings: Settings) -> Tensor:
    if settings.faithful:
        # The model decides whether there is another sentence; that it is a supported one is not its choice.
        another = log_probabilities[..., [SUPPORTED, UNSUPPORTED]].logsumexp(2)
        log_probabilities.masked_fill_(model.copier.token_traits[:, Trait.SUPPORTED] == 0, -torch.inf)
        log_probabilities[..., SUPPORTED] = another
    log_probabilities[..., [PAD, UNK, START]] = -torch.inf
    return log_probabilities


def _ranked(values: list[float], places: list[int], totals: np.ndarray) -> Iterator[tuple[float, int, int]]:
    for value, place in zip(values, places, strict=True):
        yield value, *divmod(place, totals.shape[1])
    rest = totals.flatten()
    rest[places] = -np.inf
    for place in np.argsort(-rest)[: 8 * len(places)].tolist():
        yield float(rest[place]), *divmod(place, totals.shape[1])
