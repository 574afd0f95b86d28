"""Time each feature through each interface, on a small input, a usual one and ten times that. Needs SLOTSCRIBE_DATA.

A command is timed whole. A call is timed in a process that has already made it once on another small input.
"""

import argparse
import json
import os
import resource
import sys
import tempfile
from pathlib import Path

from feature_calls import FEATURES, TAGGER, Feature
from timing import SLOTSCRIBE, Usage, time_call, time_process

COMMAND, START_UP = "command", "start-up"


def inputs(root: Path, feature: Feature, size: int) -> Path:
    size = feature.reads_size or size
    if not (folder := root / f"{feature.write_inputs.__name__}-{size}").exists():
        folder.mkdir()
        feature.write_inputs(folder, size)
    return folder


def time_command(root: Path, feature: Feature, size: int, runs: int = 1) -> Usage:
    words = feature.command.format(size=size).split()
    return time_process(*SLOTSCRIBE, *words, runs=runs, cwd=inputs(root, feature, size))


def time_calls(root: Path, name: str, interface: str, sizes: list[int]) -> list[Usage]:
    jobs = [(str(inputs(root, FEATURES[name], size)), size) for size in (sizes[0] + 1, *sizes)]
    time_process(sys.executable, __file__, "--worker", json.dumps([name, interface, jobs, str(root / "usage.json")]))
    return [Usage(*usage) for usage in json.loads((root / "usage.json").read_bytes())]


def work(name: str, interface: str, jobs: list[tuple[str, int]], report: str) -> None:
    """The sizes ascend, so the process's peak so far is that of the latest."""
    usages = []
    for folder, size in jobs:
        os.chdir(folder)
        os.environ["SLOTSCRIBE_DATA"] = folder
        usage = time_call(FEATURES[name].calls[interface](size))
        usages.append(usage._replace(megabytes=resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024))
    Path(report).write_text(json.dumps(usages[1:]))


def time_feature(root: Path, name: str, args: argparse.Namespace) -> None:
    feature = FEATURES[name]
    sizes = sorted(args.sizes or feature.sizes)
    if TAGGER in feature.command:
        words = ["train", "tagger", "gold.conll", "--steps", 100, "-o", TAGGER]
        time_process(*SLOTSCRIBE, *words, cwd=inputs(root, feature, 200))
    for interface in (COMMAND, *feature.calls):
        if args.interface and interface not in args.interface:
            continue
        if interface == COMMAND:
            usages = [time_command(root, feature, size) for size in sizes]
        else:
            usages = time_calls(root, name, interface, sizes)
        columns = {
            "{:,}": sizes,
            "{:.3f}": [usage.cpu if args.cpu else usage.wall for usage in usages],
            "{:,.0f}": [usage.megabytes for usage in usages],
        }
        cells = [" / ".join(map(style.format, values)) for style, values in columns.items()]
        print("|", " | ".join([name, interface, *cells]), "|", flush=True)


def time_start_up(root: Path, args: argparse.Namespace) -> None:
    """Commands with no model, whole, on their small input. `push` would need a Hub, so only its imports are timed."""
    usages = {"import Trainer": time_process(sys.executable, "-c", "from transformers import Trainer", runs=3)}
    usages |= {name: time_command(root, f, f.sizes[0], runs=3) for name, f in FEATURES.items() if not f.needs_model}
    for words in (["export", "metric", "conlleval"], ["export", "space"]):
        usages[" ".join(words[:2])] = time_process(*SLOTSCRIBE, *words, "-o", root / words[1], runs=3)
    usages["push"] = time_process(sys.executable, "-c", "from slotscribe.scripts import cli, push", runs=3)
    seconds = {name: usage.cpu if args.cpu else usage.wall for name, usage in usages.items()}
    print("| Start-up | Seconds | Share of importing Trainer |\n|---|---|---|")
    for name, taken in seconds.items():
        print(f"| {name} | {taken:.2f} | {taken / seconds['import Trainer']:.2f} |")


def main() -> None:
    names = [START_UP, *FEATURES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", nargs="*", metavar="FEATURE", help=f"any of: {', '.join(names)}")
    parser.add_argument("--interface", action="append", help="command, Python, builder, pipeline, evaluate, ...")
    parser.add_argument("--sizes", type=lambda text: list(map(int, text.split(","))), metavar="N,N,...")
    parser.add_argument("--cpu", action="store_true", help="report CPU time, which other load disturbs less")
    parser.add_argument("--worker", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.worker:
        return work(*args.worker)
    if unknown := set(args.features).difference(names):
        parser.error(f"no feature {min(unknown)!r}")
    with tempfile.TemporaryDirectory() as root:
        if START_UP in (chosen := args.features or names):
            time_start_up(Path(root), args)
        if chosen := [name for name in FEATURES if name in chosen]:
            print("\n| Feature | Interface | Sizes | Seconds | Peak MB |\n|---|---|---|---|---|")
        for name in chosen:
            time_feature(Path(root), name, args)


if __name__ == "__main__":
    main()
