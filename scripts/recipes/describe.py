"""Write a paragraph about each table, with no model."""

import os
import re
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file, refuse_inputs
from slotscribe.sources.tables import read_tables
from slotscribe.tables.whole import as_one_table
from slotscribe.writing.describing.paragraphs import paragraph
from slotscribe.writing.written import Written, write_texts

_SUFFIXES = (".txt", ".md", ".jsonl", ".html")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]|^[#+-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|(?<=^\d{4})[.)]")


def describe(tables: Any, output: str | os.PathLike[str] | None = None, *, words: int | None = None) -> list[Written]:
    """A text of at most `words` words for each table. A file, a DataFrame or a list of rows is one table.

    To split it, pass `read_tables(file, group=...)`. `output` is a .txt, .md, .jsonl or .html file.
    """
    if words is not None and words < 1:
        raise InputError(f"the number of words must be above 0, not {words}")
    if output is not None and Path(output).suffix.lower() not in _SUFFIXES:
        raise InputError("descriptions are written to .txt, .md, .html, or with their cells to .jsonl", output)
    corpus = as_one_table(read_tables(tables, table_per_file=True))
    if output is not None:
        refuse_inputs(output, corpus.files)
    try:
        texts = [paragraph(table, words) for table in corpus.tables]
    except InputError as error:
        raise InputError(error.cause, corpus.name) from None
    if output is None:
        return texts
    match Path(output).suffix.lower():
        case ".md":
            with output_file(output) as partial:
                paragraphs = (_MARKUP.sub(r"\\\g<0>", written.text) for written in texts)
                partial.write_text("\n\n".join(paragraphs) + "\n", encoding="utf-8", newline="\n")
        case ".html":
            from .check import check

            check(corpus, [written.text for written in texts], output)
        case _:
            write_texts(texts, output)
    return texts
