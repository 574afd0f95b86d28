"""`convert`, for utterances and for tables."""

import os
from collections.abc import Iterator
from typing import Any

from slotscribe.files.errors import InputError
from slotscribe.slots.formats.writing import check_output, write_utterances
from slotscribe.slots.utterance import Utterance
from slotscribe.sources.location import source_name
from slotscribe.sources.table_detection import holds_tables
from slotscribe.sources.tables import read_tables
from slotscribe.sources.utterances import stream_utterances
from slotscribe.tables.files import write_tables


def convert(source: Any, output: str | os.PathLike[str], **table_options: Any) -> int:
    """Rewrite utterances or tables in the format that `output` names, and return their number.

    `table_options` are those of `read_tables`; giving any says that the source holds tables.
    """
    if any(table_options.values()) or holds_tables(source):
        corpus = read_tables(source, **table_options)
        write_tables(corpus.tables, output, corpus.files)
        return len(corpus.tables)
    check_output(output)
    files: list[object] = []
    utterances, count = stream_utterances(source, files), 0

    def counted() -> Iterator[Utterance]:
        nonlocal count
        for count, utterance in enumerate(utterances, 1):  # noqa: B007
            yield utterance
        if not count:
            raise InputError("there are no utterances", source_name(source))

    write_utterances(counted(), output, files)
    return count
