import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotscribe import InputError, Span, Utterance, generate, read_grammar, read_utterances
from slotscribe.slots.formats import rasa_markup

TEXT = "fly to São Paulo"
ROW = Utterance.from_spans(TEXT, [Span(7, 16, "city")])
SPAN = {"start": 7, "end": 16, "label": "city"}


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((content if isinstance(content, str) else json.dumps(content, indent=1)).encode())
        return tmp_path / name

    return write


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def task(*annotations, text=TEXT):
    return {"data": {"text": text}, "annotations": list(annotations)}


def result(**value):
    return {"result": [{"to_name": "text", "type": "labels", "value": value}]}


SPELLINGS = {
    "two.conll": "fly O\nto O\nSão B-city\nPaulo I-city\n",
    "tag_first.bio": "O\tfly\nO\tto\nB-city\tSão\nI-city\tPaulo\n",
    "iob1.txt": "-DOCSTART- -X- O O\n\nfly VB B-VP O\nto TO B-PP O\nSão NN B-NP I-city\nPaulo NN I-NP I-city\n",
    "bioes.tsv": "token\ttag\nfly\tO\nto\tO\nSão\tB-city\nPaulo\tE-city\n",
    "bilou.train": "# a remark\n# id = 1\n1\tfly\tO\n2\tto\tO\n3\tSão\tB-city\n4\tPaulo\tL-city\n",
    "middle.iob2": "1\tfly\tO\t-\t-\n2\tto\tO\t-\t-\n3\tSão\tB-city\t-\tx\n4\tPaulo\tI-city\t-\tx\n",
    "bare.conll": "fly O\nto O\nSão city\nPaulo city\n",
    "aligned.conll": "fly    O  \nto\tO\nSão    B-city\nPaulo  I-city",
    "blank_token.conll": "fly\tO\n \tO\nto\tO\nSão\tB-city\nPaulo\tI-city\n",
    "tags.jsonl": lines({"tokens": ROW.tokens, "ner_tags": ROW.ner_tags}),
    "doccano.jsonl": lines({"id": 1, "text": TEXT, "label": [[7, 16, "city"]]}),
    "doccano.json": lines({"data": TEXT, "entities": [{"start_offset": 7, "end_offset": 16, "label": "city"}]}),
    "prodigy.jsonl": lines({"text": "x", "answer": "reject"}, {"text": TEXT, "spans": [SPAN], "answer": "accept"}),
    "spacy.json": json.dumps([[TEXT, {"entities": [[7, 16, "city"]]}]], indent=1),
    "spacy.jsonl": lines([TEXT, {"entities": [[7, 16, "city"]]}]),
    "annotator.json": json.dumps({"classes": ["city"], "annotations": [[TEXT, {"entities": [[7, 16, "city"]]}], None]}),
    "studio.json": json.dumps([task(), task({"was_cancelled": True}, result(start=7, end=16, labels=["city"]))]),
    "studio_min.json": json.dumps([{"text": TEXT, "label": [{"start": 7, "end": 16, "labels": ["city"]}]}]),
    "rasa.yml": "nlu:\n- intent: no_intent\n  examples: |\n    - fly to [São Paulo](city)\n",
    "rasa.json": json.dumps(
        {
            "rasa_nlu_data": {
                "common_examples": [
                    {"text": TEXT, "entities": [{"start": 7, "end": 16, "entity": "city", "value": "São Paulo"}]}
                ]
            }
        }
    ),
}


@pytest.mark.parametrize("name", SPELLINGS)
@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff\r\n" + text.replace("\n", "\r\n") + "\r\n\r\n"], ids=["clean", "windows"]
)
def test_each_format_is_recognised(file, name, saved):
    assert read_utterances(file(name, saved(SPELLINGS[name]))) == [ROW]


def test_parallel_files_by_folder_split_or_file(file, tmp_path):
    for split in ("train", "valid"):
        words = file(f"{split}/seq.in", TEXT + "\n")
        file(f"{split}/seq.out", "O O B-city I-city\n")
    file("slot_label.txt", "O\nB-city\n")
    assert read_utterances(tmp_path) == [ROW, ROW]
    assert read_utterances(f"{tmp_path}:dev") == read_utterances(words) == [ROW]
    file("valid/seq.out", "O O B-city\n")
    with pytest.raises(InputError, match=r"seq.out, line 1: 4 tokens have 3 tags"):
        read_utterances(words)


@pytest.mark.parametrize(
    "text",
    [
        "I want tea\nI am\nI see\n",
        "O gato\nO cão\n",
        "play it\n\n# one\n",
        "vitamin B\nplan B\n",
        "E-mail Bob\n",
        "gate B-12\ntake I-95\n",
    ],
)
def test_plain_text_is_one_utterance_a_line(file, text):
    assert [row.text for row in read_utterances(file("a.txt", text))] == [line for line in text.split("\n") if line]


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_hash_can_be_a_token(file, gap):
    [row] = read_utterances(file("a.conll", "# intent = tweet\n" + "#_O\n#nlp_B-topic\nnow_O\n".replace("_", gap)))
    assert (row.tokens, row.intent) == (["#", "#nlp", "now"], "tweet")


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("a.conll", "a O\nb B-x\n\nc O\nd PER\n", 5, "'PER' has no prefix"),
        ("a.conll", "a PER\n\nb B-x\nc O\n", 1, "'PER' has no prefix"),
        ("a.txt", "a O\nb B-x\nc 0\n", 3, "'0' has no prefix"),
        ("a.conll", "a O\nb\nc B-x\n", 2, "expected 2 columns"),
        ("a.jsonl", lines({"text": "a"}, {"tokens": ["a", "b"], "tags": ["B-x", "x"]}), 2, "no prefix"),
        ("a.jsonl", lines({"text": "a"}, {"text": TEXT, "label": [[0, 6, "a"], [4, 9, "a"]]}), 2, "overlap"),
        ("a.jsonl", lines({"text": TEXT, "label": [[0, 9, "a"], [4, 6, "b"]]}), 1, "overlap"),
        ("a.jsonl", lines({"text": TEXT, "label": [[7, 17, "a"]]}), 1, "does not fit"),
        ("a.jsonl", lines({"text": TEXT, "label": [[-1, 3, "a"]]}), 1, "does not fit"),
        ("a.jsonl", lines({"tokens": ROW.tokens, "entities": [[2, 4, "city"]]}), 1, "count characters"),
        ("a.jsonl", lines({"tokens": ["a"], "ner_tags": [1]}), 1, "numbers with no names"),
        ("a.jsonl", lines({**ROW.to_row(), "ner_tags": ["O"] * 4}), 1, "disagree"),
        ("a.jsonl", lines({"text": "\ud83d"}), 1, "half of a character"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', 2, "not valid JSON"),
        ("a.json", '[\n["a", {"entities": []}],\n["b", {"entities": [[0, 2, "x"]]}]\n]', 3, "does not fit"),
        ("a.json", [task(result(start=0, end=3, text="São", labels=["x"]))], 2, "should hold 'São'"),
        ("a.yml", 'nlu:\n- intent: a\n  examples: |\n    - b\n    - [c]{"entity": }\n', 5, "not valid JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_names_its_file_and_line(file, name, content, line, cause):
    with pytest.raises(InputError, match=f"{name}, line {line}: .*{cause}"):
        read_utterances(file(name, content))


def test_a_span_inside_another_of_its_label_is_dropped_and_counted(file, caplog):
    path = file("a.jsonl", lines({"text": TEXT, "label": [[11, 16, "city"], [7, 16, "city"], [7, 10, "city"]]}))
    assert read_utterances(path) == [ROW]
    assert "same label: 2" in caplog.text


def test_offsets_counted_in_utf16_are_recognised_by_the_quoted_text(file):
    [row] = read_utterances(file("a.json", [task(result(start=3, end=7, text="Oslo", labels=["x"]), text="😀 Oslo!")]))
    assert row.spans == [Span(2, 6, "x")]


@pytest.mark.parametrize(
    ("example", "text", "span"),
    [
        ("at [9:15 pm](time)", "at 9:15 pm", Span(3, 10, "time")),
        ("at [late](time:9:15 pm)", "at late", Span(3, 7, "time", "9:15 pm")),
        ("[x](a:b (c)) (d)", "x (d)", Span(0, 1, "a", "b (c)")),
        ('[x]{"entity": "a", "value": "{9:15} pm)"}!', "x!", Span(0, 1, "a", "{9:15} pm)")),
        ('[sic] [x]{"entity": "city", "role": "to", "value": 7}', "[sic] x", Span(6, 7, "city:to", "7")),
        ('[x][{"entity": "a"}]', "x", Span(0, 1, "a")),
    ],
)
def test_rasa_annotations(example, text, span):
    assert rasa_markup.parse(example) == (text, [span])


@settings(derandomize=True, database=None, max_examples=400)
@given(st.lists(st.sampled_from([*'[](){}:" a\\', "[x]", "(e)", '{"entity": "e"}', '{"entity": 1, "value": []}'])))
def test_any_rasa_example_gives_spans_within_its_text_or_is_refused(parts):
    with contextlib.suppress(InputError):
        text, spans = rasa_markup.parse("".join(parts))
        assert all(0 <= span.start < span.end <= len(text) and span.label for span in spans)


def test_rasa_lookups_and_synonyms_reach_every_role_across_files(file, tmp_path):
    file("nlu.yml", 'nlu:\n- intent: go\n  examples: |\n    - to [NYC]{"entity": "city", "role": "to"}\n')
    file("more.yml", "nlu:\n- lookup: city\n  examples: |\n    - Oslo\n- synonym: New York\n  examples: |\n    - nyc\n")
    file("stories.yml", "version: '3.1'\nstories: []\n")
    assert read_utterances(tmp_path)[0].spans == [Span(3, 6, "city:to", "New York")]
    found = {(row.text[3:], row.spans[0].value) for row in generate(tmp_path, n=40)}
    assert found == {("Oslo", None), *((text, "New York") for text in ("NYC", "nyc", "New York"))}


def test_snips_entities_fill_their_slots(file):
    chunks = [{"text": "to "}, {"text": "LA", "entity": "place", "slot_name": "goal"}]
    entity = {"data": [{"value": "Los Angeles", "synonyms": ["LA"]}, {"value": "Oslo"}]}
    path = file("a.json", {"intents": {"go": {"utterances": [{"data": chunks}]}}, "entities": {"place": entity}})
    assert read_utterances(path) == [Utterance.from_spans("to LA", [Span(3, 5, "goal", "Los Angeles")], "go")]
    assert {mention.text for mention in read_grammar(path).lists["goal"]} == {"LA", "Los Angeles", "Oslo"}


def test_alexa_generates_what_it_can_and_says_what_is_lost(cli, file, tmp_path):
    slots = [{"name": "count", "type": "AMAZON.NUMBER"}, {"name": "dish", "type": "DISH"}]
    intents = [
        {"name": "Order", "slots": slots, "samples": ["get {count} {dish} (hot)"]},
        {"name": "Find", "slots": [{"name": "query", "type": "AMAZON.SearchQuery"}], "samples": ["find {query}"]},
    ]
    types = [{"name": "DISH", "values": [{"id": "D1", "name": {"value": "soup"}}]}]
    path, out = (
        file("a.json", {"interactionModel": {"languageModel": {"intents": intents, "types": types}}}),
        tmp_path / "o.jsonl",
    )
    run = cli("generate", path, "-n", 100, "-o", out)
    assert all(part in run.err for part in ("no values for query", "intents lost: Find", "--list query="))
    assert {row.text for row in read_utterances(out)} == {f"get {count} soup (hot)" for count in range(1, 101)}
    assert read_utterances(out)[0].spans[1][2:4] == ("dish", "D1")
    assert "no values" not in cli("generate", path, "--list", f"query={file('q.txt', 'tea')}", "-n", 2, "-o", out).err
    assert "find tea" in [row.text for row in read_utterances(out)]
    assert "generate" in cli("convert", path, "-o", out).err


KEYS = "text tokens ner_tags spans start end label entities data annotations result value labels intents utterances"
KEYS += " languageModel types slots samples name rasa_nlu_data common_examples intent"
JSON = st.recursive(
    st.sampled_from([None, True, 0, 1, 1.5, "", "a b", "O", "B-x"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4),
    max_leaves=12,
)


@settings(derandomize=True, database=None, max_examples=300, deadline=None)
@given(JSON)
def test_any_json_is_read_or_refused(tmp_path_factory, document):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps(document))
    with contextlib.suppress(InputError):
        assert all(len(row.offsets()) == len(row.ner_tags) for row in read_utterances(path))
