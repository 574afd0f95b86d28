"""The five slot-tagging benchmarks of the template-filling paper, with its splits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ..errors import InputError
from ..hub import canonical_split
from ..slots.utterance import Utterance
from . import atis, m2m, media, snips

SPLITS = ("train", "dev", "test")


@dataclass(frozen=True)
class Benchmark:
    read_split: Callable[[str], list[Utterance]]
    folder: str
    """Where its files lie under SLOTSCRIBE_DATA."""
    description: str
    homepage: str
    terms: str
    may_republish: bool


_SNIPS_HOME = "https://github.com/sonos/nlu-benchmark"

BENCHMARKS = {
    "atis": Benchmark(
        atis.read_split,
        "atis",
        "Flight queries in English (Dahl et al., 1994).",
        "https://github.com/monologg/JointBERT",
        "An LDC corpus: download, do not republish",
        may_republish=False,
    ),
    "m2m": Benchmark(
        m2m.read_split,
        "m2m",
        "User turns of restaurant and cinema bookings in English (Shah et al., 2018).",
        "https://github.com/google-research-datasets/simulated-dialogue",
        'Provided "as is"',
        may_republish=False,
    ),
    "snips": Benchmark(
        partial(snips.read_split, full=True),
        "snips",
        "Voice assistant requests in English (Coucke et al., 2018).",
        _SNIPS_HOME,
        "CC0",
        may_republish=True,
    ),
    "snips70": Benchmark(
        partial(snips.read_split, full=False),
        "snips",
        "The small training files of SNIPS, with the same test set (Coucke et al., 2018).",
        _SNIPS_HOME,
        "CC0",
        may_republish=True,
    ),
    "media": Benchmark(
        media.read_split,
        "media",
        "Transcribed hotel bookings in French (Bonneau-Maynard et al., 2005).",
        "https://catalog.elra.info",
        "Licensed by ELRA (E0024): bring your own copy",
        may_republish=False,
    ),
}


def read_benchmark(name: str, split: str | None = None) -> list[Utterance]:
    """Read one split, or all of them."""
    if split is not None and canonical_split(split) not in SPLITS:
        raise InputError(f"no split {split!r}; the splits are {', '.join(SPLITS)}", name)
    splits = SPLITS if split is None else [canonical_split(split)]
    return [utterance for each in splits for utterance in BENCHMARKS[name].read_split(each)]
