import pytest

from slotscribe.files.errors import InputError
from slotscribe.files.yaml_files import check_keys, check_version, line_of, parse_yaml, read_yaml


def test_scalars_stay_text():
    assert parse_yaml("a: [no, 007, 1.10, null, 12:30]\nb:\nc: ''") == {
        "a": ["no", "007", "1.10", "null", "12:30"],
        "b": None,
        "c": "",
    }


def test_nodes_know_their_lines(tmp_path):
    (tmp_path / "a.yaml").write_bytes(b"\xef\xbb\xbf# note\r\na:\r\n  - x\r\n  - y\r\nb: |\r\n  z\r\n")
    document = read_yaml(tmp_path / "a.yaml")
    assert [line_of(node) for node in (*document, *document["a"], document["b"])] == [2, 5, 3, 4, 6]


def test_anchors_and_merges():
    assert parse_yaml("a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}")["b"] == {"p": "1", "q": "3"}
    assert parse_yaml("'<<': text") == {"<<": "text"}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\na: 2", "line 2: the key 'a' appears twice"),
        ("a:\n  - [please] go", "line 2: .*put quotes"),
        ("a:\n\t- x", "line 2: .*not tabs"),
        ("a: !!python/object/apply:len [[]]", "tags are not read"),
        ("a: &x [*x]", "no earlier anchor"),
        ("a: 1\n---\nb: 2", "several YAML documents"),
        ("a: \x00", "control character"),
        pytest.param("[" * 50 + "]" * 50, "nested more than", id="deep"),
        pytest.param(BOMB, "aliases expand", id="aliases"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_yaml(text, "a.yaml")


def test_unknown_key_gets_a_suggestion():
    with pytest.raises(InputError, match=r"line 2: unknown key 'rulse'; did you mean 'rules'"):
        check_keys(parse_yaml("lists: x\nrulse: y"), ["lists", "rules"], "a.yaml")


def test_newer_version_is_refused():
    check_version(parse_yaml("format_version: 1"), 1, "a.yaml")
    with pytest.raises(InputError, match="upgrade"):
        check_version(parse_yaml("format_version: 2"), 1, "a.yaml")
