"""`evaluate.combine` gives rg, cs and co the same texts in turn. This spares the later ones the reading."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from slotscribe.checking.extractor.claims import Claim, Extractor
from slotscribe.checking.extractor.trained import TrainedExtractor
from slotscribe.tables.table import Table


class CachedExtractor(Extractor):
    """Keeps the claims of the latest call. A trained extractor's depend only on its schema, the table and the text."""

    _latest: ClassVar[dict[tuple[str, str, str], list[Claim]]] = {}

    def __init__(self, extractor: TrainedExtractor) -> None:
        self.signature, self.schema, self._extractor = extractor.signature, extractor.schema, extractor

    def extract(self, tables: Sequence[Table], texts: Sequence[str]) -> Iterator[list[Claim]]:
        reader, known = f"{self.signature} {self.schema}", self._latest
        keys = [(reader, repr(table.entities), text) for table, text in zip(tables, texts, strict=True)]
        new = [at for at, key in enumerate(keys) if key not in known]
        found = self._extractor.extract([tables[at] for at in new], [texts[at] for at in new])
        claims = [known[key] if key in known else next(found) for key in keys]
        CachedExtractor._latest = dict(zip(keys, claims, strict=True))
        return iter(claims)
