"""The `table-to-text` pipeline."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from math import ceil
from typing import Any

import torch
from transformers import Pipeline

from .features import EncodedTable, TableError, listed, name_keys
from .search import Demands

logger = logging.getLogger("slotscribe.writer")

_BATCH_CELLS = 80_000


class TableToTextPipeline(Pipeline):
    """Takes a table or an iterable of them, and gives `{"text", "cells"}` for each.

    Options:
        free: lift the limits that keep a text faithful.
        tokenized: spell the text as the training corpus does.
        words: about how long each text should be.
        include, exclude: names of entities that must, or must not, appear if the table has them.
        attention: add each step's offsets and its weights on the cells.
        Others, such as `num_beams`, go to `generate`.
    """

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_feature_extractor = _load_video_processor = False

    def __call__(self, inputs: Any, batch_size: int | None = None, **options: Any) -> Any:
        # The stock batching pads text, not tables, so here one "input" is a whole batch.
        is_one = isinstance(inputs, Mapping) or hasattr(inputs, "entities")
        results = list(self.stream([inputs] if is_one else inputs, batch_size, **options))
        return results[0] if is_one else results

    def stream(
        self, tables: Iterable[Any], batch_size: int | None = None, mapper: Callable[..., Any] = map, **options: Any
    ) -> Iterator[dict[str, Any]]:
        """Yield the results a batch at a time. `mapper` runs the batches, and may do so in other processes."""
        _, forward, postprocess = self._sanitize_parameters(**options)
        forward, postprocess = self._forward_params | forward, self._postprocess_params | postprocess
        batches = _batches(self._encode(tables), batch_size or self._batch_size or 64)
        results = chain.from_iterable(mapper(lambda batch: self.run_single(batch, {}, forward, postprocess), batches))
        for number, result in enumerate(results, 1):
            if not result["text"]:
                logger.warning("Table %d has no text: the model knows no sentence that is true of it.", number)
            yield result

    def _encode(self, tables: Iterable[Any]) -> Iterator[EncodedTable]:
        reported: set[str] = set()
        for number, table in enumerate(tables, 1):
            try:
                encoded = self.tokenizer.encode_table(table)
            except TableError as error:
                raise TableError(f"table {number}: {error}") from None
            if unknown := encoded.unknown_keys - reported:
                logger.warning("The model has never seen the keys %s, and leaves them out.", listed(unknown))
                reported |= unknown
            yield encoded

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        postprocess = {"tokenized": options.pop("tokenized")} if "tokenized" in options else {}
        return {}, options, postprocess

    def preprocess(self, tables: list[EncodedTable]) -> dict[str, Any]:
        batch = self.tokenizer.pad([{"input_ids": table.input_ids, "truths": table} for table in tables])
        return {"input_ids": batch["input_ids"], "tables": _Opaque(tables), "truths": batch.get("truths")}

    def _forward(
        self,
        batch: dict[str, Any],
        words: int | None = None,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
        attention: bool = False,
        **settings: Any,
    ) -> dict[str, Any]:
        if (include or exclude) and not self.tokenizer.vocabulary.typed:
            raise TableError("only a writer trained with the default preset can include or exclude entities")
        if words is not None:
            tokens = words / self.tokenizer.vocabulary.words_per_token
            settings = {"min_length": round(0.9 * tokens), "max_length": max(1, round(1.1 * tokens))} | settings
        demands = [self._demands(table, include, exclude) for table in batch["tables"].items]
        ids = self.model.generate(batch["input_ids"], demands=demands, truths=batch["truths"], **settings)
        weights = self.model(batch["input_ids"], ids, output_attentions=True).attentions if attention else None
        return batch | {"ids": ids, "weights": weights, "demands": _Opaque(demands)}

    def _demands(self, table: EncodedTable, include: Sequence[str], exclude: Sequence[str]) -> Demands:
        vocabulary = self.tokenizer.vocabulary
        wanted, unwanted = (find_entities(table.entities, names, vocabulary.schema) for names in (include, exclude))
        if set(wanted) & set(unwanted):
            raise TableError("an entity cannot be both included and excluded")
        if len(unwanted) == len(table.entities):
            raise TableError("every entity of the table is excluded")
        # A free text could spell a name out instead of copying it.
        names = [name for row in unwanted for name in _names(table.entities[row], vocabulary.schema)]
        spelled = {" " + name.split()[-1] for name in names} & vocabulary.token_ids.keys()
        return Demands(tuple(wanted), frozenset(unwanted), frozenset(vocabulary.token_ids[word] for word in spelled))

    def postprocess(self, outputs: dict[str, Any], tokenized: bool = False) -> list[dict[str, Any]]:
        results = []
        for row, (table, demands) in enumerate(zip(outputs["tables"].items, outputs["demands"].items, strict=True)):
            known = {"truths": outputs["truths"][row]} if outputs["truths"] else {}
            result = self.tokenizer.render(outputs["ids"][row].tolist(), table, tokenized, **known)
            steps = result.pop("steps")
            written = {cell["entity"] for cell in result["cells"]}
            schema = self.tokenizer.vocabulary.schema
            names = {table.indices[at]: max(_names(table.entities[at], schema), key=len) for at in demands.include}
            # Rows of several periods may bear one name.
            for name in set(names.values()) - {names.get(entity) for entity in written}:
                raise TableError(f"the model finds nothing in the table to say about {name}")
            if outputs["weights"] is not None:
                result["attention"] = _attention(steps, outputs["weights"][row], table)
            results.append(result)
        return results


def find_entities(entities: Sequence[Mapping[str, str]], names: Sequence[str], schema: Mapping[str, Any]) -> list[int]:
    """The indices of the entities that bear one of `names`, full or short, in any case."""
    wanted = {name.strip().casefold() for name in ([names] if isinstance(names, str) else names)}
    found = []
    for index, entity in enumerate(entities if wanted else ()):
        own = _names(entity, schema)
        if wanted.intersection(map(str.casefold, own + [f"{first} {second}" for first in own for second in own])):
            found.append(index)
    return found


def _names(entity: Mapping[str, str], schema: Mapping[str, Any]) -> list[str]:
    own = [entity[key].strip() for key in sorted(name_keys(schema)) if entity.get(key, "").strip()]
    return own + [alias for name in own for alias in schema["aliases"].get(name, ())]


def _batches(tables: Iterator[EncodedTable], most: int) -> Iterator[list[EncodedTable]]:
    while chunk := list(islice(tables, most)):
        cells = max(len(table.entities) for table in chunk) * max(table.input_ids.shape[1] for table in chunk)
        size = ceil(len(chunk) / ceil(len(chunk) / max(1, _BATCH_CELLS // cells)))  # no small batch at the end
        yield from (chunk[start : start + size] for start in range(0, len(chunk), size))


class _Opaque:
    """Keeps the pipeline, which moves tensors between devices, from taking named tuples apart."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items


def _attention(steps: list[tuple[int, int]], weights: torch.Tensor, table: EncodedTable) -> list[dict[str, Any]]:
    """For each written token, the cells that get at least a thousandth of its attention."""
    keys = [list(entity) for entity in table.entities]
    return [
        {
            "start": start,
            "end": end,
            "cells": [
                {"entity": table.indices[entity], "key": keys[entity][record], "weight": float(step[entity, record])}
                for entity, record in (step >= 1e-3).nonzero().tolist()
            ],
        }
        for (start, end), step in zip(steps, weights, strict=True)
        if end > start
    ]
