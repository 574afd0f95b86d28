"""`check` against the errors that people labelled in 60 system texts (Thomson and Reiter's accuracy shared task).

A flag is any verdict but `supported`, and answers for one labelled error that it overlaps. Every third text, in the
order of their ids, is held out: tune on the others.
Usage: python benchmarks/checking_basketball.py [--held-out] [--show]
"""

import argparse
import csv
import os
import re
from collections import Counter
from pathlib import Path

from slotscribe import read_tables
from slotscribe.files.inputs import read_json_lines
from slotscribe.scripts import check

Span = tuple[int, int, str]


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def labelled_errors(text: str, rows: list[dict[str, str]]) -> list[Span]:
    tokens = [match.span() for match in re.finditer(r"\S+", text)]
    return [(tokens[int(r["DOC_TOKEN_START"]) - 1][0], tokens[int(r["DOC_TOKEN_END"]) - 1][1], r["TYPE"]) for r in rows]


def pair_off(flags: list[Span], errors: list[Span]) -> tuple[list[Span], list[Span]]:
    """The errors that a flag answers for, and the flags that answer for none."""
    found, false = [], []
    for flag in flags:
        error = next((e for e in errors if e not in found and e[0] < flag[1] and flag[0] < e[1]), None)
        found.append(error) if error else false.append(flag)
    return found, false


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="the 20 held-out texts instead of the other 40")
    parser.add_argument("--show", action="store_true", help="print each miss and each false flag")
    parser.add_argument("--extractor")
    args = parser.parse_args()
    folder = Path(os.environ["SLOTSCRIBE_DATA"]) / "rotowire_errors"
    texts = {row["TEXT_ID"]: row["GENERATED_TEXT"] for row in read_rows(folder / "games.csv")}
    ids = [name for index, name in enumerate(sorted(texts)) if (index % 3 == 2) == args.held_out]
    games = {game["shared_task_text_id"]: game for _, game in read_json_lines(folder / "shared_task.jsonl")}
    rows = read_rows(folder / "gsml.csv")
    errors = [labelled_errors(texts[name], [row for row in rows if row["TEXT_ID"].startswith(name)]) for name in ids]
    results = check(read_tables([games[name] for name in ids]), [texts[name] for name in ids], extractor=args.extractor)
    totals = Counter(kind for spans in errors for _, _, kind in spans)
    print(f"{len(ids)} texts, {totals.total()} errors")
    for verdicts in (("contradicted", "unverifiable"), ("contradicted",)):
        hits: Counter[str] = Counter()
        flagged = 0
        for result, spans in zip(results, errors, strict=True):
            flags = [(c["start"], c["end"], f"{c['verdict']}: {c['explanation']}") for c in result.claims]
            flags = [flag for flag in flags if flag[2].startswith(verdicts)]
            found, false = pair_off(flags, spans)
            hits.update(kind for _, _, kind in found)
            flagged += len(flags)
            for start, end, what in [*false, *set(spans) - set(found)] if args.show and len(verdicts) == 2 else ():
                text = result.text
                print(f"{what}\t{text[max(0, start - 60) : start]}[{text[start:end]}]{text[end : end + 40]}")
        recalls = ", ".join(f"{kind} {hits[kind] / total:.3f}" for kind, total in totals.most_common())
        print(f"{' or '.join(verdicts)}: {flagged} flags, precision {hits.total() / flagged:.3f}, ", end="")
        print(f"recall {hits.total() / totals.total():.3f} ({recalls})")


if __name__ == "__main__":
    main()
