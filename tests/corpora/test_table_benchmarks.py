import pytest

from slotscribe import Schema, Table, read_tables, write_tables


@pytest.mark.parametrize(
    ("source", "tables", "texts"),
    [("e2e:train", 4862, 42061), ("e2e:valid", 547, 4672), ("e2e:test", 630, 4693), ("rotowire:validation", 727, 727)],
)
def test_published_sizes(data, source, tables, texts):
    found = read_tables(source).tables
    assert (len(found), sum(len(table.references) for table in found)) == (tables, texts)


def test_games_keep_their_schema_in_any_file(data, tmp_path):
    corpus = read_tables(data / "rotowire" / "test.json")
    write_tables(corpus.tables[:2], tmp_path / "games.jsonl")
    assert corpus.schema == read_tables(tmp_path / "games.jsonl").schema == Schema.built_in("rotowire")


@pytest.mark.parametrize(
    "texts", [{"summary": "ada wrote .\nbo ran .\n"}, {"sent": "ada wrote .\nshe read .\nbo ran .\n", "nb": "2\n1\n"}]
)
def test_wikibio_in_both_layouts(tmp_path, monkeypatch, texts):
    monkeypatch.setenv("SLOTSCRIBE_DATA", str(tmp_path))
    (tmp_path / "wikibio").mkdir()
    boxes = "full_name_1:ada\tfull_name_2:king\timage:<none>\nbest_1:9:58\n"
    for kind, text in {"box": boxes, **texts}.items():
        (tmp_path / "wikibio" / f"valid.{kind}").write_text(text)
    assert read_tables("wikibio:dev").tables == [
        Table([{"full_name": "ada king"}], ["ada wrote ."]),
        Table([{"best": "9:58"}], ["bo ran ."]),
    ]
