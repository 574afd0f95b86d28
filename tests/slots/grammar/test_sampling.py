import json
import subprocess
import sys
from collections import Counter
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotscribe import InputError, Span, Utterance, generate, parse_grammar
from slotscribe.slots.grammar import report


def grammar(*templates, rules=None, **lists):
    return parse_grammar(json.dumps({"templates": templates, "rules": rules or {}, "lists": lists}, ensure_ascii=False))


def texts(source, n, **options):
    return Counter(row.text for row in generate(source, n=n, **options))


def mentions(row):
    return [row.text[span.start : span.end] for span in row.spans]


def words(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def labelled(frame, mention):
    return Utterance.from_spans(f"{frame} {mention}", [Span(len(frame) + 1, len(frame) + 1 + len(mention), "x")])


@pytest.mark.parametrize(
    ("template", "value", "text", "start", "tokens"),
    [
        ("start the {x} tour", "art", "start the art tour", 10, "start the art tour"),
        ("art {x} art", "art", "art art art", 4, "art art art"),
        ("go to {x}.", "Oslo", "go to Oslo.", 6, "go to Oslo ."),
        ("l'{x}'s", "été", "l'été's", 2, "l ' été ' s"),
        ("two {x}s", "apple", "two apples", 4, "two apple s"),
        ("get v2.4.1 of {x}", "9:15 pm", "get v2.4.1 of 9:15 pm", 14, "get v2 . 4 . 1 of 9 : 15 pm"),
        ("😀 去{x}吗", "北京", "😀 去北京吗", 3, "😀 去 北 京 吗"),
        (r"say \(\{a\|b\}\) {x}", "{c} (d|e)", "say ({a|b}) {c} (d|e)", 12, "say ( { a | b } ) { c } ( d | e )"),
    ],
)
def test_text_is_unchanged_and_the_span_is_the_real_mention(template, value, text, start, tokens):
    [row] = generate(grammar(template, x=[value]), n=1)
    assert (row.text, row.tokens, row.spans) == (text, tokens.split(), [Span(start, start + len(value), "x")])


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("[please] stop [now].", {"stop.", "please stop.", "stop now.", "please stop now."}),
        ("light[s] (on | off)", {"light on", "light off", "lights on", "lights off"}),
        ("[a] [b]", {"a", "b", "a b"}),
        ("quoi [donc] ?", {"quoi ?", "quoi donc ?"}),
        ("hi|hello there", {"hi", "hello there"}),
    ],
)
def test_spacing_around_groups(template, expected):
    assert set(texts(grammar(template), 200)) == expected


def _sequence(children):
    return st.lists(children, min_size=1, max_size=3).map(
        lambda parts: ("".join(text for text, _ in parts), ["".join(each) for each in product(*(s for _, s in parts))])
    )


def _groups(children):
    either = st.tuples(children, children).map(lambda two: (f"({two[0][0]}|{two[1][0]})", two[0][1] + two[1][1]))
    return _sequence(children) | either | children.map(lambda one: (f"[{one[0]}]", [*one[1], ""]))


LEAVES = st.sampled_from([(text, [text]) for text in ("a", " b", "c ", " d-e ", "好", "'")] + [("{x}", ["X", "Y Z"])])


@settings(derandomize=True, database=None, max_examples=120, deadline=None)
@given(st.recursive(LEAVES, _groups, max_leaves=5))
def test_a_template_gives_what_spelling_it_out_gives(case):
    template, spelled = case
    source = parse_grammar(json.dumps({"distinct": False, "templates": [template], "lists": {"x": ["X", "Y Z"]}}))
    rows = {row.text: row for row in generate(source, n=1000)}
    assert {" ".join(text.split()) for text in rows} == {" ".join(text.split()) for text in spelled} - {""}
    assert "  " in template or not any("  " in text for text in rows)
    assert len(rows) <= source.count() <= len(spelled)
    for row in rows.values():
        assert row == Utterance.from_spans(row.text, row.spans)
        assert set(mentions(row)) <= {"X", "Y Z"}


def test_fillings_repeat_only_when_a_template_runs_out():
    source = grammar("(go|run) {a} [to] {b} {c}", a=words("a", 5), b=words("b", 4), c=words("c", 6))
    assert source.count() == 480
    for seed in range(3):
        assert set(texts(source, 479, seed=seed).values()) == {1}
        assert Counter(texts(source, 1000, seed=seed).values()) == {2: 440, 3: 40}


def test_no_repeats_across_batches():
    generated = generate(grammar("{a} {b}", a=words("a", 300), b=words("b", 250)), n=75_000)
    assert len({text for batch in generated.batches() for text in batch["text"].to_pylist()}) == 75_000


def test_each_template_gets_its_share_whatever_its_size():
    rows = texts(grammar("small {a}", "large {a:b} {b}", a=words("a", 100), b=words("b", 100)), 1001)
    assert sorted(Counter(text[:5] for text in rows.elements()).values()) == [500, 501]


@pytest.mark.parametrize("n", [0, 1, 7, 50, 51])
def test_exactly_n_rows_with_more_templates_than_n(n):
    rows = texts(grammar(*words("t", 50)), n)
    assert rows.total() == n and len(rows) == min(n, 50)


def test_the_seed_decides_everything():
    source = grammar("{a} {b}", "x {a}", a=words("a", 100), b=words("b", 100))
    generated = generate(source, n=50, seed=3)
    assert list(generated) == list(generated) == list(generate(source, n=50, seed=3))
    assert len(texts(source, 50, seed=3) & texts(source, 50, seed=-4)) < 15


def test_slots_are_independent():
    rows = generate(grammar("{big} {a} {b}", big=words("n", 5000), a=words("a", 4), b=words("b", 4)), n=4000)
    pairs = Counter(tuple(mentions(row)[1:]) for row in rows)
    assert len(pairs) == 16 and 190 < min(pairs.values()) <= max(pairs.values()) < 310


@pytest.mark.parametrize(
    ("distribution", "common_template", "common_mention"),
    [("uniform", 0.5, 0.5), ("real_mentions", 0.5, 0.8), ("real_templates", 0.9, 0.5), ("real", 0.9, 0.8)],
)
def test_the_papers_distributions(distribution, common_template, common_mention):
    real = [labelled("see", "a")] * 8 + [labelled("see", "b"), labelled("buy", "b")]
    rows = list(generate(real, n=1000, distribution=distribution))
    assert sum(row.tokens[0] == "see" for row in rows) == 1000 * common_template
    assert sum(row.tokens[1] == "a" for row in rows) == 1000 * common_mention


def test_augmenting_adds_each_real_row_once():
    real = [labelled("see", "a"), labelled("buy", "b")]
    assert list(generate(real, n=5, augment=True)) == list(generate(real, n=5)) + real
    assert len(generate(real, n=5, distribution="augmented_real_mentions")) == 7
    with pytest.raises(InputError, match="only templates"):
        generate(grammar("hi"), augment=True)


def test_length_zipf_favours_short_mentions_unless_the_list_has_frequencies():
    assert texts(grammar("{x}", x=["a", "b b", "c c c"]), 1100, distribution="length_zipf") == {
        "a": 600,
        "b b": 300,
        "c c c": 200,
    }
    weighted = grammar("{x}", x=["a", {"value": "b b", "weight": 3}])
    assert texts(weighted, 400, distribution="length_zipf") == {"a": 100, "b b": 300}


@pytest.mark.parametrize(("low", "high"), [(1, 3), (0.25, 0.75), (1_000_000_007, 3_000_000_000)])
def test_written_weights_hold_by_default(low, high):
    source = grammar(
        "{x}", x=[{"value": "a", "weight": low}, {"value": "b", "weight": high}, {"value": "c", "weight": 0}]
    )
    assert texts(source, 4000) == {"a": pytest.approx(1000, abs=60), "b": pytest.approx(3000, abs=60)}


def test_weights_of_templates_and_alternatives():
    assert texts(grammar({"template": "(/3/ a|b)", "weight": 4}, "c"), 500) == {"a": 300, "b": 100, "c": 100}


def test_an_optional_slot_is_left_out_half_the_time_however_long_its_list():
    assert texts(grammar("go [{x}]", x=words("x", 1000)), 200)["go"] == 100


def test_slots_on_one_list_differ_even_in_synonyms():
    city = [{"value": "Los Angeles", "synonyms": ["LA"], "weight": 2}, "Oslo", "Rome", "Lima"]
    source = grammar("{city:a} [{city:b}] {city:c}", city=city)
    rows = list(generate(source, n=3000))
    for row in rows:
        values = [span.value or mention for span, mention in zip(row.spans, mentions(row), strict=True)]
        assert len(set(values)) == len(values)
    assert len({row.text for row in rows}) == source.count() == 18 + 42


def test_slots_share_a_value_where_the_list_is_too_short():
    assert set(texts(grammar("{x} {x}", x=["a"]), 5)) == {"a a"}
    assert set(texts(grammar("{x} {x} {x}", x=["a", "b"]), 8)) == {"a b a", "a b b", "b a a", "b a b"}


def test_extracted_templates_may_repeat_a_value_as_in_the_paper():
    assert set(texts([Utterance.from_tags(["a", "b"], ["B-x", "B-x"])], 4)) == {"a a", "a b", "b a", "b b"}


def test_cells_of_one_row_stay_together():
    countries = {"Oslo": "Norway", "Rome": "Italy", "Bari": "Italy"}
    place = {"rows": [*({"city": city, "country": country} for city, country in countries.items()), {"city": "Ys"}]}
    source = grammar("{place.city:from} to {place.city} in {place.country}", place=place)
    rows = list(generate(source, n=6))
    assert len({row.text for row in rows}) == source.count() == 6
    for origin, city, country in map(mentions, rows):
        assert origin != city and countries[city] == country
    assert [span.label for span in rows[0].spans] == ["from", "city", "country"]
    assert set(texts(grammar("{place.country} {place.country}", place=place), 9)) == {"Norway Italy", "Italy Norway"}


@pytest.mark.parametrize("bounds", [[-3, 3], [-15_000, 15_000], [10**11, 10**12]])
def test_ranges_of_any_size(bounds):
    for row in generate(grammar("{n:a} to {n:b}.", n={"range": bounds, "step": 3}), n=300):
        first, second = map(int, mentions(row))
        assert first != second and first in range(bounds[0], bounds[1] + 1, 3)
        assert row == Utterance.from_spans(row.text, row.spans)


def test_a_long_range_is_drawn_without_replacement():
    generated = generate(grammar("{n}", n={"range": [1, 20_000]}), n=20_000)
    assert {row.text for row in generated} == set(map(str, range(1, 20_001)))
    assert generated.report().lists == {"n": (20_000, 20_000)}


@pytest.mark.parametrize(
    "source",
    [
        grammar(" ".join(f"{{l{i}}}" for i in range(30)), **{f"l{i}": words("w", 10) for i in range(30)}),
        grammar("<digit> " * 30, rules={"digit": "|".join("0123456789")}),
        grammar("{a}{b}{c}", **{name: {"range": [1, 10**10]} for name in "abc"}),
    ],
)
def test_a_vast_grammar_starts_at_once(source):
    assert source.count() == 10**30
    assert len({row.text for row in islice(generate(source, n=10**12), 500)}) == 500


def test_a_word_with_countless_spellings_is_still_generated():
    source = grammar("id " + "<digit>" * 7, rules={"digit": "|".join("0123456789")})
    assert source.count() == 10**7
    assert all(len(row.text) == 10 and "".join(row.tokens[1:]) == row.text[3:] for row in generate(source, n=20))


def test_the_report_counts_duplicates_and_use_of_lists():
    generated = generate(grammar("hi", "(hi|{a})", a=words("a", 100), spare=["x"]), n=40)
    assert (generated.report().duplicates, generated.report().possible) == (29, 102)
    assert generated.report().lists == {"a": (10, 100), "spare": (0, 1)}


def test_duplicates_of_a_large_run_are_estimated(monkeypatch):
    monkeypatch.setattr(report, "_EXACT_ROWS", 10_000)
    found = generate(grammar("hi", "{a} {b}", a=words("a", 300), b=words("b", 300)), n=100_000).report()
    assert not found.exact and found.duplicates == pytest.approx(50_000, rel=0.06)


def test_the_command_imports_no_heavy_library(tmp_path):
    (tmp_path / "g.yaml").write_text("templates: ['go {x}']\nlists: {x: [a, {value: b, synonyms: [c]}]}")
    program = (
        "import sys; from slotscribe.scripts.cli import main\n"
        "for out in ('o.parquet', 'o.jsonl', 'o.conll'):\n"
        "    assert main(['generate', 'g.yaml', '-n', '9', '-o', out]) == 0\n"
        "print({'torch', 'transformers', 'datasets', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).strip() == "set()"
