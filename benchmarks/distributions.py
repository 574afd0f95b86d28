"""Which distribution trains the best tagger? Prints dev F1 of a small linear-chain tagger, averaged over seeds.

    python benchmarks/distributions.py [SOURCE...]

A SOURCE is a benchmark, or a file of which a third is set aside as dev. No test split is read. `length_zipf` runs on
lists stripped of their frequencies, so its rival is `real_templates`, which draws the same lists evenly.
"""

import argparse
import tempfile
from collections.abc import Iterable
from statistics import mean

import pycrfsuite

from slotscribe import Grammar, Utterance, extract, generate, read_utterances
from slotscribe.corpora.slot_benchmarks import BENCHMARKS
from slotscribe.metrics import conll_scores
from slotscribe.slots.grammar.distributions import DISTRIBUTIONS
from slotscribe.slots.subsets import subset


def features(tokens: list[str]) -> list[list[str]]:
    words = ["<", "<", *(token.lower() for token in tokens), ">", ">"]
    return [
        [
            *(f"{offset}={words[at + offset]}" for offset in range(5)),
            f"end={token[-3:]}",
            f"shape={token[0].isupper()}{token[0].isdigit()}",
        ]
        for at, token in enumerate(tokens)
    ]


def dev_f1(train: Iterable[Utterance], dev: list[Utterance]) -> float:
    trainer = pycrfsuite.Trainer("ap", {"max_iterations": 4}, verbose=False)
    for row in train:
        trainer.append(features(row.tokens), row.ner_tags)
    with tempfile.NamedTemporaryFile() as model:
        trainer.train(model.name)
        tagger = pycrfsuite.Tagger()
        tagger.open(model.name)
        return 100 * conll_scores([tagger.tag(features(row.tokens)) for row in dev], [row.ner_tags for row in dev]).f1


def without_frequencies(grammar: Grammar) -> Grammar:
    lists = {label: [each._replace(weight=1) for each in mentions] for label, mentions in grammar.mentions().items()}
    return Grammar(grammar.templates, lists={**lists})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", default=["atis", "m2m", "snips"])
    parser.add_argument("-n", type=int, default=4_000)
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    print("| Corpus | Real utterances |", " | ".join(DISTRIBUTIONS), "|")
    table = []
    for source in args.sources:
        if source in BENCHMARKS:
            train, dev = read_utterances(f"{source}:train"), read_utterances(f"{source}:dev")[:1000]
        else:
            rows = read_utterances(source)
            rows = subset(rows, len(rows))
            dev, train = rows[: len(rows) // 3], rows[len(rows) // 3 :]
        for size in (100, min(500, len(train))):
            scores: dict[str, list[float]] = {name: [] for name in DISTRIBUTIONS}
            for seed in range(args.seeds):
                grammar = extract(subset(train, size, seed))
                for name, each in scores.items():
                    filled = without_frequencies(grammar) if name == "length_zipf" else grammar
                    each.append(dev_f1(generate(filled, n=args.n, distribution=name, seed=seed), dev))
            table.append([mean(each) for each in scores.values()])
            print(f"| {source} | {size} |", " | ".join(f"{score:.1f}" for score in table[-1]), "|", flush=True)
    print("| Mean | |", " | ".join(f"{mean(column):.1f}" for column in zip(*table, strict=True)), "|")


if __name__ == "__main__":
    main()
