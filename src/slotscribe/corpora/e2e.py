"""The E2E challenge (Novikova et al. 2017): one restaurant a table, with several references."""

import re
from collections.abc import Iterator

from slotscribe.files.sheets import read_sheet
from slotscribe.tables.table import Table

from .download import CorpusFile, fetch, github_url

_COMMIT = "ab0d967dd5729ce455ef14ba9ffafc456a335264"
_FILES = {
    "train": ("trainset.csv", "fa3a5e1124d2aa0d768881e38f8ee73e63d5880d"),
    "dev": ("devset.csv", "c45950a0771c769d787a33fdf56439cb890005d7"),
    "test": ("testset_w_refs.csv", "86733864c96dc18cbaa5f18042356296ef679302"),
}
_RECORD = re.compile(r"\s*([^,\[\]]+)\[([^\]]*)\]")


def read_split(split: str) -> Iterator[Table]:
    name, checksum = _FILES[split]
    sheet = read_sheet(fetch(CorpusFile(f"e2e/{name}", github_url("tuetschek/e2e-dataset", _COMMIT, name), checksum)))
    meaning, reference = sheet.column("mr"), sheet.column("ref")
    references: dict[str, list[str]] = {}
    for _, cells in sheet.rows:
        references.setdefault(cells[meaning], []).append(cells[reference])
    for records, texts in references.items():
        yield Table([dict(_RECORD.findall(records))], texts)
