"""Marks each claim in a text against its table."""

import json
import os
from pathlib import Path
from typing import Any

from slotscribe.checking.checked import Checked, check_texts
from slotscribe.checking.html_report import html_report
from slotscribe.checking.loading import ExtractorSource, extractor_for
from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file

from .table_texts import Texts, tables_and_texts


def check(
    tables: Any,
    texts: Texts,
    output: str | os.PathLike[str] | None = None,
    *,
    extractor: ExtractorSource = None,
    **table_options: Any,
) -> list[Checked]:
    """`tables` is anything that `read_tables` takes or returns, `texts` a list or a file, `output` .jsonl or .html."""
    suffix = "" if output is None else Path(output).suffix.lower()
    if output is not None and suffix not in (".jsonl", ".html", ".htm"):
        raise InputError("the output must end in .jsonl or .html", output)
    corpus, texts_of_tables = tables_and_texts(tables, texts, **table_options)
    results = check_texts(corpus.tables, texts_of_tables, extractor_for(corpus, extractor))
    if output is not None:
        with (
            output_file(output, [texts, *corpus.files]) as path,
            path.open("w", encoding="utf-8", errors="replace") as file,
        ):
            if suffix == ".jsonl":
                file.writelines(json.dumps(r.to_dict(), ensure_ascii=False) + "\n" for r in results)
            else:
                names = ", ".join(file.name for file in corpus.files) or corpus.name
                texts_name = Path(texts).name if isinstance(texts, str | os.PathLike) else ""
                file.writelines(html_report(results, names, texts_name))
    return results
