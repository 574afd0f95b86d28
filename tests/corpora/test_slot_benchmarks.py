import hashlib
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from slotscribe import InputError, read_utterances
from slotscribe.corpora import atis, m2m, snips


@pytest.mark.parametrize(
    ("name", "tokens", "vocabulary", "sizes", "concepts", "tolerance"),
    [
        ("atis", 50497, 867, [4478, 500, 893], 79, 0),
        ("m2m", 45965, 688, [8148, 2116, 4800], 12, 0),
        # The paper's shuffle is not known, so its 500 dev utterances are others.
        ("snips", 121547, 13582, [13284, 500, 700], 39, 0.005),
        ("snips70", 15172, 3222, [1600, 500, 700], 39, 0.025),
    ],
)
def test_counts_match_table_2(data, name, tokens, vocabulary, sizes, concepts, tolerance):
    splits = [read_utterances(f"{name}:{split}") for split in ("train", "validation", "test")]
    words = [token for row in splits[0] for token in row.tokens]
    assert [len(split) for split in splits] == sizes
    assert [len(words), len(set(words))] == pytest.approx([tokens, vocabulary], rel=tolerance)
    assert len({span.label for row in splits[0] for span in row.spans}) == concepts


def test_pins_are_the_files_blob_ids(data):
    rebuilt = {"m2m/sim-R/train.json", "m2m/sim-R/test.json"}
    for file in (*atis.FILES.values(), *m2m.FILES.values(), *snips.FILES.values()):
        content = (data / file.path).read_bytes()
        assert file.path in rebuilt or hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() == file.checksum


def test_downloads_are_checked_and_cached(tmp_path, monkeypatch):
    served = tmp_path / "served"
    served.mkdir()
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served))
    for name, content in {"seq.in": b"to oslo\n", "seq.out": b"O B-city\n", "label": b"go\n"}.items():
        (served / name).write_bytes(content)
        url, checksum = f"http://127.0.0.1:{server.server_port}/{name}", hashlib.sha256(content).hexdigest()
        monkeypatch.setitem(atis.FILES, f"test/{name}", replace(atis.FILES[f"test/{name}"], url=url, checksum=checksum))
    monkeypatch.delenv("SLOTSCRIBE_DATA", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    try:
        (served / "seq.out").write_text("O O\n")
        with pytest.raises(InputError, match="not the pinned file"):
            read_utterances("atis:test")
        (served / "seq.out").write_text("O B-city\n")
        [row] = read_utterances("atis:test")
    finally:
        server.shutdown()
        server.server_close()
    assert (row.ner_tags, row.intent) == (["O", "B-city"], "go")
    assert read_utterances("atis:test") == [row]


def test_a_mistyped_split_is_named():
    with pytest.raises(InputError, match="the splits are train, dev, test"):
        read_utterances("snips:trian")


MEDIA = """<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE corpus SYSTEM "media.dtd">
<corpus><dialogue>
<turn speaker="compere"><semAnnotation withContext="false"><sem concept="null"><transcription>allô</transcription></sem>
</semAnnotation></turn>
<turn speaker="spk"><transcription>euh cet hôtel</transcription>
<semAnnotation withContext="true"><sem concept="other"><transcription>euh cet hôtel</transcription></sem>
</semAnnotation>
<semAnnotation withContext="false"><sem concept="null"><transcription><Sync time="1"/>euh</transcription></sem>
<sem concept="lienRef-coRef" specif="-x"><transcription>cet<Sync time="2"/>hôtel
</transcription></sem></semAnnotation></turn>
<turn speaker="spk"/></dialogue></corpus>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("media_testHC_a_blanc.xml", MEDIA.encode("latin-1")),
        ("media_dev.txt", "euh O\ncet B-lienRef-coRef\nhôtel I-lienRef-coRef\n".encode()),
    ],
    ids=["xml", "bio"],
)
def test_media_comes_from_the_users_copy(tmp_path, monkeypatch, name, content):
    monkeypatch.setenv("SLOTSCRIBE_DATA", str(tmp_path))
    with pytest.raises(InputError, match="ELRA"):
        read_utterances("media:dev")
    (tmp_path / "media").mkdir()
    (tmp_path / "media" / name).write_bytes(content)
    [row] = read_utterances("media:dev")
    assert (row.text, row.ner_tags) == ("euh cet hôtel", ["O", "B-lienRef-coRef", "I-lienRef-coRef"])
    with pytest.raises(InputError, match="train split"):
        read_utterances("media:train")
