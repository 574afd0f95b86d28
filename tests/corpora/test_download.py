import hashlib
import io
import socket
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from slotscribe.corpora.download import CorpusFile, fetch
from slotscribe.files.errors import InputError

BODY = b"hello\n"
BLOB_ID = "ce013625030ba8dba906f756967f9e9ca394464a"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.body) + self.server.withheld))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.delenv("SLOTSCRIBE_DATA", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.status, server.withheld, server.requests = BODY, 200, 0, 0
        server.url = f"http://127.0.0.1:{server.server_port}/file"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("checksum", [BLOB_ID, hashlib.sha256(BODY).hexdigest()])
def test_downloads_once_and_again_if_the_cache_is_damaged(server, checksum):
    file = CorpusFile("toy/a.txt", server.url, checksum)
    assert fetch(file).read_bytes() == fetch(file).read_bytes() == BODY
    assert server.requests == 1
    fetch(file).write_bytes(b"damaged")
    assert fetch(file).read_bytes() == BODY


@pytest.mark.parametrize(
    ("fault", "message"),
    [({"withheld": 9}, "cut off"), ({"body": b"other\n"}, "not the pinned file"), ({"status": 404}, "answered 404")],
)
def test_a_failed_download_leaves_nothing(server, tmp_path, fault, message):
    vars(server).update(fault)
    with pytest.raises(InputError, match=message):
        fetch(CorpusFile("toy/a.txt", server.url, BLOB_ID))
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]


def test_no_network(server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match=r"cannot reach.*SLOTSCRIBE_DATA"):
            fetch(CorpusFile("toy/a.txt", f"http://127.0.0.1:{deaf.getsockname()[1]}/", BLOB_ID))


@pytest.mark.parametrize("kind", ["tar", "zip"])
def test_one_archive_serves_its_members(server, kind):
    members, buffer = {"toy/a.txt": b"A", "toy/b.txt": b"B"}, io.BytesIO()
    with zipfile.ZipFile(buffer, "w") if kind == "zip" else tarfile.open(fileobj=buffer, mode="w:bz2") as archive:
        for name, body in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(body)
            archive.writestr(name, body) if kind == "zip" else archive.addfile(info, io.BytesIO(body))
    server.body = buffer.getvalue()
    checksum = hashlib.sha256(server.body).hexdigest()
    assert {name: fetch(CorpusFile(name, server.url, checksum, name)).read_bytes() for name in members} == members
    assert server.requests == 1


def test_a_data_folder_is_used_unchecked_and_nothing_is_downloaded(server, tmp_path, monkeypatch):
    monkeypatch.setenv("SLOTSCRIBE_DATA", str(tmp_path))
    (tmp_path / "a.txt").write_text("rebuilt")
    assert fetch(CorpusFile("a.txt", server.url, BLOB_ID)).read_text() == "rebuilt"
    with pytest.raises(InputError, match="not in the folder"):
        fetch(CorpusFile("b.txt", server.url, BLOB_ID))
    assert server.requests == 0
