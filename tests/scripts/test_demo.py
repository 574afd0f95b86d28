import json
import re
import socket


def test_the_demo_shows_both_jobs_offline_and_keeps_its_models(cli, tmp_path, monkeypatch):
    def no_network(*_):
        raise AssertionError("the demo must not use the network")

    monkeypatch.setattr(socket.socket, "connect", no_network)
    monkeypatch.delenv("SLOTSCRIBE_DATA", raising=False)
    monkeypatch.chdir(tmp_path)
    run = cli("demo", "-o", "shown")
    assert run.status == 0, run.err
    assert [path.name for path in tmp_path.iterdir()] == ["shown"]
    assert float(re.search(r"F1 ([\d.]+)", run.out)[1]) > 70
    assert run.out.index("Total revenue rose 19.4%") < run.out.index("contradicted: '61'") < run.out.index("F1 ")
    assert "Blue Heron is a café in Inverness" in run.out
    assert "contradicted: '15'" in run.out
    for suggestion in re.findall(r"^  slotscribe (.*)", run.out, re.M):
        assert cli(*suggestion.split()).status == 0
    assert json.loads((tmp_path / "tagged.jsonl").read_text().splitlines()[0])["spans"]
    assert "Paper Moon" in (tmp_path / "cafes.txt").read_text()


def test_the_demo_leaves_a_folder_of_other_files_alone(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert cli("demo", "-o", tmp_path).status == 1
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
