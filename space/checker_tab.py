"""Check a text against a table."""

from typing import Any

import gradio as gr

from slotscribe.tables.corpus import Corpus

from . import views
from .limited_process import confined
from .table_picker import TablePicker
from .tables import Offer, check_text
from .widgets import Updates, panel, reporting

_PROMPT = "Paste a text about this table, and press Check"


class CheckerTab:
    def __init__(self, offers: list[Offer], own: Corpus | None) -> None:
        self.picker = TablePicker("check", offers, own)
        with gr.Row(elem_classes="controls"):
            box: dict[str, Any] = {"lines": 3, "max_lines": 12, "container": False, "scale": 3, "min_width": 300}
            self.text = gr.Textbox(offers[0].table.text, label="Text", placeholder=_PROMPT, elem_id="text", **box)
            button = gr.Button("Check", variant="primary", elem_id="check")
        self.result = panel("checked", self._first_view(offers[0]))
        self.picker.on_pick(self.show, self.result, [self.text])
        button.click(reporting(self.result, self.check), [self.text, *self.picker.grids], self.result, api_name="check")

    def show(self, offer: Offer) -> Updates:
        """A table without a text leaves the box alone, as the visitor may have pasted theirs first."""
        return {self.result: self._first_view(offer)} | ({self.text: offer.table.text} if offer.table.text else {})

    def check(self, text: str | None, *frames: Any) -> Updates:
        return {self.result: _checked(text or "", self.picker.edited(frames))}

    def _first_view(self, offer: Offer) -> str:
        text = offer.table.text
        return _checked(text, self.picker.corpus(offer.table)) if text else views.message(_PROMPT)


def _checked(text: str, corpus: Corpus) -> str:
    page, notes = confined(check_text, text, corpus)
    return views.notes([note for note in notes if note not in page]) + views.report(page)
