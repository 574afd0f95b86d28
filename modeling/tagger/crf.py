"""A linear-chain CRF over IOB tags.

Each sequence stands between two virtual O tags, and its padding is more O tags. So there are no start or end scores
and no masks. The recursions run on scaled probabilities, where a step is one matrix product.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor

# Scores further below a word's best are raised to this, so that some path is always open and nothing is denormal.
_FLOOR = -23.0


@lru_cache(maxsize=16)
def allowed_transitions(tags: tuple[str, ...]) -> Tensor:
    """`[previous, next]` is False where an I tag would follow anything but its own label."""
    with torch.inference_mode(False):
        opens = [tag.startswith("I-") and f"B-{tag[2:]}" in tags for tag in tags]
        return torch.tensor([[not inner or tag[2:] == previous[2:] for tag, inner in zip(tags, opens, strict=True)]
                             for previous in tags])  # fmt: skip


class Chain:
    def __init__(self, transitions: Tensor, tags: Sequence[str]) -> None:
        self.outside = tags.index("O") if "O" in tags else 0
        self.forbidden = ~allowed_transitions(tuple(tags)).to(transitions.device)
        self.transitions = transitions.float()

    def loss(self, emissions: Tensor, labels: Tensor, mask: Tensor) -> Tensor:
        """The summed negative log-likelihood. A word labelled -100 may have any tag."""
        scores = self._padded(emissions, mask)
        known = (labels >= 0) & mask
        gold = labels.masked_fill(~known, self.outside)
        weights = self.transitions.exp().masked_fill(self.forbidden, 0)
        total = _LogPartition.apply(scores, weights, self.outside)
        path = self._framed(gold)
        if torch.equal(known, mask) and not self.forbidden[path[:, :-1], path[:, 1:]].any():
            return total - self._path_scores(scores, gold).sum()
        other_tags = known[..., None] & (gold[..., None] != torch.arange(scores.shape[-1], device=gold.device))
        return total - _LogPartition.apply(scores.masked_fill(other_tags, -1e4), weights, self.outside)

    @torch.no_grad()
    def decode(self, emissions: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Return the most probable path, and each tag's probability at each word."""
        scores = self._padded(emissions, mask)
        transitions = self.transitions.masked_fill(self.forbidden, -torch.inf)
        alphas, betas, _, log_partition = _sweep(scores, transitions.exp(), self.outside)
        marginals = alphas.mul_(betas)
        path = marginals.max(-1, keepdim=True).indices
        # Any other path takes a runner-up somewhere, and is no likelier than it. That spares most sentences the search.
        runner_up = marginals.scatter(2, path, 0).amax((0, 2))
        path, marginals = path[..., 0].T, marginals.transpose(0, 1)
        framed = self._framed(path)
        unsure = self._path_scores(scores, path) - log_partition < runner_up.log()
        unsure |= self.forbidden[framed[:, :-1], framed[:, 1:]].any(1)
        if unsure.any():
            path[unsure] = _viterbi(scores[unsure], transitions, self.outside)
        return path, marginals

    def _padded(self, emissions: Tensor, mask: Tensor | None) -> Tensor:
        if mask is None or mask.all():
            return emissions.float()
        padding = torch.full(emissions.shape[-1:], -1e4, device=emissions.device)
        padding[self.outside] = 0
        return torch.where(mask[..., None], emissions.float(), padding)

    def _framed(self, path: Tensor) -> Tensor:
        return torch.nn.functional.pad(path, (1, 1), value=self.outside)

    def _path_scores(self, scores: Tensor, path: Tensor) -> Tensor:
        framed = self._framed(path)
        steps = self.transitions.flatten().gather(0, (framed[:, :-1] * scores.shape[-1] + framed[:, 1:]).flatten())
        return scores.gather(2, path[..., None]).sum((1, 2)) + steps.view(len(path), -1).sum(1)


def _sweep(scores: Tensor, weights: Tensor, outside: int) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """Forward-backward, time first. `alphas * betas` are the marginals."""
    with torch.autocast(scores.device.type, enabled=False):
        scores = scores.transpose(0, 1).contiguous()
        peaks = scores.amax(-1, keepdim=True)
        factors = (scores - peaks).clamp_(min=_FLOOR).exp_()
        alphas, betas, sums = torch.empty_like(factors), torch.empty_like(factors), torch.empty_like(peaks)
        incoming = weights[outside]
        for factor, alpha, total in zip(factors, alphas, sums, strict=True):
            torch.sum(torch.mul(factor, incoming, out=alpha), -1, keepdim=True, out=total)
            incoming = alpha.div_(total) @ weights
        closing = incoming[:, outside, None]
        factors /= sums
        steps, scaled, reverse = betas.unbind(), factors.unbind(), weights.T
        torch.div(weights[:, outside], closing, out=steps[-1])
        for time in range(len(steps) - 1, 0, -1):
            torch.mm(scaled[time] * steps[time], reverse, out=steps[time - 1])
        return alphas, betas, factors, ((sums.log() + peaks).sum(0) + closing.log()).squeeze(-1)


class _LogPartition(torch.autograd.Function):
    """Its gradients are the marginals, which costs a fraction of differentiating the loop."""

    @staticmethod
    def forward(ctx: Any, scores: Tensor, weights: Tensor, outside: int) -> Tensor:
        alphas, betas, factors, log_partition = _sweep(scores, weights, outside)
        marginals = alphas * betas
        with torch.autocast(scores.device.type, enabled=False):
            pairs = alphas[:-1].flatten(0, 1).T @ (factors[1:] * betas[1:]).flatten(0, 1)
        pairs[outside] += (factors[0] * betas[0]).sum(0)
        pairs[:, outside] += marginals[-1].sum(0) / weights[:, outside]
        ctx.save_for_backward(marginals.transpose(0, 1), pairs)
        return log_partition.sum()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        marginals, pairs = ctx.saved_tensors
        return gradients[0] * marginals, gradients[0] * pairs, None


def _viterbi(scores: Tensor, transitions: Tensor, outside: int) -> Tensor:
    # With the sentences last, the maximum over previous tags runs along whole rows, which is much faster.
    first, *later = scores.permute(1, 2, 0).contiguous()
    best = [transitions[outside, :, None] + first]
    for step in later:
        best.append((best[-1][:, None] + transitions[..., None]).amax(0) + step)
    path = [torch.full((len(scores),), outside, device=scores.device)]
    for step in reversed(best):
        path.append((step.T + transitions.T[path[-1]]).argmax(-1))
    return torch.stack(path[:0:-1], 1)
