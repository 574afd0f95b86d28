"""A menu of tables with an upload button and an editor."""

from collections.abc import Callable, Sequence
from typing import Any

import gradio as gr

from slotscribe import InputError, Schema, Table, read_tables
from slotscribe.tables.corpus import Corpus

from . import limits, tables, views
from .limited_process import confined
from .tables import Offer
from .widgets import Updates, reporting

_GRIDS = 3  # A game has players, teams and a day.
_INFERRED = "entity"


class TablePicker:
    def __init__(self, name: str, offers: list[Offer], own: Corpus | None) -> None:
        """`own` are the tables of the server's owner, whose schema also serves tables that look like them."""
        self.name, self.offers, self.own = name, offers, own
        with gr.Row(elem_classes="controls"):
            labels = [offer.label for offer in offers]
            self.menu = gr.Dropdown(
                labels,
                label="Table",
                elem_id=f"{name}-table",
                container=False,
                scale=3,
                min_width=300,
                num_choices_shown=None,
            )
            self.upload = gr.UploadButton("Upload a table", file_types=list(tables.SUFFIXES), elem_id=f"{name}-upload")
        with gr.Accordion("Edit the table", open=False, elem_id=f"{name}-editor"):
            options: dict[str, Any] = {"interactive": True, "show_label": False, "latex_delimiters": [], "buttons": []}
            editors = [gr.Dataframe(max_height=360, **grid, **options) for grid in self._grids(offers[0].table)]
        self.grids = [*editors, gr.State(offers[0].table)]
        """What `edited` takes: the editor's grids, then the table that they were filled from."""
        self.uploaded = gr.State([])

    def corpus(self, table: Table) -> Corpus:
        keys = set(tables.columns_of(table.entities))
        known = tables.columns_of(self.own.tables[0].entities) if self.own else []
        schema = self.own.schema if self.own and 2 * len(keys.intersection(known)) > len(keys) else None
        return Corpus([table], read_tables([table], schema).schema, "")

    def edited(self, values: Sequence[Any]) -> Corpus:
        """The table as the editor's grids hold it."""
        *frames, picked = values
        limits.at_most(2 * limits.CELLS, sum(frame.size for frame in frames), "cells", "the editor")
        entities = []
        for frame in frames:
            keys = [str(key).strip() for key in frame.columns]
            if len(set(keys)) < len(keys) or not all(keys):
                raise InputError("each column needs a name of its own")
            rows = (zip(keys, map(str.strip, row), strict=True) for row in frame.fillna("").astype(str).to_numpy())
            entities += [entity for row in rows if (entity := {key: cell for key, cell in row if cell})]
        if not entities:
            raise InputError("the table is empty")
        tables.check_size(entities)
        return self.corpus(Table(entities, blocks=tables.kept_blocks(picked, entities)))

    def on_pick(self, show: Callable[[Offer], Updates], panel: gr.HTML, others: list[Any], **options: Any) -> None:
        """Call `show`, which fills `panel` and may fill `others`, when a table is picked or uploaded."""

        def shown(offer: Offer) -> Updates:
            grids = (gr.update(**grid) for grid in self._grids(offer.table))
            return dict(zip(self.grids, [*grids, offer.table], strict=True)) | reporting(panel, show)(offer)

        def pick(label: str, uploaded: list[Offer]) -> Updates:
            for offer in (*uploaded, *self.offers):
                if offer.label == label:
                    return shown(offer)
            raise InputError("this table is no longer on the server; upload it again")

        def upload(file: str) -> Updates:
            uploaded, notes = confined(tables.read_upload, file)
            labels = list(dict.fromkeys(offer.label for offer in (*uploaded, *self.offers)))
            updates = shown(uploaded[0])
            updates[panel] = views.notes(notes) + updates[panel]
            return updates | {self.uploaded: uploaded, self.menu: gr.update(choices=labels, value=labels[0])}

        outputs = [panel, *others, *self.grids]
        options |= {"show_progress_on": panel}
        inputs = [self.menu, self.uploaded]
        self.menu.select(reporting(panel, pick), inputs, outputs, api_name=f"{self.name}_pick", **options)
        outputs = [*outputs, self.menu, self.uploaded]
        self.upload.upload(reporting(panel, upload), self.upload, outputs, api_name=f"{self.name}_upload", **options)

    def _grids(self, table: Table) -> list[dict[str, Any]]:
        """A grid for each kind of entity where a schema declares kinds. Those left over are empty and hidden."""
        schema = self.corpus(table).schema
        kinds = tables.by_kind(table.entities, Schema() if _INFERRED in schema.entities else schema)
        groups = [list(rows.values()) for rows in kinds.values()] if len(kinds) <= _GRIDS else [table.entities]
        grids = []
        for entities in groups + [[]] * (_GRIDS - len(groups)):
            columns = tables.columns_of(entities) or ["empty"]
            data = [[entity.get(key, "") for key in columns] for entity in entities]
            grids.append({"value": {"headers": columns, "data": data}, "visible": bool(entities) or "hidden"})
        return grids
