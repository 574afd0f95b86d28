"""Write from a table, with the model or from sentence templates."""

from typing import Any

import gradio as gr

from slotscribe import InputError, Schema
from slotscribe.tables.corpus import Corpus

from . import views
from .limited_process import confined
from .starter_templates import starter_templates
from .table_picker import TablePicker
from .tables import Offer, fill_templates
from .widgets import Updates, panel, reporting, yaml_editor

MODEL, TEMPLATES = "Trained writer", "Sentence templates"


class WriterTab:
    def __init__(self, writer: Any, offers: list[Offer], own: Corpus | None) -> None:
        """`writer` is a `table-to-text` pipeline, or None."""
        self.writer = writer
        self.picker = TablePicker("write", offers, own)
        corpus, method, templates = self._start(offers[0])
        with gr.Row(elem_classes="controls"):
            methods = [MODEL, TEMPLATES] if writer else [TEMPLATES]
            self.method = gr.Radio(methods, value=method, label="Written by", container=False, scale=3, min_width=300)
            button = gr.Button("Write", variant="primary", elem_id="write")
        with gr.Column(visible=method == TEMPLATES) as self.templates_box:
            self.templates = yaml_editor("templates", TEMPLATES, templates, lines=4, max_lines=12)
        self.result = panel("written", self._written(corpus, method, templates))

        # One at a time, as they share the model.
        queue: dict[str, Any] = {"concurrency_id": "writer", "concurrency_limit": 1}
        self.picker.on_pick(self.show, self.result, [self.method, self.templates, self.templates_box], **queue)
        gr.on(
            [button.click, self.method.input],
            self.write,
            [self.method, self.templates, *self.picker.grids],
            [self.result, self.templates_box],
            api_name="write",
            show_progress_on=self.result,
            **queue,
        )

    def show(self, offer: Offer) -> Updates:
        corpus, method, templates = self._start(offer)
        written = reporting(self.result, lambda: {self.result: self._written(corpus, method, templates)})
        return written() | {self.method: method, self.templates: templates} | self._box(method)

    def write(self, method: str, templates: str, *frames: Any) -> Updates:
        def written() -> Updates:
            return {self.result: self._written(self.picker.edited(frames), method, templates or "")}

        return reporting(self.result, written)() | self._box(method)

    def _box(self, method: str) -> Updates:
        return {self.templates_box: gr.update(visible=method == TEMPLATES)}

    def _start(self, offer: Offer) -> tuple[Corpus, str, str]:
        """The table, the best way to write about it, and templates for it."""
        corpus = self.picker.corpus(offer.table)
        templates = offer.templates or starter_templates(corpus)
        return corpus, TEMPLATES if self._unknown_keys(corpus) is None else MODEL, templates

    def _unknown_keys(self, corpus: Corpus) -> set[str] | None:
        """None if the model cannot write about this table at all."""
        try:
            return self.writer.tokenizer.encode_table(corpus.tables[0]).unknown_keys if self.writer else None
        except ValueError:
            return None

    def _written(self, corpus: Corpus, method: str, templates: str) -> str:
        [table] = corpus.tables
        if method == TEMPLATES:
            written, notes = confined(fill_templates, templates, corpus)
            return views.notes(notes) + views.traced(written.to_row(), table, corpus.schema)
        if (unknown := self._unknown_keys(corpus)) is None:
            raise InputError(
                "the trained writer learned from another kind of table; use sentence templates for this one"
            )
        result = self.writer(table, attention=True)
        if not result["text"]:
            raise InputError("the trained writer knows no sentence that these cells support; try sentence templates")
        notes = [f"The writer has never seen {', '.join(sorted(unknown))}, and leaves that out"] if unknown else []
        schema = Schema.from_dict(self.writer.tokenizer.vocabulary.schema)
        return views.notes(notes) + views.traced(result, table, schema)
