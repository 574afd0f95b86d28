"""Gradio parts that the tabs share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import gradio as gr

from slotscribe import InputError

from . import views

type Updates = dict[Any, Any]
"""New values by component."""

_POINTING = Path(__file__).with_name("pointing.js").read_text(encoding="utf-8")


def markup(html: str, style: str) -> gr.HTML:
    return gr.HTML(html, elem_classes=["plain", style], apply_default_css=False, js_on_load=None)


def step(title: str, advice: str) -> gr.HTML:
    return markup(f"<h2>{title}</h2><p>{advice}</p>", "step")


def panel(name: str, html: str = "") -> gr.HTML:
    """Where a result shows, or the mistake that prevented it."""
    return gr.HTML(html, elem_id=name, elem_classes=["plain", "panel"], apply_default_css=False, js_on_load=_POINTING)


def yaml_editor(name: str, label: str, text: str, **options: Any) -> gr.Code:
    return gr.Code(text, "yaml", label=label, elem_id=name, interactive=True, wrap_lines=True, buttons=[], **options)


def reporting(where: gr.HTML, handler: Callable[..., Updates]) -> Callable[..., Updates]:
    """Show a visitor's mistake in place of the result. Unlike a toast, it stays while they mend it."""

    @wraps(handler)
    def reported(*arguments: Any) -> Updates:
        try:
            return handler(*arguments)
        except InputError as error:
            return {where: views.message(str(error), "error")}

    return reported
