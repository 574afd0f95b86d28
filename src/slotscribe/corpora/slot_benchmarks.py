"""The five slot-tagging benchmarks of the template-filling paper, with its splits."""

from functools import partial

from slotscribe.slots.utterance import Utterance

from . import atis, m2m, media, snips
from .benchmark import Benchmark

_SNIPS_HOME = "https://github.com/sonos/nlu-benchmark"

BENCHMARKS: dict[str, Benchmark[Utterance]] = {
    "atis": Benchmark(
        atis.read_split,
        "Flight queries in English (Dahl et al., 1994).",
        "https://github.com/monologg/JointBERT",
        "An LDC corpus: download, do not republish",
        may_republish=False,
    ),
    "m2m": Benchmark(
        m2m.read_split,
        "User turns of restaurant and cinema bookings in English (Shah et al., 2018).",
        "https://github.com/google-research-datasets/simulated-dialogue",
        'Provided "as is"',
        may_republish=False,
    ),
    "snips": Benchmark(
        partial(snips.read_split, full=True),
        "Voice assistant requests in English (Coucke et al., 2018).",
        _SNIPS_HOME,
        "CC0",
        may_republish=True,
        license="cc0-1.0",
    ),
    "snips70": Benchmark(
        partial(snips.read_split, full=False),
        "The small training files of SNIPS, with the same test set (Coucke et al., 2018).",
        _SNIPS_HOME,
        "CC0",
        may_republish=True,
        license="cc0-1.0",
    ),
    "media": Benchmark(
        media.read_split,
        "Transcribed hotel bookings in French (Bonneau-Maynard et al., 2005).",
        "https://catalog.elra.info",
        "Licensed by ELRA (E0024): bring your own copy",
        may_republish=False,
    ),
}


def read_benchmark(name: str, split: str | None = None) -> list[Utterance]:
    """Read one split, or all of them."""
    return BENCHMARKS[name].read(name, split)
