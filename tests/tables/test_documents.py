"""Tables and reports in documents and on standard input, and which text goes with which table."""

import io

import docx
import openpyxl
import pytest

from slotscribe import InputError, read_tables
from slotscribe.scripts.recipes.table_texts import tables_and_texts

SHOPS = [{"Shop": "Quay", "Units": "120"}, {"Shop": "Mill", "Units": "80"}]
CSV = "Shop,Units\nQuay,120\nMill,80\n"
MARKDOWN = "# Sales\n\n| Shop | Units |\n|:--|--:|\n| **Quay** | 120 |\n| [Mill](mill.md) | `80` |\n"
HTML = """<!doctype html><title>Page</title><table><tr><td><h2>Sales</h2>
<table><tr><th>Shop<th>Units<th hidden>Pay<tr><td><b>Qu</b>ay<td><span style="display: none">0</span>120<td hidden>1
<tr><td>Mill<td>80<script>x</script><td hidden>2</table></table>"""
REPORT = "# Sales\n\nQuay sold 120 units.\n\n- Mill sold 80.\n- Dock shut.\n\n"
REPORT += "| Shop | Units |\n| --- | --- |\n| Quay | 120 |"


@pytest.fixture(autouse=True)
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return save


def pipe(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize(
    ("name", "text"), [("t.md", MARKDOWN), ("t.html", HTML), ("t.txt", "Sales\n" + CSV.replace(",", "\t"))]
)
def test_tables_in_documents_and_on_standard_input(save, monkeypatch, name, text):
    pipe(monkeypatch, text.encode())
    for source in (save(name, text), "-"):
        [table] = read_tables(source, table_per_file=True).tables
        assert (table.entities, table.blocks[0].title) == (SHOPS, "Sales")


def test_a_workbook_on_standard_input(monkeypatch):
    book = openpyxl.Workbook()
    for row in (["Shop", "Units"], ["Quay", 120], ["Mill", 80]):
        book.active.append(row)
    book.save(data := io.BytesIO())
    pipe(monkeypatch, data.getvalue())
    assert read_tables("-", table_per_file=True).tables[0].entities == SHOPS


def test_a_word_report_on_standard_input(save, monkeypatch):
    word = docx.Document()
    word.add_paragraph("Quay sold 120 units.").add_run(" Or so I hope.").font.hidden = True
    word.save(data := io.BytesIO())
    pipe(monkeypatch, data.getvalue())
    assert tables_and_texts(save("t.csv", CSV), "-")[1] == [["Quay sold 120 units."]]


def test_spans_and_raised_footnotes(save):
    header = "<caption>Sales</caption><tr><th rowspan=2>Shop<th colspan=2>Units<tr><th>May<th>June"
    [table] = read_tables(save("t.html", f"<table>{header}<tr><td>Quay<td>12<sup>1</sup><td>14</table>")).tables
    assert table.entities == [{"Shop": "Quay", "Units May": "12¹", "Units June": "14"}]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.md", "Only words.", "holds no table"),
        ("t.html", "", "holds no table"),
        ("t.txt", "Quay sold 120.\nMill sold 80.\n", "needs tabs"),
        ("t.html", "<div>" * 300 + HTML, "nested more than 200 deep"),
        ("t.html", "<table>" + "<tr><td colspan=1000 rowspan=200>x" * 200, "spans more than"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(save, name, text, message):
    with pytest.raises(InputError, match=message):
        read_tables(save(name, text))


def test_a_report_is_one_text_in_every_format(save):
    word = docx.Document()
    word.add_heading("Sales")
    word.add_paragraph("Quay sold ").add_run("120 units.").bold = True
    for item in ("Mill sold 80.", "Dock shut."):
        word.add_paragraph(item, "List Bullet")
    for row, texts in zip(word.add_table(2, 2).rows, (["Shop", "Units"], ["Quay", "120"]), strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    word.save("r.docx")
    page = "<style>p {}</style><h1>Sales</h1><p>Quay sold\n <b>120</b> units.<ul><li>Mill sold 80.<li>Dock shut.</ul>"
    page += "<table><tr><th>Shop<th>Units<tr><td>Quay<td>120</table>"
    for report in ("r.docx", save("r.html", page), save("r.md", REPORT), save("r.txt", REPORT)):
        corpus, texts = tables_and_texts(save("t.csv", CSV), report)
        assert ([table.entities for table in corpus.tables], texts) == ([SHOPS], [[REPORT]])


def test_with_one_text_the_file_is_the_table(save, caplog):
    save("t.csv", f"Sales\n{CSV}Total,200\n")
    for source, texts in (("t.csv", ["It rose."]), ("t.csv", save("r.csv", "text\nIt rose.\n")), ("t.csv", "r.txt")):
        save("r.txt", "It rose.\n")
        corpus, found = tables_and_texts(source, texts)
        assert (len(corpus.tables[0].entities), corpus.tables[0].blocks[0].title, found) == (3, "Sales", [["It rose."]])
    assert "left out" not in caplog.text
    assert tables_and_texts(read_tables("t.csv"), ["It rose."])[0].tables == corpus.tables
    assert tables_and_texts(SHOPS, "Quay sold 120 units.")[0].tables[0].entities == SHOPS


def test_one_text_a_line_stays_where_the_lines_match(save):
    save("t.csv", CSV), save("r.txt", "One.\nTwo.\n")
    assert tables_and_texts("t.csv", "r.txt")[1] == [["One."], ["Two."]]
    assert tables_and_texts("t.csv", "r.txt", table_per_file=True)[1] == [["One.", "Two."]]
    with pytest.raises(InputError, match="3 texts for 2 tables"):
        tables_and_texts("t.csv", ["One.", "Two.", "Three."])
    with pytest.raises(InputError, match="1 texts for 2 tables"):
        tables_and_texts("t.csv", ["One."], group="Shop")


def test_texts_on_standard_input(save, monkeypatch):
    pipe(monkeypatch, REPORT.encode())
    assert tables_and_texts(save("t.csv", CSV), "-")[1] == [[REPORT]]


def test_an_ambiguous_date_stops_only_a_text_that_depends_on_it(save):
    save("t.csv", "Shop,Opened,Units\nQuay,03/04/2021,120\nMill,05/11/2019,80\n")
    for text in ("Quay sold 120 units.", "Quay opened in 2021.", "Quay opened on 03/04/2021."):
        assert tables_and_texts("t.csv", [text])[1] == [[text]]
    with pytest.raises(InputError, match=r"'Opened'.*`locale=`"):
        tables_and_texts("t.csv", ["Quay opened in April 2021."])
    assert tables_and_texts("t.csv", ["Quay opened in April 2021."], locale="en_GB")
