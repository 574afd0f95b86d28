"""Opening a saved model with the installed classes, so that no code in its folder ever runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from transformers.utils import GENERATION_CONFIG_NAME
from transformers.utils import logging as transformers_logging

from slotscribe.files.errors import InputError, first_line
from slotscribe.files.hub import model_folder
from slotscribe.files.inputs import read_json
from slotscribe.files.outputs import written_files

FORMAT_VERSION = 1
_LFS_POINTER = b"version https://git-lfs"


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """Hide the library's loading reports and progress bars, and put its settings back afterwards."""
    verbosity = transformers_logging.get_verbosity()
    transformers_logging.set_verbosity_error()
    hook = transformers_logging.set_tqdm_hook(lambda bar, args, kwargs: bar(*args, **kwargs | {"disable": True}))
    try:
        yield
    finally:
        transformers_logging.set_tqdm_hook(hook)
        transformers_logging.set_verbosity(verbosity)


def load_model(model: str | os.PathLike[str], model_class: Any, tokenizer_class: Any) -> tuple[Any, Any]:
    """Return the network, in evaluation mode, and the tokenizer of a folder or Hub id."""
    folder = model_folder(model)
    _check_config(folder, model_class.config_class.model_type, model)
    try:
        with quiet_transformers():
            network, report = model_class.from_pretrained(folder, use_safetensors=True, output_loading_info=True)
            tokenizer = tokenizer_class.from_pretrained(folder)
        # `from_pretrained` passes over a lost or broken one, and the texts would change without a word.
        if network.can_generate() and not read_json(folder / GENERATION_CONFIG_NAME):
            raise ValueError(f"{GENERATION_CONFIG_NAME} is empty")
    except Exception as error:  # safetensors and tokenizers raise bare Exceptions
        reason = _damage(folder) or first_line(error)
        raise InputError(f"the model is damaged or incomplete: {reason}; copy or train it again", model) from error
    if report["missing_keys"]:
        raise InputError(f"the model is damaged: its weights lack {min(report['missing_keys'])}", model)
    return network.eval(), tokenizer


def _damage(folder: Path) -> str | None:
    """Name the file at fault, which the libraries' own messages seldom do."""
    for name in sorted({*written_files(folder), *os.listdir(folder)}):  # noqa: PTH208
        file = folder / name
        try:
            if file.suffix == ".json":
                read_json(file)
            elif file.suffix == ".safetensors":
                safe_open(file, "pt")
        except FileNotFoundError:
            return f"{name} is missing"
        except InputError, SafetensorError:
            with file.open("rb") as opened:
                is_pointer = opened.read(len(_LFS_POINTER)) == _LFS_POINTER
            return (
                f"{name} is only a Git LFS pointer (run `git lfs pull`)"
                if is_pointer
                else f"{name} is cut off or corrupt"
            )
    return None


def _check_config(folder: Path, expected_type: str, name: str | os.PathLike[str]) -> None:
    if not (folder / "config.json").is_file():
        raise InputError("this is not a saved model: it has no config.json", name)
    config = read_json(folder / "config.json")
    found = config.get("model_type") if isinstance(config, dict) else None
    if found != expected_type:
        raise InputError(f"expected a {expected_type} model, but this is a {found or 'nameless'} model", name)
    version = config.get("format_version", FORMAT_VERSION)
    if not isinstance(version, int) or version > FORMAT_VERSION:
        raise InputError(f"the model has format version {version}; upgrade slotscribe to open it", name)
