"""Upload a folder that slotscribe wrote to the Hugging Face Hub."""

import os
from pathlib import Path
from typing import Any

from huggingface_hub import CommitOperationAdd, HfApi, RepoCard
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled
from huggingface_hub.utils import httpx
from yaml import YAMLError

from slotscribe.corpora.benchmark import NOT_FOR_REPUBLISHING
from slotscribe.files.errors import InputError
from slotscribe.files.inputs import read_text
from slotscribe.files.outputs import written_files
from slotscribe.model_cards.card_templates import CARD, with_hub_id

from .export_metric import script_name


def push(folder: str | os.PathLike[str], repository: str, *, public: bool = False) -> str:
    """Upload a dataset, model, metric or Space as one commit to `repository` (`owner/name`), and return its address.

    Only the files that slotscribe wrote are sent. An existing repository keeps its visibility, which must be as asked.
    """
    folder = Path(folder)
    files = _files(folder)
    card = _card_metadata(folder / CARD)
    kind = _kind(folder, files, card)
    if kind == "space" and "metric" in (card.get("tags") or ()):
        script = script_name(repository.rpartition("/")[2])
        files = {script if name.endswith(".py") else name: file for name, file in files.items()}
    hub = HfApi(library_name="slotscribe")
    try:
        url = hub.create_repo(repository, private=not public, repo_type=kind, space_sdk=card.get("sdk"), exist_ok=True)
        if hub.repo_info(url.repo_id, repo_type=kind).private is not (not public):
            state, option = ("private", "leave out") if public else ("public", "give")
            raise InputError(f"the repository exists and is {state}; {option} `public=True`, or change it on the Hub")
        contents: dict[str, Any] = files | {CARD: with_hub_id(read_text(files[CARD]), url.repo_id).encode()}
        additions = [CommitOperationAdd(name, content) for name, content in contents.items()]
        hub.create_commit(url.repo_id, additions, commit_message="Upload with slotscribe", repo_type=kind)
    except HfHubHTTPError as error:
        if error.response.status_code in (401, 403):
            cause = "the Hub refused; run `hf auth login` with a token that may write here"
        else:
            cause = f"the Hub answered {error.response.status_code}: {error.server_message or 'try again later'}"
        raise InputError(cause, repository) from None
    except httpx.TransportError, OfflineModeIsEnabled:
        raise InputError(f"cannot reach {hub.endpoint}; check the network and HF_HUB_OFFLINE", repository) from None
    except ValueError as error:  # a name or a card that the Hub does not take
        raise InputError(" ".join(str(error).split()), repository) from None
    return str(url)


def _files(folder: Path) -> dict[str, Path]:
    names = written_files(folder) if folder.is_dir() else []
    if CARD not in names:
        raise InputError("give a folder that `slotscribe export` or `slotscribe train` wrote", folder)
    files = {name: folder / name for name in names}
    for name, file in files.items():
        if not file.is_file() or not file.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"the folder has lost its own {name}; make it again", folder)
    if NOT_FOR_REPUBLISHING in files:
        terms = read_text(files[NOT_FOR_REPUBLISHING]).strip()
        raise InputError(f"not pushed, because its terms do not allow republishing: {terms}", folder)
    return files


def _card_metadata(card: Path) -> dict[str, Any]:
    text = read_text(card)
    try:
        return RepoCard(text, ignore_metadata_errors=True).data.to_dict()
    except (YAMLError, ValueError) as error:
        raise InputError(f"the card's header cannot be read: {' '.join(str(error).split())}", card) from None


def _kind(folder: Path, files: dict[str, Path], card: dict[str, Any]) -> str:
    if "config.json" in files:
        return "model"
    if "configs" in card:
        return "dataset"
    if "sdk" in card:
        return "space"
    raise InputError("this is not a dataset, a model, a metric or a Space", folder)
