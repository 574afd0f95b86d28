"""What the `evaluate` modules rg, cs and co share."""

import json
from collections.abc import Callable
from typing import Any, ClassVar

import datasets
import evaluate

from slotscribe.checking.extractor.trained import TrainedExtractor
from slotscribe.checking.loading import ExtractorSource, extractor_for
from slotscribe.sources.tables import read_tables
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Table

from .cached_extractor import CachedExtractor

_CITATION = "Sam Wiseman, Stuart Shieber and Alexander Rush. 2017. Challenges in Data-to-Document Generation. EMNLP."
_INPUTS = """
Args:
    predictions: the texts.
    tables: for each text, its table: a `Table`, a row with `entities`, a flat row or a RotoWire game.
    references: for each text, a reference or a list of them (cs and co only).
    extractor: a folder, a Hub id, "rotowire" or "columns". The default is the schema's.
    schema: a `Schema`, a schema file or a benchmark's name. RotoWire's games bring their own.
Returns:
    Each score, the ends of its 95% bootstrap interval (`_low`, `_high`), and `signature`.
"""


class FactMetric(evaluate.Metric):
    summary: ClassVar[str]
    score: ClassVar[Callable[..., dict[str, Any]]]
    needs_references: ClassVar[bool] = True

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        features = {"predictions": text, "tables": text}
        features |= {"references": datasets.List(text)} if self.needs_references else {}
        return evaluate.MetricInfo(
            description=self.summary,
            citation=_CITATION,
            inputs_description=_INPUTS,
            features=datasets.Features(features),
        )

    def add_batch(self, *, predictions: Any = None, references: Any = None, tables: Any = None, **_: Any) -> None:
        """Add texts. Tables travel as JSON, because Arrow would pad free keys with nulls."""
        rows = [json.dumps(table.entities) for table in read_tables(tables).tables]
        groups = None if references is None else [[r] if isinstance(r, str) else r for r in references]
        super().add_batch(predictions=predictions, references=groups, tables=rows)

    def add(self, *, prediction: Any = None, reference: Any = None, tables: Any = None, **plural: Any) -> None:
        """Add one text and its table. `evaluate.combine` passes them under the plural names."""
        text, group = plural.get("predictions", prediction), plural.get("references", reference)
        self.add_batch(predictions=[text], references=None if group is None else [group], tables=[tables])

    def _compute(
        self,
        predictions: list[str],
        tables: list[str],
        references: list[list[str]] | None = None,
        extractor: ExtractorSource = None,
        schema: Schema | str | None = None,
        **_: Any,  # `evaluate.combine` gives every module the options of all.
    ) -> dict[str, Any]:
        groups = references or [[] for _ in tables]
        corpus = read_tables([Table(json.loads(t), group) for t, group in zip(tables, groups, strict=True)], schema)
        extractor = extractor_for(corpus, extractor)
        if isinstance(extractor, TrainedExtractor):
            extractor = CachedExtractor(extractor)
        return type(self).score(predictions, corpus, extractor=extractor)
