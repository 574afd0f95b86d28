"""Where the `evaluate` modules lie."""

from pathlib import Path

from slotscribe.files.errors import InputError


def module_path(name: str) -> str:
    """The folder to give `evaluate.load`, as in `evaluate.load(module_path("bleu"))`."""
    folders = {path.name: path for path in Path(__file__).parent.iterdir() if (path / f"{path.name}.py").is_file()}
    if name not in folders:
        raise InputError(f"no evaluate module {name!r}; there are {', '.join(sorted(folders))}")
    return str(folders[name])
