"""The texts that `check` and `score text` are given, each with its table."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from slotscribe.files.errors import InputError
from slotscribe.sources.tables import read_tables
from slotscribe.tables.corpus import Corpus
from slotscribe.tables.files import SUFFIXES
from slotscribe.tables.table import Table
from slotscribe.tables.texts import read_texts

Texts = Sequence[str] | str | os.PathLike[str]


def texts_by_table(corpus: Corpus, texts: Texts, group: str | None) -> list[list[str]]:
    """A lone table takes all the texts. Rows that name their table may come in any order."""
    tables, file = corpus.tables, None
    if isinstance(texts, str | os.PathLike):
        file = Path(texts)
        if any(map(file.samefile, corpus.files)) and any(table.references for table in tables):
            return [table.references for table in tables]
        if file.suffix.lower() in SUFFIXES and len(tables) > 1:
            bare = replace(corpus, tables=[Table(table.entities) for table in tables])
            return [table.references for table in read_tables(bare, texts=file, group=group).tables]
        texts = read_texts(file, len(tables))
        if not texts:
            raise InputError("there are no texts", file)
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise InputError(f"text {number} is {type(text).__name__}, not str; of what `write` returns, give `.text`")
    if len(tables) == 1:
        return [[text for text in texts if text.strip()]]
    if len(texts) != len(tables):
        advice = "give one text a table"
        if all(len(table.entities) == 1 for table in tables):
            advice += "; each row is a table unless `group=` or `table_per_file=True` joins rows"
        raise InputError(f"there are {len(texts):,} texts for {len(tables):,} tables; {advice}", file)
    return [[text] for text in texts]
