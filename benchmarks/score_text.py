"""The time of `slotscribe score text` on 728 summaries, against sacrebleu's command on the same files."""

import os
import sys
from pathlib import Path

from timing import SLOTSCRIBE, time_process


def main() -> None:
    folder = Path(os.environ["SLOTSCRIBE_DATA"]) / "rotowire_outputs" / "test"
    texts = folder / "rebuffel2020_output1.txt"
    bleu = time_process(sys.executable, "-m", "sacrebleu", folder / "gold.txt", "-i", texts, "--force", runs=3)
    ours = time_process(*SLOTSCRIBE, "score", "text", "rotowire:test", texts, runs=3)
    for clock, theirs, own in (("wall", bleu.wall, ours.wall), ("CPU", bleu.cpu, ours.cpu)):
        print(f"{clock}: sacrebleu {theirs:.2f} s, score text (BLEU, RG, CS, CO) {own:.2f} s: {own / theirs:.1f} times")


if __name__ == "__main__":
    main()
