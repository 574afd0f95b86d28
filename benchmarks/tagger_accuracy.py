"""Test F1 of the default tagger. Needs SLOTSCRIBE_DATA. Usage: python benchmarks/tagger_accuracy.py PART [CORPUS...]

few-shot: three draws of 100 utterances. catalogue: 50 SNIPS utterances and the training set's value lists.
full: whole training sets. sizes: with and without generated data, on the development split.
"""

import os
import sys
from pathlib import Path
from random import Random
from statistics import mean

from slotscribe import Utterance, extract, read_utterances
from slotscribe.modeling.tagging import Tagger
from slotscribe.scripts import score_tags, train_tagger

FEW_SHOT = Path(os.environ["SLOTSCRIBE_DATA"], "few_shot")


def f1(tagger: Tagger, gold: list[Utterance]) -> float:
    return 100 * score_tags(gold, list(tagger.tag(gold))).f1


def draws(corpus: str) -> list[list[Utterance]]:
    return [read_utterances(FEW_SHOT / corpus / f"train100_seed{draw}.conll") for draw in range(3)]


def report(name: str, scores: list[float]) -> None:
    print(f"{name}: {mean(scores):.1f} ({', '.join(f'{score:.1f}' for score in scores)})", flush=True)


def few_shot(*corpora: str) -> None:
    for corpus in corpora or ("snips", "atis", "mtop_fr"):
        test = read_utterances(FEW_SHOT / corpus / "test.conll")
        report(corpus, [f1(train_tagger(rows), test) for rows in draws(corpus)])


def catalogue() -> None:
    values = {label: [m.text for m in mentions] for label, mentions in extract("snips:train").mentions().items()}
    known = {(label, text.lower()) for label, texts in values.items() for text in texts}
    test = read_utterances(FEW_SHOT / "snips" / "test.conll")
    scores: dict[str, list[float]] = {"F1": [], "recall of listed mentions": [], "recall of absent mentions": []}
    for rows in draws("snips"):
        labels = {span.label for row in rows[:50] for span in row.spans}
        tagger = train_tagger(rows[:50], lists={label: values[label] for label in sorted(labels)})
        found: dict[bool, list[bool]] = {True: [], False: []}
        for gold, tagged in zip(test, tagger.tag(test), strict=True):
            for span in gold.spans:
                listed = (span.label, gold.text[span.start : span.end].lower()) in known
                found[listed].append(span[:3] in [guess[:3] for guess in tagged.spans])
        results = f1(tagger, test), 100 * mean(found[True]), 100 * mean(found[False])
        for column, result in zip(scores.values(), results, strict=True):
            column.append(result)
    print(f"{len(found[True])} listed and {len(found[False])} absent mentions")
    for name, column in scores.items():
        report(name, column)


def full(*corpora: str) -> None:
    for corpus in corpora or ("atis", "snips", "m2m"):
        print(f"{corpus}: {f1(train_tagger(f'{corpus}:train'), read_utterances(f'{corpus}:test')):.2f}", flush=True)


def sizes(*corpora: str) -> None:
    for corpus in corpora or ("atis", "snips"):
        train, dev = read_utterances(f"{corpus}:train"), read_utterances(f"{corpus}:dev")
        Random(0).shuffle(train)
        for size in (10, 100, 1000, len(train)):
            own, plain = (f1(train_tagger(train[:size], distribution=name), dev) for name in (None, "original"))
            print(f"{corpus}, {size} utterances: {own:.1f} with generated data, {plain:.1f} without", flush=True)


if __name__ == "__main__":
    {"few-shot": few_shot, "catalogue": catalogue, "full": full, "sizes": sizes}[sys.argv[1]](*sys.argv[2:])
