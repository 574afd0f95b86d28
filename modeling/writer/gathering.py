"""Puts the writer's code in a model's folder, with what it needs of slotscribe, so that the model stands alone.

The build runs this file by its path, so it uses only the standard library. So can you: `python gathering.py FOLDER`.
"""

import os
import re
import sys
from pathlib import Path

_WRITER = Path(__file__).parent
_ENTRIES = ("configuration_writer", "modeling_writer", "pipeline_writer", "tokenization_writer")
_IMPORT = re.compile(r"^( *)from (\.+|slotscribe\.)([\w.]+) import ", re.M)


def gather(folder: str | os.PathLike[str], package: Path) -> list[Path]:
    """`package` is slotscribe's folder. transformers wants a flat one, so `values.cells` becomes `values_cells`."""
    queue: list[tuple[str, ...]] = [(name,) for name in _ENTRIES]
    seen, written = set(), []
    while queue:
        if (module := queue.pop()) in seen:
            continue
        seen.add(module)

        def flatten(match: re.Match[str], module: tuple[str, ...] = module) -> str:
            parent = module[: -len(match[2])] if match[2].startswith(".") else ()
            queue.append((*parent, *match[3].split(".")))
            return f"{match[1]}from .{'_'.join(queue[-1])} import "

        source = (package if len(module) > 1 else _WRITER).joinpath(*module).with_suffix(".py")
        written.append(Path(folder, "_".join(module) + ".py"))
        written[-1].write_text(_IMPORT.sub(flatten, source.read_text(encoding="utf-8")), encoding="utf-8")
    return written


def complete(folder: str | os.PathLike[str]) -> None:
    """Mend the code that transformers has just copied. That of a saved model is flat already."""
    if __name__.startswith("slotscribe."):
        gather(folder, _WRITER.parent.parent)


if __name__ == "__main__":
    gather(sys.argv[1], _WRITER.resolve().parent.parent / "src" / "slotscribe")
