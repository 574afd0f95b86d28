"""The ways of copying. The network, the search and the training ask one of these, and never which it is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
import torch
from torch import Tensor

from .choices import GateChoices, Phrasebook, TypedChoices
from .configuration_writer import WriterConfig
from .copying import GateCopy, TypedCopy
from .decoder import Context, Decoder
from .discourse import Discourse, Scene
from .encoder import TableEncoder
from .layout import STOP, SUPPORTED, UNSUPPORTED, Trait
from .pattern_search import PatternSearch
from .search import Demands, Search, Settings
from .truths import Truths


class Job(NamedTuple):
    """One table to write about."""

    scene: Scene
    demands: Demands
    state: Tensor
    truths: Truths | None


type Searches = tuple[Sequence[Search | PatternSearch], Phrasebook | None]
"""A search for each job, and the phrases that they are held to."""


class Copying(ABC):
    typed: ClassVar[bool]
    """Whether its vocabulary has copy tokens and marks sentences, which a faithful text needs."""
    token_spread: ClassVar[float]

    @abstractmethod
    def modules(self, config: WriterConfig) -> tuple[TableEncoder, Decoder, Any]:
        """The encoder, the decoder and the copier."""

    @abstractmethod
    def searches(self, model: Any, jobs: Sequence[Job], settings: Settings) -> Searches: ...

    def replay(self, model: Any, input_ids: Tensor, tokens: Tensor, cells: Tensor) -> Context | None:
        """What the search would have known after each of `tokens`."""
        return None

    def context(self, discourses: list[Discourse], unsupported: Tensor) -> Context | None:
        """What the search knows of its hypotheses."""
        return None


class Gate(Copying):
    typed, token_spread = False, 1.0

    def modules(self, config: WriterConfig) -> tuple[TableEncoder, Decoder, Any]:
        return TableEncoder(config, ranks=False), Decoder(config, history=False), GateCopy(config)

    def searches(self, model: Any, jobs: Sequence[Job], settings: Settings) -> Searches:
        size = model.config.vocab_size
        return [Search(j.scene, GateChoices(j.scene, size), settings, j.demands, j.state, False) for j in jobs], None


class Typed(Copying):
    typed, token_spread = True, 0.1  # The embeddings also score the tokens, so they start small.
    reuses_cells = False

    def modules(self, config: WriterConfig) -> tuple[TableEncoder, Decoder, Any]:
        return TableEncoder(config, ranks=True), Decoder(config, history=True), TypedCopy(config)

    def searches(self, model: Any, jobs: Sequence[Job], settings: Settings) -> Searches:
        phrasebook = Phrasebook(model.copier.token_traits, model.copier.phrases)
        searches = [
            Search(
                scene,
                TypedChoices(scene, phrasebook, settings.faithful, self.reuses_cells),
                settings,
                demands,
                state,
                True,
            )
            for scene, demands, state, _ in jobs
        ]
        return searches, phrasebook if settings.faithful else None

    def replay(self, model: Any, input_ids: Tensor, tokens: Tensor, cells: Tensor) -> Context:
        roles = model.copier.token_traits[tokens, Trait.ROLE].tolist()
        events = ((cells >= 0) | (tokens == STOP)).cpu().numpy()
        statuses = np.zeros((*tokens.shape, input_ids.size(1)), np.uint8)
        for row, (table, places) in enumerate(zip(input_ids.cpu().numpy(), cells.tolist(), strict=True)):
            scene = Scene(table)
            discourse = Discourse(scene)
            history = [discourse.statuses()]
            for step in np.flatnonzero(events[row]).tolist():
                if places[step] < 0:
                    discourse = discourse.next_sentence()
                else:
                    discourse = discourse.after(roles[row][step], scene.cell(*divmod(places[step], scene.width)))
                history.append(discourse.statuses())
            statuses[row] = np.frombuffer(b"".join(history), np.uint8).reshape(len(history), -1)[events[row].cumsum()]
        steps = torch.arange(tokens.size(1), device=tokens.device).expand_as(tokens)
        first_use = cells.new_full((len(cells), 1 + input_ids.size(1) * input_ids.size(2)), tokens.size(1))
        first_use = first_use.scatter_reduce(1, cells + 1, steps, "amin")[:, 1:]
        opening = steps.where((tokens == SUPPORTED) | (tokens == UNSUPPORTED), 0).cummax(1).values
        return Context(
            unsupported=tokens.gather(1, opening) == UNSUPPORTED,
            statuses=torch.from_numpy(statuses).to(tokens.device),
            used=first_use.int()[:, None] <= steps.int()[..., None],
        )

    def context(self, discourses: list[Discourse], unsupported: Tensor) -> Context:
        size = discourses[0].scene.size * discourses[0].scene.width
        statuses = _from_bytes([discourse.statuses() for discourse in discourses], unsupported)
        used = _from_bytes([discourse.used.to_bytes(size, "little") for discourse in discourses], unsupported)
        return Context(unsupported, statuses, used)


class Patterned(Typed):
    """Typed tokens that fill the slots of patterns. Several formulas may start from one cell."""

    reuses_cells = True

    def searches(self, model: Any, jobs: Sequence[Job], settings: Settings) -> Searches:
        if not settings.faithful:
            return super().searches(model, jobs, settings)
        if not all(job.truths for job in jobs):
            raise ValueError("this writer needs all that its tokenizer returns: call `generate(**tokenizer(tables))`")
        return [PatternSearch(j.scene, j.truths, settings, j.demands, j.state) for j in jobs if j.truths], None


def _from_bytes(rows: list[bytes], like: Tensor) -> Tensor:
    return torch.frombuffer(bytearray().join(rows), dtype=torch.uint8).view(*like.shape, -1).to(like.device)


COPYING: dict[str, Copying] = {"typed": Typed(), "patterns": Patterned(), "gate": Gate()}
