"""Marks each claim in a text against its table."""

import json
import os
from pathlib import Path
from typing import Any

from slotscribe.checking.loading import ExtractorSource, extractor_for
from slotscribe.checking.mix_ups import merge_mix_ups
from slotscribe.checking.reports import Checked, html_report
from slotscribe.checking.verdicts import judge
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
    model = extractor_for(corpus, extractor)
    pairs = [(i, text) for i, own in enumerate(texts_of_tables) for text in own or [""]]
    claims = model.extract([corpus.tables[index] for index, _ in pairs], [text for _, text in pairs])
    derived = [model.schema.derive(table.entities) for table in corpus.tables]
    results = []
    for (index, text), found in zip(pairs, claims, strict=True):
        context = (text, derived[index], model.schema)
        rows = merge_mix_ups(found, judge(found, *context), *context)
        results.append(Checked(text, rows, index, model.signature, derived[index], model.schema))
    if output is not None:
        with (
            output_file(output, [texts, *corpus.files]) as path,
            path.open("w", encoding="utf-8", errors="replace") as file,
        ):
            if suffix == ".jsonl":
                file.writelines(json.dumps(r.to_dict(), ensure_ascii=False) + "\n" for r in results)
            else:
                file.writelines(html_report(results))
    return results
