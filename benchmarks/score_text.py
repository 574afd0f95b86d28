"""The CPU time of `slotscribe score text` on 728 summaries, against sacrebleu's command on the same files."""

import os
import resource
import subprocess
import sys
from pathlib import Path


def cpu_seconds(*arguments: object) -> float:
    """The best of three runs, start-up included."""
    times = []
    for _ in range(3):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True, capture_output=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def main() -> None:
    folder = Path(os.environ["SLOTSCRIBE_DATA"]) / "rotowire_outputs" / "test"
    texts = folder / "rebuffel2020_output1.txt"
    bleu = cpu_seconds("sacrebleu", folder / "gold.txt", "-i", texts, "--force")
    ours = cpu_seconds("slotscribe.scripts", "score", "text", "rotowire:test", texts)
    print(f"sacrebleu {bleu:.2f} s, score text (BLEU, RG, CS, CO) {ours:.2f} s: {ours / bleu:.1f} times")


if __name__ == "__main__":
    main()
