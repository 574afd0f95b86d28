"""The tables and the texts that `check` and `score text` are given, each text with its table."""

import logging
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from slotscribe.files import markup
from slotscribe.files.documents import read_document
from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_text, refuse_larger
from slotscribe.files.piped import STANDARD_INPUT, read_piped
from slotscribe.sources.tables import read_quietly, say_what_was_left_out
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.files import SUFFIXES
from slotscribe.tables.joining import Layout
from slotscribe.tables.texts import TextCountError, attach_texts, read_texts
from slotscribe.tables.unsettled import refuse_unsettled
from slotscribe.tables.whole import as_one_table

type Texts = Sequence[str] | str | os.PathLike[str]

logger = logging.getLogger(__name__)


def tables_and_texts(
    tables: Any, texts: Texts, schema: Any = None, references: Any = None, **layout: Any
) -> tuple[Corpus, list[list[str]]]:
    """The corpus, and the texts of each of its tables. The options are those of `read_tables`, whose `texts`
    are `references` here.

    With one text and no option that joins rows, the file is the table.
    """
    if isinstance(tables, str) and tables == texts == STANDARD_INPUT:
        raise InputError("standard input can hold the tables or the texts, but not both")
    options = Layout(**layout, lenient=True)
    corpus, given = read_quietly(tables, schema, references, options), _given(texts)
    try:
        found = texts_by_table(corpus, given, options.group, options.hidden)
        # A nested document is one table with no option, so its report is one text too.
        if corpus.ungrouped and len(corpus.tables) == 1 < len(corpus.tables[0].entities) and len(found[0]) > 1:
            found = [[text]] if (text := _plain_text(given)) else found
    except TextCountError as error:
        text = _plain_text(given) if error.count > 1 else None
        if not corpus.ungrouped or (error.count != 1 and not text):
            raise
        if text:
            logger.info("%s: read as one text, since it has not one line for each row", given)
        corpus = as_one_table(corpus)
        found = texts_by_table(corpus, [text] if text else given, hidden=options.hidden)
    if not isinstance(tables, Corpus):
        say_what_was_left_out(corpus)
    for table, own in zip(corpus.tables, found, strict=True):
        refuse_unsettled(table, own, corpus.name)
    return corpus, found


def texts_by_table(corpus: Corpus, texts: Texts, group: str | None = None, hidden: bool = False) -> list[list[str]]:
    """A lone table takes all the texts. Rows that name their table may come in any order."""
    tables, file, given = corpus.tables, None, _given(texts)
    if isinstance(given, Path):
        file = given
        if file.exists() and any(map(file.samefile, corpus.files)) and any(table.references for table in tables):
            return [table.references for table in tables]
        if file.suffix.lower() in SUFFIXES and len(tables) > 1:
            bare = [replace(table, references=[]) for table in tables]
            attach_texts([bare], file, Layout(group, hidden=hidden))
            return [table.references for table in bare]
        is_document = file.suffix.lower() in markup.SUFFIXES
        given = [read_document(file)] if is_document else read_texts(file, len(tables), hidden)
        if not given or (is_document and not given[0].strip()):
            raise InputError("there are no texts", file)
    for number, text in enumerate(given, 1):
        if not isinstance(text, str):
            raise InputError(f"text {number} is {type(text).__name__}, not str; of what `write` returns, give `.text`")
    if len(tables) == 1:
        return [[text for text in given if text.strip()]]
    if len(given) != len(tables):
        advice = "give one text a table"
        if all(len(table.entities) == 1 for table in tables):
            advice += "; each row is a table unless `group=` or `table_per_file=True` joins rows"
        raise TextCountError(len(given), len(tables), advice, file)
    return [[text] for text in given]


def _given(texts: Texts) -> Path | Sequence[str]:
    """A string is a file's name, unless it is plainly a sentence."""
    if not isinstance(texts, str):
        return texts if isinstance(texts, Path) or not isinstance(texts, os.PathLike) else Path(texts)
    if texts == STANDARD_INPUT:
        return read_piped(texts=True)
    is_sentence = len(texts.split()) > 2 and not re.search(r"\.[a-z]\w{1,7}$", texts) and not os.path.exists(texts)  # noqa: PTH110
    return [texts] if is_sentence else Path(texts)


def _plain_text(given: Path | Sequence[str]) -> str | None:
    if isinstance(given, Path) and given.suffix.lower() not in (*SUFFIXES, *markup.SUFFIXES):
        refuse_larger(given, markup.MAX_BYTES, "a document")
        return read_text(given)
    return None
