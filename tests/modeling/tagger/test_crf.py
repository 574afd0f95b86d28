from itertools import pairwise, product

import pytest
import torch

from slotscribe.modeling.tagger.crf import Chain

TAGS = ("B-a", "I-a", "O", "B-b", "I-b")


def every_path(emissions, transitions):
    """Each well-formed path between two O tags, with its log-probability."""
    scores = {}
    for path in product(range(len(TAGS)), repeat=len(emissions)):
        steps = list(pairwise([2, *path, 2]))
        if all(TAGS[b][0] != "I" or TAGS[a][2:] == TAGS[b][2:] for a, b in steps):
            scores[path] = emissions[range(len(path)), path].sum() + sum(transitions[step] for step in steps)
    return dict(zip(scores, torch.stack(list(scores.values())).log_softmax(0), strict=True))


def draw(seed, scale=1.0):
    generator = torch.Generator().manual_seed(seed)
    emissions, transitions = torch.randn(2, 4, 5, generator=generator) * scale, torch.randn(5, 5, generator=generator)
    return emissions.requires_grad_(), transitions.requires_grad_(), torch.tensor([[1, 1, 1, 1], [1, 1, 0, 0]]).bool()


@pytest.mark.parametrize("first", [[0, 1, 2, 3], [0, -100, -100, 4]])
def test_loss_and_gradients_equal_a_sum_over_every_path(first):
    emissions, transitions, mask = draw(0)
    labels = torch.tensor([first, [3, 4, -100, -100]])
    expected = 0
    for scores, gold, present in zip(emissions, labels, mask, strict=True):
        paths = every_path(scores[present], transitions)
        fitting = [p for path, p in paths.items() if all(g in (-100, t) for g, t in zip(gold, path, strict=False))]
        expected -= torch.stack(fitting).logsumexp(0)
    loss = Chain(transitions, TAGS).loss(emissions, labels, mask)
    torch.testing.assert_close(loss, expected)
    torch.testing.assert_close(*(torch.autograd.grad(value, (emissions, transitions)) for value in (loss, expected)))


@pytest.mark.parametrize(("seed", "scale"), [(0, 0.3), (1, 1), (2, 1), (3, 4), (4, 4)])
def test_decoding_finds_the_best_path_and_the_marginals(seed, scale):
    emissions, transitions, mask = draw(seed, scale)
    decoded, marginals = Chain(transitions, TAGS).decode(emissions, mask)
    for row, present in enumerate(mask):
        paths = every_path(emissions[row, present].detach(), transitions.detach())
        assert tuple(decoded[row, present].tolist()) == max(paths, key=paths.get)
        second = [sum(p.exp() for path, p in paths.items() if path[1] == tag) for tag in range(len(TAGS))]
        torch.testing.assert_close(marginals[row, 1], torch.stack(second), atol=1e-4, rtol=0)


def test_extreme_scores_and_ill_formed_labels_stay_finite():
    emissions = torch.tensor([[[0, 900.0, 0, 0, -900], [0, 0, 0, 0, 900]]], requires_grad=True)
    chain = Chain(torch.zeros(5, 5), TAGS)
    loss = chain.loss(emissions, torch.tensor([[2, 4]]), torch.ones(1, 2).bool())
    loss.backward()
    assert loss.isfinite() and emissions.grad.isfinite().all()
    assert chain.decode(emissions)[0].tolist() == [[3, 4]]
