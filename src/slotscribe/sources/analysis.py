"""Describe corpora, advise on generating from them, and rank them by difficulty."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file
from slotscribe.slots.analysis.comparison import Analysis
from slotscribe.slots.analysis.profile import Profile

from .corpus_splits import read_corpora


def analyze(
    *sources: Any,
    test: Any = None,
    dev: Any = None,
    lists: Mapping[str, Any] | None = None,
    output: str | os.PathLike[str] | None = None,
) -> Analysis:
    """Measure each source as a corpus of its own, and write the result to `output` (.html or .json) if it is given."""
    suffix = None if output is None else Path(output).suffix.lower()
    if suffix not in (None, ".html", ".json"):
        raise InputError("an analysis is written as .html or .json", output)
    corpora = read_corpora(sources, test, dev, lists)
    analysis = Analysis([Profile.of(corpus) for corpus in corpora])
    if output is not None:
        with output_file(output, [file for corpus in corpora for file in corpus.files]) as path:
            text = analysis.to_html() if suffix == ".html" else json.dumps(analysis.to_dict(), indent=1) + "\n"
            path.write_text(text, encoding="utf-8")
    return analysis
