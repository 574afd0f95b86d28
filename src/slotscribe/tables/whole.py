"""A file's rows as one table again, after they were read one by one."""

from collections.abc import Sequence
from dataclasses import replace

from slotscribe.files.errors import InputError

from .corpus import Corpus
from .joining import TOO_LARGE, is_too_large
from .table import Block, Table


def as_one_table(corpus: Corpus) -> Corpus:
    """What `table_per_file` would have given, totals included. Any other corpus comes back as it is."""
    if not corpus.ungrouped or (len(corpus.tables) == 1 and not corpus.totals):
        return corpus
    after: dict[int, list[Table]] = {}
    for total in corpus.totals:
        after.setdefault(id(total.after or total.table.blocks[0].headers), []).append(total.table)
    # The blocks that came from one rectangle share its headers.
    parts: dict[int, list[tuple[Table, Block | None]]] = {}
    for table in corpus.tables:
        blocks: Sequence[Block | None] = table.blocks
        for block in blocks or [None]:
            own = parts.setdefault(id(block and block.headers), [])
            above = after.pop(id(block and block.headers), [])
            below = after.pop(id(table.entities[0]), []) if table.entities else []
            own += [*((t, t.blocks[0]) for t in above), (table, block), *((t, t.blocks[0]) for t in below)]
    whole = Table([], list(dict.fromkeys(text for table in corpus.tables for text in table.references)))
    for pieces in parts.values():
        _append(whole, pieces)
    if is_too_large(whole):
        raise InputError(f"read as one table, it {TOO_LARGE}", corpus.name)
    return replace(corpus, tables=[whole], ungrouped=False, totals=[])


def _append(whole: Table, pieces: list[tuple[Table, Block | None]]) -> None:
    blocks = []
    for table, block in pieces:
        rows = range(len(table.entities)) if block is None else block.rows
        if block is not None:
            blocks.append(block.moved({row: place for place, row in enumerate(rows, len(whole.entities))}))
        whole.entities += [table.entities[row] for row in rows]
    for block in blocks[1:]:
        blocks[0].rows += block.rows
        blocks[0].sections |= block.sections
        blocks[0].stored |= block.stored
        blocks[0].signed |= block.signed
    whole.blocks += blocks[:1]
