"""Re-scores the released RotoWire outputs with the shipped extractor, as a Markdown table."""

import os
from pathlib import Path

from slotscribe import read_tables
from slotscribe.scripts import score_text

COLUMNS = ["bleu", "rg_count", "rg_precision", "cs_precision", "cs_recall", "cs_f1", "co"]
COLUMNS += ["derived_count", "derived_precision", "unverifiable_count"]


def main() -> None:
    folder = Path(os.environ["SLOTSCRIBE_DATA"]) / "rotowire_outputs" / "test"
    corpus, tuples = read_tables("rotowire:test"), folder / "gold_tuples.txt"
    rows = {file.stem: score_text(corpus, file) for file in sorted(folder.glob("*.txt")) if file != tuples}
    runs = [scores for name, scores in rows.items() if name.startswith("rebuffel2020_output")]
    rows["rebuffel2020, mean"] = {key: sum(scores[key] for scores in runs) / len(runs) for key in COLUMNS}
    print(f"| system | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
    for name, scores in rows.items():
        print(f"| {name} | {' | '.join(f'{scores[key]:.2f}' for key in COLUMNS)} |")
    ours = round(rows["gold"]["rg_count"] * len(corpus.tables))
    theirs = sum(bool(line.strip()) for line in tuples.read_text(encoding="utf-8").splitlines())
    print(f"\nFacts in the references: {ours:,}, against {theirs:,} in gold_tuples.txt ({ours / theirs - 1:+.0%})")
    print(rows["gold"]["signature"])


if __name__ == "__main__":
    main()
