"""Models and datasets, on the Hub or in a folder."""

import glob
import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .errors import InputError, first_line

_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_FILE_NAME = re.compile(r"\.(csv|tsv|xls[xm]?|jsonl?|ndjson|parquet|arrow|ya?ml|txt|conll|bio|iob|xml)$", re.I)
_MODEL_FILES = ("*.json", "*.safetensors", "*.txt", "*.yaml", "*.model")


def is_hub_id(source: str) -> bool:
    """False for what looks like a mistyped path, so that a local name is not sent to the Hub."""
    return bool(_HUB_ID.fullmatch(source)) and not _FILE_NAME.search(source) and not Path(source.split("/")[0]).exists()


def is_dataset_folder(folder: Path) -> bool:
    """Whether this is a dataset repository or what `save_to_disk` wrote."""
    card = folder / "README.md"
    return _saved_to_disk(folder) or (card.is_file() and b"\nconfigs:" in card.read_bytes())


def load_splits(place: str | Path, config: str | None = None) -> dict[str, Any]:
    """Return each split's `datasets.Dataset`, from a Hub id or a folder."""
    import datasets

    try:
        if isinstance(place, Path) and _saved_to_disk(place):
            loaded = datasets.load_from_disk(str(place))
        elif isinstance(place, Path) and glob.has_magic(str(place.resolve())):
            # `load_dataset` reads the folder's path as a pattern, even through a link, so `data [v2]` matches nothing.
            with TemporaryDirectory() as scratch:
                copy = shutil.copytree(place, f"{scratch}/dataset", ignore=shutil.ignore_patterns(".*"))
                loaded = datasets.load_dataset(copy, config, cache_dir=scratch, keep_in_memory=True)
        else:
            loaded = datasets.load_dataset(str(place), config)
    except Exception as error:  # `datasets` passes on errors of many kinds from the Hub, HTTP and Arrow.
        raise InputError(_cause(error, is_local=isinstance(place, Path)), place) from None
    return loaded if isinstance(loaded, dict) else {"train": loaded}


def model_folder(model: str | os.PathLike[str], files: Sequence[str] = _MODEL_FILES, refresh: bool = True) -> Path:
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
    from huggingface_hub import constants, errors, snapshot_download, try_to_load_from_cache

    try:
        cached = [] if refresh else [try_to_load_from_cache(model, file) for file in files]
        if cached and all(isinstance(file, str) for file in cached):
            return Path(str(cached[0])).parent
        return Path(snapshot_download(model, allow_patterns=list(files), ignore_patterns=["*/*"]))
    except errors.HFValidationError:
        cause = "no such model folder"
    except errors.RepositoryNotFoundError, errors.RevisionNotFoundError:
        cause = "no such folder, and the Hub has no model of this name that you may read"
    except errors.LocalEntryNotFoundError:
        cause = f"no such folder, and no model of this name could be downloaded from {constants.ENDPOINT}"
        cause += "; check the name and the network"
    except Exception as error:  # The client passes on errors of many kinds from HTTP, JSON and the disk.
        cause = f"the download from {constants.ENDPOINT} failed or was cut off ({first_line(error)}); try again"
    raise InputError(cause, model)


def _saved_to_disk(folder: Path) -> bool:
    return (folder / "dataset_dict.json").is_file() or (
        (folder / "state.json").is_file() and (folder / "dataset_info.json").is_file()
    )


def _cause(error: Exception, is_local: bool) -> str:
    detail = first_line(error)
    if "onfig" in detail:
        return f"{' '.join(str(error).splitlines()[:2])}; name one as NAME:CONFIG:SPLIT"
    if is_local:
        return f"cannot read the dataset: {detail.partition(' with any supported')[0]}"
    if isinstance(error, FileNotFoundError):
        return "no such file, and the Hub shows no such dataset; for a private one, run `hf auth login`"
    if isinstance(error, ConnectionError) or "Connect" in type(error).__name__:
        return "no such file, and the Hub cannot be reached; check the name and the network"
    return f"no such file, and the Hub dataset cannot be read: {detail}"
