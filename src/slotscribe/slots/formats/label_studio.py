"""Label Studio's full JSON export. Its JSON-MIN export is read as plain rows."""

from typing import Any

from slotscribe.files.errors import InputError

from ..utterance import Utterance
from .contents import Reading, record, records, texts
from .utterance_rows import read_spans


def is_task(row: Any) -> bool:
    return isinstance(row, dict) and isinstance(row.get("data"), dict)


def is_annotated(task: dict[str, Any]) -> bool:
    return bool(task.get("annotations") or task.get("completions"))


def read_task(task: dict[str, Any], reading: Reading, need_annotation: bool) -> Utterance | None:
    written = records(task.get("annotations") or task.get("completions"), "annotations")
    annotations = [annotation for annotation in written if not annotation.get("was_cancelled")]
    if not annotations and need_annotation:
        reading.notes["tasks left out as skipped or not yet annotated"] += 1
        return None
    if len(annotations) > 1:
        reading.notes["tasks with several annotations, of which the ground truth or the latest is read"] += 1
    ranked = sorted(annotations, key=lambda each: (bool(each.get("ground_truth")), str(each.get("updated_at", ""))))
    results = records(ranked[-1].get("result"), "result") if ranked else []
    values = [record(result.get("value"), "value") for result in results]
    text = _text(task["data"], [result.get("to_name") for result in results])
    spans = [span for value in values if value.get("labels") for span in read_spans(value, text)]
    choices = [choice for value in values if "start" not in value for choice in texts(value.get("choices"), "choices")]
    return reading.from_spans(text, spans, choices[0] if len(choices) == 1 else None)


def _text(data: dict[str, Any], named: list[Any]) -> str:
    fields = {key: value for key, value in data.items() if isinstance(value, str)}
    for key in (*map(str, named), "text", *(fields if len(fields) == 1 else ())):
        if key in fields:
            return fields[key]
    raise InputError(f"cannot tell which of the fields {', '.join(data)} was annotated; name it text")
