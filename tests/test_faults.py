"""The same faults, put to every command and to every kind of model."""

import hashlib
import json
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import constants, file_download, hf_api

from slotscribe import generate

V1 = Path(__file__).parent / "stored" / "v1"
WRITING = [
    "generate grammar.yaml -n 50 -o out.jsonl",
    "generate grammar.yaml -n 50 -o out.parquet",
    "convert rows.jsonl -o out.conll",
    "convert week.csv -o out.parquet",
    "extract rows.jsonl -o out.yaml",
    "analyze rows.jsonl -o out.json",
    "tag tagger rows.jsonl -o out.jsonl",
    "write writer week.csv --table-per-file -o out.txt",
    "check week.csv text.txt --table-per-file -o out.html",
    "export dataset rows.jsonl -n 5 -o out",
    "export metric bleu -o out",
    "train tagger rows.jsonl --encoder none --distribution original --steps 1 -o out",
    "train writer week.csv --table-per-file --texts text.txt --width 8 --steps 1 -o out",
]
USING = {
    "tagger": "tag {} rows.jsonl -o out.jsonl",
    "writer": "write {} week.csv --table-per-file -o out.jsonl",
    "extractor": "check week.csv text.txt --table-per-file --extractor {} -o out.jsonl",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(V1, tmp_path / "files"))
    monkeypatch.setattr("slotscribe.scripts.recipes.tagging.batches._ROUND", 4)
    monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", tmp_path / "cache")
    generate("grammar.yaml", n=20).write("rows.jsonl")
    Path("text.txt").write_text("North Tunnel picked 725 kg.\n")


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def refusal(cli, command):
    """The message of a command that must fail and change no file."""
    before = contents()
    run = cli(*command.split())
    assert run.status == (2 if command.startswith("check") else 1) and contents() == before
    assert run.err.splitlines()[-1].startswith("slotscribe: ")
    return run.err.splitlines()[-1].removeprefix("slotscribe: ")


@contextmanager
def room_for(size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("command", WRITING)
def test_a_full_disk_names_the_output_and_leaves_the_earlier_one(cli, command):
    assert cli(*command.split()).status == 0
    output = Path(command.split()[-1])
    with room_for(max(file.stat().st_size for file in [*output.rglob("*")] or [output]) // 2):
        assert refusal(cli, command).endswith(f"{output}: not written: File too large")


@pytest.mark.parametrize(
    "command",
    [
        "generate rows.jsonl -o rows.jsonl",
        "convert tables -o tables/week.jsonl",
        "extract grammar.yaml -o grammar.yaml",
        "analyze rows.json -o rows.json",
        "tag tagger rows.jsonl -o tagger/tokenizer.json",
        "write templates.yaml tables -o tables/week.jsonl",
        "check tables text.txt -o tables/week.jsonl",
        "train extractor tables --texts text.txt -o tables",
        "train writer tables --texts text.txt -o tables",
    ],
)
def test_no_command_replaces_its_input(cli, command):
    cli("convert", "week.csv", "--table-per-file", "-o", "tables/week.jsonl")
    cli("convert", "rows.jsonl", "-o", "rows.json")
    assert "would destroy the input" in refusal(cli, command)


def test_an_exported_dataset_is_an_input_too(cli):
    cli("export", "dataset", "rows.jsonl", "-n", 5, "-o", "data")
    for command in ("convert data:train -o data/data/train.parquet", "train tagger data:train --encoder none -o data"):
        assert "would destroy the input" in refusal(cli, command)


@pytest.mark.parametrize("command", [command for command in WRITING if command.endswith("-o out")])
def test_no_command_replaces_a_folder_of_other_files(cli, command):
    Path("out").mkdir()
    Path("out/config.json").write_text("mine")
    assert "files that slotscribe did not write" in refusal(cli, command)


@pytest.mark.parametrize("command", [command for command in WRITING if "rows.jsonl" in command])
def test_a_bad_row_is_named_and_nothing_is_written(cli, command):
    with Path("rows.jsonl").open("a") as file:
        file.write('{"text": "a", "spans": [[0, 9, "x"]]}\n')
    assert refusal(cli, command).startswith("rows.jsonl, line 21: ")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_terminated_command_leaves_nothing():
    before = contents()
    command = [sys.executable, "-m", "slotscribe.scripts", "generate", "grammar.yaml", "-n", "9000000", "-o", "o.yml"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not any(Path().glob(".*/o.yml")) and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        assert process.communicate()[1] == "slotscribe: interrupted\n"
    assert contents() == before


@pytest.mark.parametrize("kind", USING)
def test_any_file_that_is_cut_off_or_lost_is_reported(cli, kind):
    for file in Path(kind).iterdir():
        data = file.read_bytes()
        file.write_bytes(data[: len(data) // 2])
        message = refusal(cli, USING[kind].format(kind))
        assert file.name in message or (kind == "extractor" and "damaged" in message)
        file.unlink()
        if (kind, file.name) != ("writer", "tokenizer_config.json"):  # It holds only defaults.
            assert refusal(cli, USING[kind].format(kind)).startswith(kind)
        file.write_bytes(data)


def test_a_clone_without_its_weights_says_how_to_get_them(cli):
    Path("tagger/model.safetensors").write_text("version https://git-lfs.github.com/spec/v1\n")
    assert "git lfs pull" in refusal(cli, USING["tagger"].format("tagger"))


@pytest.mark.parametrize("kind", USING)
def test_a_model_of_another_kind_or_a_later_format_is_refused(cli, kind):
    for other in USING.keys() - {kind}:
        assert kind in refusal(cli, USING[kind].format(other))
    config = Path(kind, "config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"format_version": 99}))
    assert "upgrade slotscribe" in refusal(cli, USING[kind].format(kind))


class StandInHub(BaseHTTPRequestHandler):
    """Serves the stored models as `me/KIND`, with the server's `fault`."""

    def do_GET(self):
        parts = self.path.partition("?")[0].split("/")
        if self.server.fault == "login page":
            body = b"<html>Welcome to the hotel's network</html>"
        elif "tree" in parts:
            files = (V1 / parts[4]).iterdir()
            listing = [{"type": "file", "path": file.name, "size": file.stat().st_size, "oid": "0"} for file in files]
            body = json.dumps(listing).encode()
        elif parts[1] == "api":
            body = json.dumps({"id": "me", "sha": "a" * 40}).encode()
        else:
            body = (V1 / parts[2] / parts[-1]).read_bytes()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("X-Repo-Commit", "a" * 40)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(b"" if self.server.fault == "cut off" and "safetensors" in self.path else body)

    do_HEAD = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandInHub) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}")
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 10)  # A mirror may set one that a plain socket refuses.
        monkeypatch.setattr(hf_api.api, "endpoint", url)
        monkeypatch.setattr(file_download.time, "sleep", lambda seconds: None)  # between its retries
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("kind", USING)
def test_a_failed_download_gets_one_message_and_spoils_no_later_one(cli, hub, kind, monkeypatch):
    command = USING[kind].format(f"me/{kind}")
    for hub.fault in ("no network", "login page", "cut off", "no network"):
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", hub.fault == "no network")
        assert refusal(cli, command).startswith(f"me/{kind}: ")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    assert cli(*command.split()).status == 0


@pytest.mark.parametrize("model", ["templates.yaml", "trained"])
def test_a_forgotten_grouping_is_not_written_as_if_each_row_came_first(cli, model):
    if model == "trained":
        cli(*WRITING[-1].split()[:-1], model)
    assert "give --group or --table-per-file" in refusal(cli, f"write {model} week.csv -o out.txt")
