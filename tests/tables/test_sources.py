import datetime as dt
import json

import datasets
import pandas as pd
import pytest

from slotscribe import InputError, Table, read_tables, write_tables
from slotscribe.files.hub import is_hub_id
from slotscribe.tables.texts import read_texts
from slotscribe.writing.written import Cell, Written, write_texts

ROWS = [
    {"week": 1, "shop": "Quay", "units": 12, "rating": 4.1, "Text": "Quay sold 12."},
    {"week": 2, "shop": "Mill", "units": None, "rating": 3.5, "Text": None},
    {"week": 1, "shop": "Mill", "units": 7, "rating": None, "Text": "Quay sold 12."},
]
WEEK_1 = [{"week": "1", "shop": "Quay", "units": "12", "rating": "4.1"}, {"week": "1", "shop": "Mill", "units": "7"}]
TABLES = [Table(WEEK_1, ["Quay sold 12."]), Table([{"week": "2", "shop": "Mill", "rating": "3.5"}])]
CSV = "week,shop,units,rating,Text\n1,Quay,12,4.1,Quay sold 12.\n2,Mill,,3.5,\n1,Mill,7,,\n"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / ".cache")


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return save


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.jsonl", "a.json", "lines.json", "a.parquet", "saved"])
def test_every_file_format_gives_the_same_tables(save, name):
    frame = pd.DataFrame(ROWS)
    {
        "a.csv": lambda: save(name, CSV),
        "a.xlsx": lambda: frame.to_excel(name),
        "a.jsonl": lambda: frame.to_json(name, orient="records", lines=True),
        "a.json": lambda: save(name, json.dumps(ROWS)),
        "lines.json": lambda: datasets.Dataset.from_list(ROWS).to_json(name),
        "a.parquet": lambda: frame.astype({"rating": "float32"}).set_axis([5, 3, 9]).to_parquet(name),
        "saved": lambda: datasets.Dataset.from_list(ROWS).save_to_disk(name),
    }[name]()
    assert read_tables(name, group="week").tables == TABLES


@pytest.mark.parametrize(
    "make",
    [
        list,
        pd.DataFrame,
        lambda rows: pd.DataFrame(rows).convert_dtypes().set_index("shop"),
        lambda rows: pd.DataFrame(rows).astype({"rating": "float32"}),
        lambda rows: datasets.Dataset.from_list(rows).class_encode_column("shop"),
        lambda rows: datasets.DatasetDict(train=datasets.Dataset.from_list(rows)),
    ],
)
def test_objects_give_the_same_tables(make):
    assert read_tables(make(ROWS), group="Week").tables == TABLES


def test_values_become_text():
    frame = pd.DataFrame([{"day": dt.datetime(2024, 3, 5), "open": True, "tags": ["a", "b"], "share": 1e-7}])
    expected = {"day": "2024-03-05", "open": "true", "tags": "a, b", "share": "0.0000001"}
    assert read_tables(frame).tables == [Table([expected])]


def test_a_row_is_a_table_unless_grouped(save):
    save("a.csv", CSV)
    assert [len(table.entities) for table in read_tables("a.csv").tables] == [1, 1, 1]
    assert [len(table.entities) for table in read_tables("a.csv", table_per_file=True).tables] == [3]


def test_text_is_never_a_cell(save):
    corpus = read_tables(save("a.csv", "name,summary,text\nQuay,Fine.,Good.\n"), text_column="summary")
    assert corpus.tables == [Table([{"name": "Quay"}], ["Fine.", "Good."])]
    assert corpus.columns == ["name"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet"])
def test_round_trip(name):
    tables = [*TABLES, Table([{"a": "é"}, {"b": "007"}], ["One.", "Two.", "One."])]
    write_tables(tables, name)
    assert read_tables(name).tables == tables


def test_folders_and_their_splits(save):
    for name in ("week10", "week2", "train", "valid"):
        save(f"tables/{name}.csv", f"name,units\n{name},1\n")
    save("tables/~$week2.xlsx", "a lock file")

    def names(source):
        return [table.entities[0]["name"] for table in read_tables(source).tables]

    assert names("tables") == ["train", "valid", "week2", "week10"]
    assert names("tables:dev") == ["valid"]


def test_dataset_repository(save):
    files = "  data_files:\n  - {split: train, path: a.parquet}\n  - {split: validation, path: b.parquet}\n"
    save("repo/README.md", f"---\nconfigs:\n- config_name: default\n{files}---\n")
    write_tables(TABLES[:1], "repo/a.parquet")
    write_tables(TABLES[1:], "repo/b.parquet")
    assert read_tables("repo").tables == TABLES
    assert read_tables("repo:dev").tables == read_tables("repo:default:valid").tables == TABLES[1:]
    with pytest.raises(InputError, match="no split 'test'; the splits are train, dev"):
        read_tables("repo:test")


def test_hub_ids(save, monkeypatch):
    save("local/a.csv", CSV)
    assert [is_hub_id(name) for name in ("me/sales", "me/sales.csv", "local/typo", "sales")] == [1, 0, 0, 0]
    hosted = {"me/sales": datasets.DatasetDict(validation=datasets.Dataset.from_list(ROWS))}

    def load_dataset(name, config):
        if name not in hosted:
            raise ConnectionError(name)
        return hosted[name]

    monkeypatch.setattr(datasets, "load_dataset", load_dataset)
    assert read_tables("me/sales:dev", group="week").tables == TABLES
    with pytest.raises(InputError, match="the Hub cannot be reached"):
        read_tables("me/other")


def test_texts_keyed_by_group(save):
    save("texts.csv", "text,week\nQuiet.,2\nBusy.,1\nSlow.,2\n")
    tables = read_tables(save("a.csv", CSV), group="week", texts="texts.csv").tables
    assert [table.references for table in tables] == [["Quay sold 12.", "Busy."], ["Quiet.", "Slow."]]


def test_texts_keyed_by_a_shared_column(save):
    corpus = read_tables([{"id": 1, "a": "x"}, {"id": 2, "a": "y"}], texts=save("texts.csv", "id,text\n2,Why.\n"))
    assert [table.references for table in corpus.tables] == [[], ["Why."]]
    assert len(corpus.with_texts()) == 1


@pytest.mark.parametrize("name", ["out.txt", "out.jsonl"])
def test_written_texts_go_back_to_their_tables_beside_real_ones(name):
    write_texts([Written(""), Written("Mill\u2028rested.", [Cell(0, 4, 0, "shop")])], name)
    assert [text.split() for text in read_texts(name)] == [[], ["Mill", "rested."]]
    tables = read_tables([TABLES, [{"shop": "Dock", "text": "Real."}]], texts=name).tables
    assert [len(table.references) for table in tables] == [1, 1, 1]
    assert TABLES[1].references == []


@pytest.mark.parametrize(
    ("text", "expected"), [("A.\n \nB.\n\n", ["A.", "B."]), ("\nB.\n\n", ["", "B."]), ("\n\nC.\n", ["", "", "C."])]
)
def test_blank_lines_go_only_where_no_text_can_move_to_another_table(save, text, expected):
    assert read_texts(save("t.txt", text), expected=2) == expected


def test_several_written_texts_a_table():
    write_texts([Written(text, table=index) for index, text in [(0, "A."), (1, "B."), (1, "C.")]], "out.jsonl")
    assert read_tables(TABLES, texts="out.jsonl").tables[1].references == ["B.", "C."]


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("a.csv", "a,b\n", {}, "a.csv: there are no tables"),
        ("a.csv", CSV, {"group": "month"}, "no column 'month'; the columns are week, shop"),
        ("a.csv", CSV, {"text_column": "summary"}, "no column 'summary'"),
        ("a.csv", CSV + ",Dock,1,,\n", {"group": "week"}, "line 5: 'week' is empty"),
        ("a.jsonl", '{"a": 1}\n[1]\n', {}, "line 2: each row must be an object"),
        ("a.jsonl", '{"entities": [{"a": {"b": 1}}]}\n', {}, "line 1: 'a' holds nested"),
        ("a.json", '[{"entities": ["x"]}]', {}, "row 1: each entity must be an object"),
        ("a.jsonl", '{"entities": [], "text": "x"}\n', {}, "table 1 has no cells"),
        ("a.parquet", "junk", {}, "not a Parquet file"),
        ("a.xls", "junk", {}, "not an Excel workbook"),
        ("a.pdf", "junk", {}, "tables are read from"),
        pytest.param("a.csv", "a,b\n" + "x,1\n" * 5001, {"table_per_file": True}, "5,000 rows", id="large"),
    ],
)
def test_faults_in_tables(save, name, text, options, message):
    with pytest.raises(InputError, match=message):
        read_tables(save(name, text), **options)


@pytest.mark.parametrize(
    ("name", "text", "group", "message"),
    [
        ("t.txt", "One.\n", "week", "1 texts for 2 tables"),
        ("t.csv", "week,text\n9,Hm.\n", "week", "line 2: no table has the week '9'"),
        ("t.csv", "week,text\n1,Hm.\n", None, "give `group='week'`"),
        ("t.csv", "month,text\n1,Hm.\n2,Ho.\n", "week", "no column 'week'"),
        ("t.csv", "week,note\n1,Hm.\n", "week", "no column 'text'"),
    ],
)
def test_faults_in_texts(save, name, text, group, message):
    with pytest.raises(InputError, match=message):
        read_tables(ROWS, group=group, texts=save(name, text))


def test_unknown_sources():
    with pytest.raises(InputError, match="no such file"):
        read_tables("missing.csv")
    with pytest.raises(InputError, match="no split 'tset'"):
        read_tables("e2e:tset")
