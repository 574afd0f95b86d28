"""Opening a saved model with the installed classes, so that no code in its folder ever runs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from huggingface_hub import constants, snapshot_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError, LocalEntryNotFoundError
from transformers.utils import logging as transformers_logging

from slotscribe.errors import InputError
from slotscribe.inputs import read_json

FORMAT_VERSION = 1
_DATA_FILES = ("*.json", "*.safetensors", "*.txt", "*.yaml", "*.model")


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


def model_folder(model: str | os.PathLike[str], files: Sequence[str] = _DATA_FILES, refresh: bool = True) -> Path:
    """Return the local folder of `model`, a folder or a Hub id. Only data files are downloaded.

    Without `refresh`, the Hub is not asked when the cache has all the named `files`.
    """
    path = Path(model)
    if path.is_dir():
        return path
    if path.exists():
        raise InputError("a model is a folder, and this is a file", model)
    if not isinstance(model, str) or (len(path.parts) > 1 and path.parent.is_dir()):
        raise InputError("no such model folder", model)
    try:
        cached = [] if refresh else [try_to_load_from_cache(model, file) for file in files]
        if cached and all(isinstance(file, str) for file in cached):
            return Path(str(cached[0])).parent
        return Path(snapshot_download(model, allow_patterns=list(files), ignore_patterns=["*/*"]))
    except HFValidationError:
        raise InputError("no such model folder", model) from None
    except HfHubHTTPError:
        cause = "no such folder, and the Hub has no model of this name that you may read"
        raise InputError(cause, model) from None
    except LocalEntryNotFoundError:
        cause = f"no such folder, and no model of this name could be downloaded from {constants.ENDPOINT}"
        raise InputError(f"{cause}; check the name and the network", model) from None


def load_model(model: str | os.PathLike[str], model_class: Any, tokenizer_class: Any) -> tuple[Any, Any]:
    """Return the network, in evaluation mode, and the tokenizer of a folder or Hub id."""
    folder = model_folder(model)
    _check_config(folder, model_class.config_class.model_type, model)
    try:
        with quiet_transformers():
            network, report = model_class.from_pretrained(folder, use_safetensors=True, output_loading_info=True)
            tokenizer = tokenizer_class.from_pretrained(folder)
    except Exception as error:  # safetensors and tokenizers raise bare Exceptions
        reason = str(error).strip().partition("\n")[0]
        raise InputError(f"the model is damaged or incomplete: {reason}", model) from error
    if report["missing_keys"]:
        raise InputError(f"the model is damaged: its weights lack {min(report['missing_keys'])}", model)
    return network.eval(), tokenizer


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
