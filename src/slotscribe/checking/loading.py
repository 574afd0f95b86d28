"""Picks the extractor for a corpus."""

import logging
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from slotscribe.files import hub
from slotscribe.files.errors import InputError
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.schema import Schema

from .columns.extractor import ColumnExtractor
from .extractor.claims import Extractor
from .extractor.trained import FILES, TrainedExtractor

logger = logging.getLogger(__name__)
COLUMNS = "columns"
_SHIPPED = Path(__file__).parents[1] / "model_cards"

type ExtractorSource = Extractor | str | os.PathLike[str] | None


def load_extractor(model: str | os.PathLike[str]) -> TrainedExtractor:
    """A folder, a Hub id, or the name of one that ships with slotscribe."""
    name = os.fspath(model)
    shipped = {folder.name.removesuffix("-extractor"): folder for folder in _SHIPPED.glob("*-extractor")}
    if (folder := shipped.get(name.removesuffix("-extractor"))) and not (Path(name) / FILES[0]).is_file():
        return _shipped_extractor(folder)
    if not Path(name).is_dir() and not hub.is_hub_id(name):
        choices = f"a folder that `train extractor` wrote, a Hub id, {', '.join(shipped)} or {COLUMNS}"
        raise InputError(f"no such extractor; give {choices}", name)
    return TrainedExtractor.load(hub.model_folder(name, FILES))


@cache
def _shipped_extractor(folder: Path) -> TrainedExtractor:
    """Loading takes as long as reading 40 texts, and a program may check them one at a time."""
    return TrainedExtractor.load(folder)


def extractor_for(corpus: Corpus, model: ExtractorSource = None) -> Extractor:
    """`model`, or else the extractor that the corpus's schema names, or else the columns' names."""
    if isinstance(model, Extractor) and not isinstance(model, TrainedExtractor):
        return model
    keys: set[str] = set().union(*(entity for table in corpus.tables for entity in table.entities))
    if absent := corpus.schema.input_keys - keys:
        logger.warning("The schema's rules use keys that no table has: %s", ", ".join(sorted(absent)))
    model = model or corpus.schema.extractor or COLUMNS
    if model == COLUMNS:
        return ColumnExtractor(corpus.tables, corpus.schema)
    extractor = model if isinstance(model, TrainedExtractor) else load_extractor(model)
    if replace(corpus.schema, entities={}) != Schema() or corpus.schema != Schema.infer(corpus.tables):
        extractor = extractor.with_schema(corpus.schema)
    if keys.isdisjoint(extractor.labels.kinds.keys() - extractor.schema.name_keys):
        known, given = (", ".join(list(names)[:6]) for names in (extractor.labels.kinds, sorted(keys)))
        cause = f"the extractor {extractor.name} knows keys such as {known}, but the tables have {given}"
        raise InputError(f"{cause}; train one on such tables, or give `extractor={COLUMNS!r}`", corpus.name)
    if unknown := sorted(
        keys.difference(extractor.labels.kinds, extractor.schema.name_keys, extractor.schema.unstated)
    ):
        logger.warning(
            "The extractor was not trained on these keys, so it cannot check them: %s", ", ".join(unknown[:20])
        )
    return extractor
