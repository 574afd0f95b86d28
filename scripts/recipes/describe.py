"""Write a paragraph about each table, with no model."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_file, refuse_inputs
from slotscribe.sources.tables import read_tables
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.schema import Schema
from slotscribe.tables.table import Table
from slotscribe.tables.whole import as_one_table
from slotscribe.writing.describing.paragraphs import paragraph
from slotscribe.writing.written import Cell, Link, Written, link_row, write_texts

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
            with output_file(output) as partial, partial.open("w", encoding="utf-8", errors="replace") as file:
                file.writelines(_page(corpus, texts))
        case _:
            write_texts(texts, output)
    return texts


def _page(corpus: Corpus, texts: list[Written]) -> Iterator[str]:
    """The page of `check`, marked from the texts' own links: nothing has to be read back."""
    from slotscribe.checking.checked import Checked
    from slotscribe.checking.html_report import html_report
    from slotscribe.checking.rows import SUPPORTED, claim_row

    results = []
    for index, (table, written) in enumerate(zip(corpus.tables, texts, strict=True)):
        claims = [
            claim_row(link.start, link.end, SUPPORTED, _explained(link, table)) | link_row(link)
            for link in written.cells
        ]
        results.append(
            Checked(written.text, claims, index, "the text's own links", table.entities, Schema(), table.blocks)
        )
    return html_report(results, ", ".join(file.name for file in corpus.files) or corpus.name)


def _explained(link: Link, table: Table) -> str:
    if isinstance(link, Cell):
        return f"{link.key}: {table.entities[link.entity][link.key]}"
    count = len(set(link.operands))
    return f"{'comparison' if link.operation == 'all' else link.operation} of {count:,} cell{'s' * (count > 1)}"
