import json
import shutil
import threading
from base64 import b64decode
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from huggingface_hub import constants

from slotscribe import convert, extract
from slotscribe.files.outputs import written_files
from slotscribe.hf_datasets import export_dataset
from slotscribe.scripts import train_tagger


class StandInHub(BaseHTTPRequestHandler):
    """The calls that a commit needs. It asks for every file inline, as the Hub does for small ones."""

    def do_GET(self):
        kind, name = self.repository()
        found = self.server.repositories.get((kind, name), {})
        self.answer(200 if found else 404, {"id": name, "private": found.get("visibility") == "private"})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.headers["Authorization"] != "Bearer hf_stand_in":
            self.answer(401, {"error": "Invalid credentials"})
        elif self.path == "/api/repos/create":
            self.create(json.loads(body))
        elif "/preupload/" in self.path:
            files = [file | {"uploadMode": "regular", "shouldIgnore": False} for file in json.loads(body)["files"]]
            self.answer(200, {"files": files})
        elif "/commit/" in self.path:
            files = [line["value"] for line in map(json.loads, body.splitlines()) if line["key"] == "file"]
            self.server.repositories[self.repository()]["files"] = {f["path"]: b64decode(f["content"]) for f in files}
            self.answer(200, {"commitUrl": f"{self.server.url}/{self.repository()[1]}/commit/1", "commitOid": "1"})
        else:
            self.answer(200 if self.path == "/api/validate-yaml" else 404, {})

    def create(self, asked):
        kind, name = asked["type"], f"{asked['organization']}/{asked['name']}"
        is_new = self.server.repositories.setdefault((kind, name), asked) is asked
        prefix = "" if kind == "model" else f"{kind}s/"
        self.answer(200 if is_new else 409, {"url": f"{self.server.url}/{prefix}{name}"})

    def repository(self):
        _, _, kinds, owner, name, *_ = self.path.partition("?")[0].split("/")
        return kinds[:-1], f"{owner}/{name}"

    def answer(self, status, content):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), StandInHub) as server:
        server.url, server.repositories = f"http://127.0.0.1:{server.server_port}", {}
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setenv("HF_TOKEN", "hf_stand_in")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def dataset(rows, tmp_path):
    return export_dataset(rows, output=tmp_path / "trips", n=5)


@pytest.fixture
def model(rows, tmp_path):
    train_tagger(rows, output=tmp_path / "tagger", encoder="none", n=5, steps=1)
    return tmp_path / "tagger"


@pytest.mark.parametrize("kind", ["dataset", "model", "space"])
def test_a_push_is_private_and_holds_only_what_slotscribe_wrote(cli, hub, kind, request, tmp_path):
    folder = shutil.copytree(request.getfixturevalue(kind), tmp_path / "copy")
    (folder / "notes.txt").write_text("mine")
    # As a Windows editor saves it.
    (folder / "README.md").write_text((folder / "README.md").read_text(), "utf-8-sig", newline="\r\n")
    done = cli("push", folder, "me/thing")
    assert done.status == 0, done.err
    assert done.out.startswith(hub.url) and done.out.endswith("/me/thing\n")
    pushed = hub.repositories[kind, "me/thing"]
    assert (pushed["visibility"], pushed.get("sdk")) == ("private", "gradio" if kind == "space" else None)
    card = pushed["files"].pop("README.md").decode()
    assert pushed["files"] == {
        name: (folder / name).read_bytes() for name in written_files(folder) if name != "README.md"
    }
    assert kind == "space" or '\nsource = "me/thing"\n' in card


def test_a_metrics_script_takes_the_name_of_its_repository(cli, hub, metric):
    assert cli("push", metric, "me/chunks", "--public").status == 0
    pushed = hub.repositories["space", "me/chunks"]
    assert pushed["visibility"] == "public"
    assert {name for name in pushed["files"] if name.endswith((".py", ".whl"))} == {
        "chunks.py",
        next(metric.glob("*.whl")).name,
    }


@pytest.mark.parametrize(("visibility", "options"), [("public", []), ("private", ["--public"])])
def test_a_repository_of_the_other_visibility_gets_nothing(cli, hub, dataset, visibility, options):
    existing = hub.repositories["dataset", "me/trips"] = {"visibility": visibility}
    assert f"exists and is {visibility}" in cli("push", dataset, "me/trips", *options).err
    assert "files" not in existing
    assert cli("push", dataset, "me/trips", *["--public"] * (not options)).status == 0
    assert "data/train.parquet" in existing["files"]


def test_a_corpus_that_may_not_be_republished_is_not_pushed(cli, hub, data, tmp_path):
    convert("atis:dev", renamed := tmp_path / "mine.jsonl")
    extract(renamed, output=(grammar := tmp_path / "mine.yaml"))
    for number, source in enumerate(["atis:dev", renamed, grammar, tmp_path / "0"]):
        export_dataset(source, output=tmp_path / str(number), n=5, license="mit")
        assert "An LDC corpus" in cli("push", tmp_path / str(number), "me/flights").err
    (tmp_path / "0" / "NOT_FOR_REPUBLISHING.txt").unlink()
    assert cli("push", tmp_path / "0", "me/flights").status == 1
    assert hub.repositories == {}


def test_each_mistake_gets_one_message(cli, hub, dataset, tmp_path, monkeypatch):
    assert "give a folder that" in cli("push", tmp_path, "me/trips").err
    assert "Repo id must" in cli("push", dataset, "me/my trips").err
    monkeypatch.setenv("HF_TOKEN", "hf_wrong")
    assert "hf auth login" in cli("push", dataset, "me/trips").err
    hub.shutdown()
    hub.server_close()
    assert f"cannot reach {hub.url}" in cli("push", dataset, "me/trips").err
    assert hub.repositories == {}
