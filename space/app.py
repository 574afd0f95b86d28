"""The three tabs as one Gradio app."""

import os
from pathlib import Path
from typing import Any

import gradio as gr

from slotscribe import InputError, read_tables
from slotscribe.scripts.recipes.write import SHIPPED_WRITER, load_writer

from . import limits
from .checker_tab import CheckerTab
from .tables import examples, offers_of
from .tagger_tab import TaggerTab
from .widgets import markup
from .writer_tab import WriterTab

_MASTHEAD = "<h1>slotscribe</h1><p>Small models between text and records: slots from text, and text from tables.</p>"
_HOUR = 3600
# The visitor's own fonts, so that the page downloads none.
_SANS = [gr.themes.Font(name) for name in ("Segoe UI", "Roboto", "Helvetica Neue", "Arial", "sans-serif")]
_MONO = [gr.themes.Font(name) for name in ("ui-monospace", "Menlo", "Consolas", "monospace")]


class App(gr.Blocks):
    def launch(self, *arguments: Any, **options: Any) -> Any:
        """Gradio takes the look and some limits only here, so a plain `launch()` must bring them."""
        defaults: dict[str, Any] = {
            "theme": gr.themes.Default(primary_hue="blue", neutral_hue="slate", font=_SANS, font_mono=_MONO),
            "css_paths": Path(__file__).with_name("style.css"),
            "footer_links": [],
            "max_file_size": limits.UPLOAD_BYTES,
            "state_session_capacity": limits.SESSIONS,
            "enable_monitoring": False,
        }
        return super().launch(*arguments, **defaults | options)


def build_app(
    writer: str | os.PathLike[str] | None = SHIPPED_WRITER,
    tables: Any = None,
    minutes: float = limits.TRAINING_MINUTES,
) -> App:
    """Return the app, ready for `launch()`.

    `writer` is a folder, a Hub id, `rotowire`, or None for sentence templates alone. `tables`, anything that
    `read_tables` reads, join the examples that every visitor sees. `minutes` limits each training.
    """
    if not minutes > 0:
        raise InputError(f"the minutes of training must be above 0, not {minutes:g}")
    own = None if tables is None else read_tables(tables)
    offers = (offers_of(own) if own else []) + examples()
    pipeline = None if writer is None else load_writer(writer)
    with App(title="slotscribe", analytics_enabled=False, delete_cache=(_HOUR // 6, _HOUR), fill_width=True) as app:
        markup(_MASTHEAD, "masthead")
        with gr.Tab("Build a tagger"):
            app.unload(TaggerTab(minutes).stop)  # Others should not wait for a visitor who has left.
        with gr.Tab("Write from a table"):
            WriterTab(pipeline, offers, own)
        with gr.Tab("Check a text"):
            CheckerTab(offers, own)
    return app.queue(max_size=limits.WAITING_JOBS)


def serve(*, host: str | None = None, port: int | None = None, **options: Any) -> None:
    """Serve `build_app(**options)` until interrupted. Without `host` and `port`, Gradio's own settings hold."""
    build_app(**options).launch(server_name=host, server_port=port)
