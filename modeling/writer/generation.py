"""Runs the searches of a batch of tables in step, so that the network sees all their hypotheses at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .choices import Hypothesis, Phrasebook
from .discourse import Scene
from .encoder import Memory
from .layout import PAD, START, SUPPORTED, UNK, UNSUPPORTED
from .search import Demands, Search, Settings
from .strategies import Job
from .truths import Truths


def write(
    model: Any, input_ids: Tensor, settings: Settings, demands: Sequence[Demands], truths: Sequence[Truths] | None
) -> list[tuple[int, ...]]:
    memory = model.encoder(input_ids)
    start = model.decoder.start(memory)
    sizes, scenes = [part.size(2) for part in start], map(Scene, input_ids.cpu().numpy())
    known: Sequence[Truths | None] = truths or [None for _ in demands]
    jobs = map(Job, scenes, demands, torch.cat(start, 2)[:, 0], known, strict=True)
    searches, limits = model.copying.searches(model, list(jobs), settings)
    batch = searches
    while running := [index for index, search in enumerate(batch) if search.beam]:
        # Dropping finished tables copies the memory, so wait until it pays.
        if len(running) <= 0.9 * len(batch):
            memory = memory.select(torch.tensor(running, device=input_ids.device))
            batch = [batch[index] for index in running]
        _step(model, memory, batch, sizes, limits)
    return [search.text.ids for search in searches]


def _step(model: Any, memory: Memory, searches: list[Search], sizes: list[int], limits: Phrasebook | None) -> None:
    width, device = max(len(search.beam) for search in searches), memory.states.device
    shape = len(searches), width
    beams = [search.beam + [search.text._replace(score=-np.inf)] * (width - len(search.beam)) for search in searches]
    rows = [row for beam in beams for row in beam]
    last = torch.tensor([(row.token, row.place, row.unsupported) for row in rows], device=device)
    tokens, cells, unsupported = last.view(*shape, 3).unbind(2)
    context = model.copying.context([row.discourse for row in rows], unsupported)
    inputs = model.decoder.embed(tokens.where(tokens < model.config.vocab_size, UNK), cells, memory, context)
    state = list(torch.stack([row.state for row in rows]).view(*shape, -1).split(sizes, 2))
    output, attention, state = model.decoder.step(inputs, state, memory, context)

    among = {} if limits is None else {"among": torch.from_numpy(limits.tokens).to(device)}
    totals = model.copier(output, attention, memory, model.decoder.tokens.weight, **among).cpu().numpy()
    totals[..., [PAD, UNK, START]] = -np.inf
    if limits is not None:
        _keep_faithful(totals, limits, searches, beams)
    totals += np.array([row.score for row in rows], np.float32).reshape(*shape, 1)
    names = range(totals.shape[2]) if limits is None else limits.tokens.tolist()

    states, weights = torch.cat(state, 2).flatten(0, 1).unbind(), attention.cpu().numpy()
    for index, search in enumerate(searches):
        if search.beam:
            search.advance(totals[index], names, weights[index], states[index * width : (index + 1) * width])


def _keep_faithful(
    totals: np.ndarray, phrasebook: Phrasebook, searches: list[Search], beams: list[list[Hypothesis]]
) -> None:
    # The model decides whether there is another sentence; that it is a supported one is not its choice.
    totals[..., SUPPORTED] = np.logaddexp(totals[..., SUPPORTED], totals[..., UNSUPPORTED])
    totals[..., UNSUPPORTED] = -np.inf
    allowed = [
        [phrasebook.anything if search.is_desperate else phrasebook.following(row) for row in beam]
        for search, beam in zip(searches, beams, strict=True)
    ]
    np.putmask(totals, ~np.array(allowed), -np.inf)
