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

from .extractor.claims import Extractor
from .extractor.columns import ColumnExtractor
from .extractor.trained import FILES, TrainedExtractor

logger = logging.getLogger(__name__)
COLUMNS = "columns"
_SHIPPED = Path(__file__).parents[1] / "model_cards" / "rotowire-extractor"

ExtractorSource = Extractor | str | os.PathLike[str] | None


def load_extractor(model: str | os.PathLike[str]) -> TrainedExtractor:
    """A folder, a Hub id, or the shipped `rotowire`."""
    name = os.fspath(model)
    if name in ("rotowire", _SHIPPED.name) and not (Path(name) / FILES[0]).is_file():
        return _shipped_extractor()
    if not Path(name).is_dir() and not hub.is_hub_id(name):
        raise InputError("no such extractor; give a folder that `train extractor` wrote, a Hub id, or rotowire", name)
    return TrainedExtractor.load(hub.model_folder(name, FILES))


@cache
def _shipped_extractor() -> TrainedExtractor:
    """Loading takes as long as reading 40 texts, and a program may check them one at a time."""
    return TrainedExtractor.load(_SHIPPED)


def extractor_for(corpus: Corpus, model: ExtractorSource = None) -> Extractor:
    """`model`, or else the extractor that the corpus's schema names, or else the columns' names."""
    if isinstance(model, Extractor) and not isinstance(model, TrainedExtractor):
        return model
    keys: set[str] = set().union(*(entity for table in corpus.tables for entity in table.entities))
    if absent := corpus.schema.input_keys - keys:
        logger.warning("The schema's rules use keys that no table has: %s", ", ".join(sorted(absent)))
    model = model or corpus.schema.extractor or COLUMNS
    if model == COLUMNS:
        logger.warning("No trained extractor: claims were read from the column names and the schema's words.")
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
