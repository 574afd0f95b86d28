"""The table-to-text benchmarks by name."""

from collections.abc import Iterator, Sequence

from slotscribe.files.inputs import read_json
from slotscribe.tables.table import Table

from . import e2e, wikibio
from .benchmark import Benchmark
from .download import CorpusFile, fetch, github_url
from .rotowire import game_table


def _rotowire_split(split: str) -> Iterator[Table]:
    path = f"rotowire/{'valid' if split == 'dev' else split}.json"
    url = github_url("harvardnlp/boxscore-data", "1d9c8873b43c90200a285d8e135c19d88c603320", "rotowire.tar.bz2")
    file = CorpusFile(path, url, "695f3be8269528b5b401836ff091203872185846", member=path)
    return map(game_table, read_json(fetch(file)))


BENCHMARKS: dict[str, Benchmark[Table]] = {
    "rotowire": Benchmark(
        _rotowire_split,
        "Basketball box scores with game summaries (Wiseman et al. 2017).",
        "https://github.com/harvardnlp/boxscore-data",
        "None stated; the summaries are by rotowire.com.",
        may_republish=False,
    ),
    "e2e": Benchmark(
        e2e.read_split,
        "Restaurant attributes, each set with several descriptions (Novikova et al. 2017).",
        "https://github.com/tuetschek/e2e-dataset",
        "CC BY-SA 4.0",
        may_republish=True,
        license="cc-by-sa-4.0",
    ),
    "wikibio": Benchmark(
        wikibio.read_split,
        "Wikipedia infoboxes with the first sentence of their biography (Lebret et al. 2016).",
        "https://github.com/DavidGrangier/wikipedia-biography-dataset",
        "CC BY-SA 3.0",
        may_republish=True,
        license="cc-by-sa-3.0",
    ),
}


def read_benchmark(name: str, split: str | None = None) -> list[Table]:
    return BENCHMARKS[name].read(name, split)


def holds_games(tables: Sequence[Table]) -> bool:
    """Whether these are RotoWire games, so that they keep their schema in any file format."""
    keys = ("PLAYER_NAME", "TEAM-NAME", "HOME_AWAY")
    return all(any(key in entity for entity in table.entities) for table in tables for key in keys)
