"""Rows from the files and objects that hold tables, and tables to files."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from slotscribe.files import sheets
from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_json, read_json_lines
from slotscribe.files.outputs import output_file

from . import laid_out
from .joining import Layout
from .rows import NumberedRows
from .stored_form import block_rows, table_row
from .table import Table

SUFFIXES = (*sheets.SUFFIXES, ".jsonl", ".ndjson", ".json", ".parquet")
"""The files that hold nothing but rows, and so are read from a folder."""

_PANDAS_INDEX = re.compile(r"__index_level_\d+__|Unnamed: 0")


def laid_out_rows(path: Path, layout: Layout) -> NumberedRows:
    """A file's rows, or its rectangles if it is of a kind that people lay out."""
    if path.suffix.lower() in laid_out.SUFFIXES:
        return ((None, rectangle) for rectangle in laid_out.file_rectangles(path, layout))
    return file_rows(path)


def file_rows(path: Path, expect: Sequence[str] = (), hidden: bool = False) -> NumberedRows:
    suffix = path.suffix.lower()
    if suffix in (".jsonl", ".ndjson"):
        return read_json_lines(path)
    if suffix == ".json":
        return _json_rows(path)
    if suffix == ".parquet":
        return _parquet_rows(path)
    if suffix not in SUFFIXES:
        raise InputError(f"tables are read from {', '.join(dict.fromkeys(SUFFIXES + laid_out.SUFFIXES))} files", path)
    return sheets.read_sheet(path, expect, hidden=hidden).rows


def object_rows(rows: Any) -> NumberedRows:
    """Rows of a pandas DataFrame, a `datasets.Dataset`, or any iterable of mappings or tables."""
    if hasattr(rows, "with_format") and hasattr(rows, "num_rows"):
        return _dataset_rows(rows)
    if hasattr(rows, "itertuples"):
        return _frame_rows(rows)
    if not isinstance(rows, Iterable):
        raise InputError(f"cannot read tables from {type(rows).__name__}; give a path, a DataFrame or a list of rows")
    return ((None, row) for row in rows)


def write_tables(tables: Iterable[Table], path: str | os.PathLike[str], inputs: Iterable[object] = ()) -> None:
    """Write one table a row, with its texts. `inputs` are files that the output must not replace."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".jsonl", ".parquet"):
        raise InputError("tables are written to .jsonl or .parquet", path)
    with output_file(path, inputs) as partial:
        if suffix == ".parquet":
            import pyarrow as pa
            import pyarrow.parquet as pq

            tables = list(tables)
            rows = pa.Table.from_pylist([table_row(table, arrow=True) for table in tables], arrow_schema())
            blocks = [json.dumps(own, ensure_ascii=False) if (own := block_rows(table)) else None for table in tables]
            pq.write_table(rows.append_column("blocks", [blocks]) if any(blocks) else rows, partial)
            return
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(json.dumps(table_row(table), ensure_ascii=False) + "\n" for table in tables)


def arrow_schema() -> Any:
    import pyarrow as pa

    record = pa.struct({"key": pa.string(), "value": pa.string()})
    return pa.schema({"entities": pa.list_(pa.list_(record)), "text": pa.string(), "references": pa.list_(pa.string())})


def _json_rows(path: Path) -> NumberedRows:
    try:
        document = read_json(path)
    except InputError as error:
        # `Dataset.to_json` writes JSON Lines under this extension.
        if "Extra data" in error.cause:
            return read_json_lines(path)
        raise
    return ((None, row) for row in (document if isinstance(document, list) else [document]))


def _parquet_rows(path: Path) -> Iterator[tuple[None, Any]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with path.open("rb") as data, pq.ParquetFile(data) as file:
            for batch in file.iter_batches(1024):
                yield from _arrow_rows(batch)
    except pa.ArrowException, OSError:
        raise InputError("not a Parquet file, or a damaged one", path) from None


def _dataset_rows(dataset: Any) -> Iterator[tuple[None, Any]]:
    labels = {name: feature.names for name, feature in dataset.features.items() if hasattr(feature, "int2str")}
    for batch in dataset.with_format("arrow").iter(1024):
        for _, row in _arrow_rows(batch):
            named = {key: names[row[key]] if row[key] not in (None, -1) else None for key, names in labels.items()}
            yield None, row | named


def _arrow_rows(batch: Any) -> Iterator[tuple[None, Any]]:
    # As text, a 32-bit 4.1 stays 4.1; as a Python float it is 4.099999904632568.
    columns = {
        name: [text and float(text) for text in column.cast("string").to_pylist()]
        if column.type == "float32"
        else column.to_pylist()
        for name, column in zip(batch.column_names, batch.columns, strict=True)
        if not _PANDAS_INDEX.fullmatch(name)
    }
    return ((None, dict(zip(columns, row, strict=True))) for row in zip(*columns.values(), strict=True))


def _frame_rows(frame: Any) -> Iterator[tuple[None, Any]]:
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    if frame.columns.has_duplicates:
        raise InputError(f"two columns are named {frame.columns[frame.columns.duplicated()][0]!r}; rename one")
    frame = frame.drop(columns=[name for name in frame.columns if _PANDAS_INDEX.fullmatch(str(name))])
    for name in frame.select_dtypes("float32"):
        frame[name] = frame[name].astype(str).astype(float)
    for row in frame.astype(object).where(frame.notna(), None).to_dict("records"):
        yield None, {key: value.tolist() if hasattr(value, "tolist") else value for key, value in row.items()}
