"""The cards of a trained tagger and a trained writer. They hold names, counts and scores, and no training text."""

import math
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from huggingface_hub import EvalResult, ModelCardData

from slotscribe.metrics.conlleval.chunk_scores import TagScores
from slotscribe.tables.corpus import Corpus
from slotscribe.values.cells import bare_number

from .card_templates import write_card
from .provenance import Origin, origins


class Measured(NamedTuple):
    """What a card's scores were measured on."""

    data: list[Origin]
    rows: int
    held_out: bool


def write_tagger_card(
    folder: Path,
    name: str,
    config: Any,
    data: list[Origin],
    sizes: dict[str, int],
    settings: dict[str, Any],
    scores: TagScores,
    measured: Measured,
    encoder: Origin | None = None,
) -> None:
    results = {"precision": scores.precision, "recall": scores.recall, "f1": scores.f1} if scores.gold else {}
    labels = sorted({tag[2:] for tag in config.tags if tag != "O"})
    fields = _shared_fields(name, "token-classification", data, settings, results, measured)
    write_card(folder, "tagger", config=config, labels=labels, sizes=sizes, scores=scores, encoder=encoder, **fields)


def write_writer_card(
    folder: Path, name: str, model: Any, corpus: Corpus, settings: dict[str, Any], loss: float, measured: Measured
) -> None:
    tables = corpus.with_texts()
    results = {"loss": loss} if math.isfinite(loss) else {}
    write_card(
        folder,
        "writer",
        **_shared_fields(name, "table-to-text", origins([corpus]), settings, results, measured),
        faithful=model.config.copying == "typed",
        patterns=model.config.patterns,
        parameters=model.num_parameters(),
        sizes={"tables": len(tables), "texts": sum(len(table.references) for table in tables)},
        keys=dict.fromkeys(key for table in tables for entity in table.entities for key in entity),
        example=_placeholders(tables[0].entities),
    )


def _shared_fields(
    name: str, task: str, data: list[Origin], settings: dict[str, Any], results: dict[str, float], measured: Measured
) -> dict[str, Any]:
    dataset = " + ".join(origin.name for origin in measured.data)
    entries = [
        EvalResult(
            task_type=task,
            dataset_type=measured.data[0].hub_id or "custom",
            dataset_name=dataset if measured.held_out else f"training data, not held out ({dataset})",
            dataset_split="dev" if measured.held_out else "train",
            metric_type=metric,
            metric_value=round(value, 4),
        )
        for metric, value in results.items()
    ]
    metadata = ModelCardData(
        library_name="transformers",
        pipeline_tag=task,
        datasets=[origin.hub_id for origin in data if origin.hub_id] or None,
        model_name=name if entries else None,
        eval_results=entries or None,
    )
    fields = {"name": name, "data": data, "settings": settings, "results": results, "measured": measured}
    return fields | {"metadata": metadata.to_dict(), "version": version("slotscribe")}


def _placeholders(entities: Sequence[dict[str, str]]) -> list[dict[str, str]]:
    """One entity of each kind, with no value of the user's."""
    kinds = list({tuple(entity): entity for entity in entities}.values())[:4]
    return [
        {
            key: key.upper() if bare_number(value) is None else str(10 + at)
            for at, (key, value) in enumerate(kind.items())
        }
        for kind in kinds
    ]
