from collections import Counter
from importlib.resources import files
from itertools import pairwise

import pytest

from slotscribe import InputError, Schema, Table, read_tables, write_from_templates
from slotscribe.metrics import corpus_bleu
from slotscribe.writing.written import write_texts

EXAMPLES = files("slotscribe.scripts") / "examples"
SHOPS = [
    {"week": "9", "shop": "Quay", "units": "12", "goal": "10", "town": "Oban", "open": "yes", "since": "2021-05-01"},
    {"week": "9", "shop": "Mill", "units": "1,080", "goal": "2000", "town": "Ayr", "open": "No", "note": "a flood"},
    {"week": "9", "shop": "Dock", "units": "1", "goal": "1", "town": "Oban", "open": "TRUE", "since": "2019-11-30"},
    {"week": "9", "town name": "Oban", "county": "Argyll"},
]


@pytest.fixture
def write(tmp_path):
    def write(templates, entities=SHOPS, schema=None, **options):
        (tmp_path / "t.yaml").write_text(templates, encoding="utf-8")
        return write_from_templates(tmp_path / "t.yaml", read_tables([Table(entities)], schema), **options)

    return write


@pytest.mark.parametrize(
    ("templates", "expected"),
    [
        ("sentences: ['Week {Week} is over.']", "Week 9 is over."),
        ("sentences: [{for: each, say: '{shop} sold {units}.'}]", "Quay sold 12. Mill sold 1,080. Dock sold 1."),
        ("sentences: [{for: each, say: '{shop} had {note}.'}]", "Mill had a flood."),
        (
            "sentences: [{for: each, say: '{shop} sold [despite {note}].'}]",
            "Quay sold. Mill sold despite a flood. Dock sold.",
        ),
        ("sentences: [{highest: units, say: '{shop} led.'}]", "Mill led."),
        ("sentences: [{lowest: units, top: 2, say: '{shop}.'}]", "Dock. Quay."),
        ("sentences: [{lowest: since, top: all, say: '{shop}.'}]", "Dock. Quay."),
        ("sentences: [{for: county, say: '{week}.'}]", "9."),
        ("sentences: [{for: each, when: units > goal, say: '{shop}.'}]", "Quay."),
        ("sentences: [{for: each, when: units = this.goal, say: '{shop}.'}]", "Dock."),
        ("sentences: [{for: each, when: open and units >= 2 or town = ayr, say: '{shop}.'}]", "Quay. Mill."),
        ("sentences: [{for: each, when: [not open, note = 'a flood'], say: '{shop}.'}]", "Mill."),
        ("sentences: [{for: each, when: open = yes, say: '{shop}.'}]", "Quay. Dock."),
        ("sentences: [{for: each, when: since < 2020-01-01, say: '{shop}.'}]", "Dock."),
        ("sentences: [{lowest: units, top: 2, say: '{units} unit[{if units != 1}s].'}]", "1 unit. 12 units."),
        ("sentences: [{for: each, say: '{shop} is in {town.county}.'}]", "Quay is in Argyll. Dock is in Argyll."),
        ("sentences: [{for: shop, say: 'a/an {town} shop.', top: 1}, 'a/an {week}.']", "An Oban shop. A 9."),
        (
            "sentences: [{for: shop, first_of: ['{shop} had {note}.', '{shop} ran.']}]",
            "Quay ran. Mill had a flood. Dock ran.",
        ),
        (
            "sentences: [{highest: units, say: '{shop} led.'}, {for: each, when: unsaid shop, say: '{shop}.'}]",
            "Mill led. Quay. Dock.",
        ),
        ("sentences: ['Shut:', {for: shop, when: not open, say: 'only {shop}.'}]", "Shut: only Mill."),
        ("sentences: ['Hi.', {say: 'Never.', chance: 0}, '[{visitors} came.]']", "Hi."),
        ("rules: {end: '\\(week {week}\\)'}\nsentences: 'Done <end>.'", "Done (week 9)."),
        ("roles: {best: {highest: units}}\nsentences: ['{best.shop} sold {best.units}.']", "Mill sold 1,080."),
        ("roles: {best: {highest: week}}\nsentences: ['{best.shop} was latest.', 'A tie.']", "A tie."),
        (
            "sentences:\n- for: county\n  as: place\n"
            "  say: ['{county}:', {for: shop, when: town = place.town name, say: '{shop}.'}]",
            "Argyll: Quay. Dock.",
        ),
    ],
)
def test_texts_and_their_cells(write, templates, expected):
    [written] = write(templates)
    assert written.text == expected
    assert all(written.text[start:end] == SHOPS[entity][key] for start, end, entity, key in written.cells)


def test_other_words_for_a_cell_keep_its_link(write):
    [written] = write("sentences: [{for: each, say: '{shop} {if open = no: was shut}.'}]")
    assert (written.text, written.cells) == ("Mill was shut.", [(0, 4, 1, "shop"), (5, 13, 1, "open")])


def test_cells_are_never_read_as_templates(write):
    value = "eBay  {x} (a|b) a/an <c>"
    assert write("sentences: ['{name} opens [{if at < 12:30}early].']", [{"name": value, "at": "09:00"}])[0].text == (
        f"{value} opens early."
    )


@pytest.mark.parametrize(
    "phrase",
    ["an 8", "an 11", "a 110", "an 18,000", "an hour", "a unit", "an umbrella", "a European", "an NBA", "a UK"],
)
def test_articles(write, phrase):
    assert write("sentences: ['See a/an {word}']", [{"word": phrase.split()[1]}])[0].text == f"See {phrase}"


def test_derived_records_and_facts(write):
    schema = Schema.from_dict(
        {"derived": {"gap": {"difference": ["units", "goal"]}}, "facts": {"top": {"highest": "units"}}}
    )
    [written] = write("sentences: [{for: each, when: top, say: '{shop} was off by {gap}.'}]", schema=schema)
    assert (written.text, written.cells[-1][2:]) == ("Mill was off by -920.", (1, "gap"))


def test_variation_is_seeded_and_independent_of_other_tables():
    templates = {"sentences": ["{name} (sold|moved|shifted) [just|only] {units} (items|units|things)."]}
    rows = [{"name": f"Shop {n}", "units": n} for n in range(20)]
    texts = write_from_templates(templates, rows, seed=1)
    assert texts[5:] == write_from_templates(templates, rows[5:], seed=1)
    assert texts != write_from_templates(templates, rows, seed=2)
    assert len({text.text.split()[2] for text in texts}) == 3


def test_several_texts_a_table_become_its_references(tmp_path):
    rows = [{"name": "Quay"}, {"name": "Mill", "text": "A real one."}]
    texts = write_from_templates({"sentences": ["{name} (a|b|c|d|e) (f|g|h|i)."]}, rows, per_table=3)
    write_texts(texts, tmp_path / "out.jsonl")
    quay, mill = read_tables(rows, texts=tmp_path / "out.jsonl").tables
    assert [text[:4] for text in quay.references + mill.references] == [*["Quay"] * 3, "A re", *["Mill"] * 3]


def test_a_loop_does_not_repeat_a_wording_at_once(write):
    words = (
        write("sentences: [{for: each, say: '(x|y|z)'}]", [{"n": str(n)} for n in range(30)])[0].text.lower().split()
    )
    assert all(first != second for first, second in pairwise(words))


def test_an_empty_column_is_known(tmp_path):
    (tmp_path / "a.csv").write_text("name,note\nQuay,\n")
    assert write_from_templates({"sentences": ["{name}.", "{note}."]}, tmp_path / "a.csv")[0].text == "Quay."


DOUBLING = "rules:\n  r0: x\n" + "".join(f"  r{n}: <r{n - 1}><r{n - 1}>\n" for n in range(1, 40)) + "sentences: <r39>"


@pytest.mark.parametrize(
    ("templates", "message"),
    [
        ("", "a mapping"),
        ("templates: [x]", "under `sentences`"),
        ("format_version: 2\nsentences: [x]", "upgrade"),
        ("sentences:\n - '{unitz}'", "line 2: no table has a column 'unitz'; did you mean 'units'"),
        ("sentences:\n - 'a [{unitz}]'", "did you mean 'units'"),
        ("sentences:\n - '{profit}'", "no table has a column 'profit'; there are week, shop"),
        ("sentences:\n - '{units:.2f}'", "line 2: unknown format '.2f'; there are 2 decimals"),
        ("sentences:\n - '{shop} sold.'", "line 2: table 1: the rows differ in 'shop'"),
        ("sentences:\n - x\n - 'a (b'", "line 3: .* is not closed"),
        ("sentences:\n - Sold: {units}", "line 2: .*put quotes"),
        ("sentences:\n - {shop}", "line 2: .*put quotes"),
        ("sentences:\n - <x>", "line 2: no rule <x>"),
        ("rules: {a: 'x <a>'}\nsentences: [<a>]", "refers to itself"),
        ("sentences:\n - {say: x, hihgest: units}", "did you mean 'highest'"),
        ("sentences:\n - {say: x, top: 2}", "need `for`"),
        ("sentences:\n - {say: x, for: each, when: units >}", "line 2: cannot read the condition"),
        ("sentences:\n - {say: x, for: each, when: units above 9}", "line 2: cannot read the condition"),
        ("sentences:\n - {say: x, highest: shop}", "line 2: table 1: cannot order 'Quay'"),
        ("sentences:\n - {say: x, when: week > 9}", "no sentence fits any table"),
        pytest.param(DOUBLING, "more than 1,000,000 steps", id="doubling"),
    ],
)
def test_faults_are_named(write, templates, message):
    with pytest.raises(InputError, match=f"t.yaml.*{message}"):
        write(templates)


def test_e2e_example_says_every_cell_once(data):
    corpus = read_tables("e2e:dev")
    texts = write_from_templates(EXAMPLES / "e2e_templates.yaml", corpus)
    for table, written in zip(corpus.tables, texts, strict=True):
        assert Counter(cell.key for cell in written.cells) == Counter(list(table.entities[0])), written.text
    references = [table.references for table in corpus.tables]
    assert corpus_bleu([written.text for written in texts], references, lowercase=True)["bleu"] > 60


def test_rotowire_example(data):
    corpus = read_tables(read_tables("rotowire:dev").tables[:20])
    texts = write_from_templates(EXAMPLES / "rotowire_templates.yaml", corpus, tokenized=True)
    for table, written in zip(corpus.tables, texts, strict=True):
        entities = corpus.schema.derive(table.entities)
        assert all(written.text[start:end] == entities[entity][key] for start, end, entity, key in written.cells)
        assert "WON" in entities[written.cells[0].entity]
        assert written.text.count(" FT ) ") == 6
