import contextlib
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotscribe import InputError, Span, Utterance, extract, generate, parse_grammar, read_grammar, read_utterances

VERSION_1 = r"""
format_version: 1
templates:
  book:
    - "[<please>] (/2/ fly|take) me from {city:origin} to {city:destination}"
    - {template: '{seats} seats \(each\) to {place.city}, {place.country}', weight: 2.5}
  greet:
    - hello
    - {template: "it¦'s me", pretokenized: true, distinct: false}
rules:
  please: [please, could you]
lists:
  city: [no, on, 10:30, 007, null, {value: Paris, weight: 3}, {value: Los Angeles, synonyms: [LA]}]
  seats: {range: [2, 8], step: 2}
  place: {rows: [{city: Oslo, country: Norway, row_weight: 2}, {city: Rome, country: Italy}]}
  other: [{text: st. louis, value: STL, tokens: [st., louis]}]
"""


def test_version_1_reads_and_writes_back_equal(tmp_path):
    grammar = parse_grammar(VERSION_1)
    assert [mention.text for mention in grammar.lists["city"]][:5] == ["no", "on", "10:30", "007", "null"]
    assert grammar.count() == 3 * 2 * (8 * 7 - 2) + 4 * 2 + 2
    assert [(each.text, each.value) for each in grammar.mentions()["origin"]][-1] == ("LA", "Los Angeles")
    grammar.save(tmp_path / "g.yaml")
    assert read_grammar(tmp_path / "g.yaml") == grammar


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("format_version: 2", 1, "upgrade"),
        ("template:\n - a", 1, "did you mean 'templates'"),
        ("templates:\n - a\n - (a|b", 3, r"\( is not closed"),
        ("templates:\n - a\n - a) b", 3, r"unexpected \)"),
        ("templates:\n - a\n - {city}", 3, "put quotes"),
        ("templates:\n - a\n - [please]", 3, "put quotes"),
        ("templates:\n - go {cty}\nlists:\n city: [a]", 2, "did you mean 'city'"),
        ("templates:\n - go [/3/ now]", 2, "needs another alternative"),
        ("templates:\n - go <x>", 2, "no rule <x>"),
        ("templates:\n - <a>\nrules:\n a: x <b>\n b: y [<a>]", 2, "refers to itself"),
        ("templates:\n - go {p}\nlists:\n p: {rows: [{a: b}]}", 2, "must name a column"),
        ("templates: [a]\nlists:\n x: {range: [9, 1]}", 3, "upwards"),
        ("templates: [a]\nlists:\n x: {range: [01, 12]}", 3, "leading zeros"),
        ("templates: [a]\nlists:\n x:\n  - {value: a, weight: -1}", 4, "weight"),
        ("templates: [a]\nlists:\n x: {file: gone.txt}", 3, "no such file"),
        ("templates:\n - " + "(a|" * 60 + "b" + ")" * 60, 2, "nested more than 50"),
        (
            "templates:\n - <r0>\nrules:\n r40: a\n" + "".join(f" r{i}: <r{i + 1}> <r{i + 1}>\n" for i in range(40)),
            2,
            "parts",
        ),
        ("templates:\n - <r0>\nrules:\n r900: a\n" + "".join(f" r{i}: <r{i + 1}>\n" for i in range(900)), 2, "nested"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_names_its_file_line_and_cause(tmp_path, body, line, cause):
    (tmp_path / "g.yaml").write_text(body)
    with pytest.raises(InputError, match=f"g.yaml, line {line}: .*{cause}"):
        generate(tmp_path / "g.yaml")


def test_rules_that_unfold_beyond_reason_are_refused(monkeypatch):
    monkeypatch.setattr("slotscribe.slots.grammar.automaton.MAX_EXTRA_EDGES", 5000)
    rules = {f"r{i}": f"<r{i + 1}> a|<r{i + 1}> b" for i in range(24)} | {"r24": "x"}
    with pytest.raises(InputError, match="unfolds"):
        parse_grammar(json.dumps({"templates": ["<r0>"], "rules": rules})).count()


def test_a_grammar_given_as_text_reads_no_files(tmp_path):
    (tmp_path / "secret.txt").write_text("x")
    with pytest.raises(InputError, match="may read none"):
        parse_grammar(f"lists: {{x: {{file: {tmp_path / 'secret.txt'}}}}}")


@settings(derandomize=True, database=None, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from([*"()[]{}<>|\\:¦ a.", "{x}", "<r>", "/2/ ", "/0/ ", "{x:y}", "\n"]), max_size=9))
def test_any_template_generates_sound_rows_or_is_refused(parts):
    source = {"templates": ["".join(parts)], "rules": {"r": "[b]"}, "lists": {"x": ["X", "Y."]}}
    rows = []
    with contextlib.suppress(InputError):
        rows = list(generate(parse_grammar(json.dumps(source)), n=8))
    for row in rows:
        assert row.tokens and row == Utterance.from_spans(row.text, row.spans, tokens=row.tokens)


AWKWARD = st.text(st.sampled_from([*"ab1 \n\\'\"#:-,.{}()[]<>|¦/é好\x85\u2028\ufeff"]), max_size=6)
NAMES = AWKWARD.filter(str.strip)


@settings(derandomize=True, database=None, max_examples=150, deadline=None)
@given(AWKWARD, AWKWARD.filter(str.strip), AWKWARD, NAMES, st.booleans())
def test_any_utterance_comes_back_through_its_grammar_file(tmp_path_factory, before, mention, after, name, by_space):
    label, path = " ".join(name.split()), tmp_path_factory.getbasetemp() / "extracted.yaml"
    before, after, mention = before.lstrip(), after.rstrip(), mention.strip()
    tokens = [*before.split(), *mention.split(), *after.split()] if by_space else None
    span = Span(len(before), len(before + mention), label, name)
    row = Utterance.from_spans(before + mention + after, [span], name, tokens)
    assert extract([row], output=path) == read_grammar(path)
    assert list(generate(path, n=1)) == [row]


def test_extracted_text_is_never_taken_for_a_weight():
    assert [row.text for row in generate([Utterance.from_spans("/3/ go")], n=1)] == ["/3/ go"]


def test_extraction_keeps_tokens_that_touch():
    row = Utterance.from_tags(["今天", "会", "下雨", "吗？"], ["B-day", "O", "O", "O"], text="今天会下雨吗？")
    assert list(generate([row], n=1)) == [row]


@pytest.mark.parametrize(
    "content",
    [
        "name,price\nCafé,1\n007,2\nCafé,3\n",
        "\ufeffname;price\r\nCafé;1\r\n\r\n;\r\n007;2\r\n",
        "Our catalogue\n\nprice,Name\n1, Café \n2,007\n3,\n",
    ],
)
def test_lists_from_csv_as_people_save_it(tmp_path, content):
    (tmp_path / "c.csv").write_bytes(content.encode())
    (tmp_path / "g.yaml").write_text("templates: ['{x}']\nlists: {x: {file: c.csv, column: name}}")
    assert sorted(row.text for row in generate(tmp_path / "g.yaml", n=4)) == ["007", "007", "Café", "Café"]


def test_excel_columns_give_weights_ids_and_synonyms(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["name", "id", "also", "sold"],
        ["Cola", 17, "Coke; pop", 3],
        ["Tea", 18, None, 1],
        ["Old", 1, None, 0],
    ):
        book.active.append(row)
    book.save(tmp_path / "c.xlsx")
    (tmp_path / "g.yaml").write_text(
        "lists: {x: {file: c.xlsx, column: name, value: id, synonyms: also, weight: sold}}"
    )
    found = [(each.text, each.value, each.weight) for each in read_grammar(tmp_path / "g.yaml").lists["x"]]
    assert found == [("Cola", "17", 3), ("Coke", "17", 3), ("pop", "17", 3), ("Tea", "18", 1)]


def test_a_few_sentences_are_filled_from_a_large_list(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "few.conll").write_text("buy O\nmilk B-product\n")
    (tmp_path / "more.yaml").write_text("templates: ['sell {product}']")
    (tmp_path / "c.csv").write_text("name,price\ntea,1\nrye bread,2\n")
    assert (
        cli("generate", "few.conll", "more.yaml", "--list", "product=c.csv:name", "-n", 6, "-o", "o.jsonl").status == 0
    )
    expected = {f"{verb} {product}" for verb in ("buy", "sell") for product in ("milk", "tea", "rye bread")}
    assert {row.text for row in read_utterances("o.jsonl")} == expected
    assert cli("generate", "few.conll", "more.yaml", "--count").out == "2\n"
    assert read_grammar(["few.conll", "more.yaml"]).count() == 2
    assert "the lists are product" in cli("generate", "few.conll", "--list", "prodct=c.csv:name", "-o", "o.jsonl").err


def test_a_lone_column_must_have_a_header(tmp_path):
    (tmp_path / "c.csv").write_text("Oslo\nRome\n")
    with pytest.raises(InputError, match="is 'Oslo' a header"):
        read_grammar(parse_grammar("templates: ['{city}']"), lists={"city": tmp_path / "c.csv"})


def test_no_output_replaces_a_list_that_the_grammar_reads(cli, tmp_path):
    (tmp_path / "x.txt").write_text("a\n")
    (tmp_path / "g.yaml").write_text("templates: ['{x}']\nlists: {x: {file: x.txt}}")
    assert "would destroy" in cli("generate", tmp_path / "g.yaml", "-o", tmp_path / "x.txt").err
    assert (tmp_path / "x.txt").read_text() == "a\n"


def test_labelled_sentences_are_filled_from_the_list_behind_their_label():
    real = [Utterance.from_tags(["from", "Oslo", "to", "Rome"], ["O", "B-origin", "O", "B-city:to"])]
    mentions = read_grammar(real, parse_grammar("templates: ['leave {city:origin}']"), lists={"city": ["Lima"]}).lists
    assert [[each.text for each in mentions[label]] for label in ("origin", "city:to")] == [
        ["Oslo", "Lima"],
        ["Rome", "Lima"],
    ]
    assert read_grammar(real, lists={"city": ["Lima"]}).count() == 2


@pytest.mark.parametrize("weight", ["1.200", "1,200"])
def test_a_weight_that_may_hold_thousands_is_refused(tmp_path, weight):
    (tmp_path / "c.csv").write_text(f"name;sold\na;950\nb;{weight}\n")
    (tmp_path / "g.yaml").write_text("lists: {x: {file: c.csv, column: name, weight: sold}}")
    with pytest.raises(InputError, match=r"c.csv, line 3: .* decimals or thousands"):
        read_grammar(tmp_path / "g.yaml")
