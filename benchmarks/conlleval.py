"""CPU time of conlleval scoring, as a function and through `evaluate`, against seqeval's report."""

import random
from collections.abc import Callable

import evaluate
from seqeval.metrics import classification_report
from timing import time_call

from slotscribe.metrics import conll_scores, module_path


def sentences(count: int) -> tuple[list[list[str]], list[list[str]]]:
    """Return predicted and gold tags: 40 labels, about 12 tokens a sentence, one tag in twenty wrong."""
    rng = random.Random(0)
    gold = []
    for _ in range(count):
        labels = [f"label{rng.randrange(40)}" for _ in range(3)]
        gold.append([t for x in labels for t in ["O"] * rng.randrange(5) + [f"B-{x}"] + [f"I-{x}"] * rng.randrange(3)])
    return [[rng.choice(tags) if rng.random() < 0.05 else tag for tag in tags] for tags in gold], gold


def seconds(call: Callable[..., object], **arguments: object) -> float:
    """The median of three runs."""
    return sorted(time_call(call, **arguments).cpu for _ in range(3))[1]


def main() -> None:
    metric = evaluate.load(module_path("conlleval"))
    print("sentences  seqeval s  function s  ratio  evaluate s  ratio")
    for count in (700, 10_000, 100_000):
        predictions, references = sentences(count)
        peer = seconds(classification_report, y_true=references, y_pred=predictions, zero_division=0)
        plain = seconds(conll_scores, predictions=predictions, references=references)
        module = seconds(metric.compute, predictions=predictions, references=references)
        print(f"{count:>9,}{peer:>11.3f}{plain:>12.4f}{peer / plain:>7.1f}{module:>12.4f}{peer / module:>7.1f}")


if __name__ == "__main__":
    main()
