"""An `evaluate` module as a folder of its own, with its card and the wheel that it needs."""

import html
import os
import re
import shutil
from pathlib import Path

from slotscribe.files.errors import InputError
from slotscribe.files.outputs import output_folder
from slotscribe.metrics import module_path
from slotscribe.model_cards.card_templates import CARD, write_card

from ..wheel import write_wheel


def export_metric(metric: str, output: str | os.PathLike[str]) -> Path:
    """`metric` is conlleval, bleu, rg, cs or co. `evaluate.load(output)` loads the result."""
    script, name = Path(module_path(metric), f"{metric}.py"), Path(output).resolve().name
    with output_folder(output) as folder:
        shutil.copyfile(script, folder / script_name(name))
        wheel = write_wheel(folder)
        (folder / "requirements.txt").write_text(f"./{wheel}\n", encoding="utf-8")
        write_card(folder, "metric", metric=metric, name=name, wheel=wheel)
        # The Hub keeps metrics as Spaces, and a Space needs a page.
        text = (folder / CARD).read_text(encoding="utf-8").partition("\n---\n")[2]
        page = f'<!doctype html>\n<meta charset="utf-8">\n<title>{metric}</title>\n<pre>{html.escape(text)}</pre>\n'
        (folder / "index.html").write_text(page, encoding="utf-8")
    return Path(output)


def script_name(home: str) -> str:
    """`evaluate` looks for a script named like its folder or repository, and imports it under that name."""
    if not re.fullmatch(r"[\w-]+", home):
        raise InputError("`evaluate` loads a metric only if its name has just letters, digits, - and _", home)
    return f"{home}.py"
