import json

import pytest

from slotscribe import InputError, Schema, Table


@pytest.mark.parametrize("name", ["rotowire", "e2e", "wikibio"])
def test_a_schema_survives_json(name):
    schema = Schema.built_in(name)
    assert Schema.from_dict(json.loads(json.dumps(schema.to_dict()))) == schema != Schema()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format_version: 2", "line 1: .*upgrade slotscribe"),
        ("tokenized: true\nword: {}", "line 2: .*did you mean 'words'"),
        ("tokenized: perhaps", "line 1: tokenized must be true or false"),
        ("entities:\n  name: {name: a}", "line 2: .*cannot be a kind"),
        ("- a list", "must be a mapping"),
        ("entities:\n  shop: {pronouns: it}", "line 2: entities.shop needs `name`"),
        ("facts:\n  best: {phrases: best}", "line 2: facts.best needs a condition"),
        ("facts:\n  best: {highest: a, about: shop}", "line 2: 'shop' is not declared"),
        ("ignore:\n  - fine\n  - (open", r"line 3: \( is not closed"),
        ("ignore: ['{shop}']", "the placeholders are"),
        ("rules: {a: x <a>}\nignore: [<a>]", "line 2: .*refers to itself"),
        ("ignore: ['" + "(a|b|c|d) " * 30 + "']", "more than 20,000 wordings"),
    ],
)
def test_a_fault_names_its_line(tmp_path, text, message):
    (tmp_path / "schema.yaml").write_text(text)
    with pytest.raises(InputError, match=f"schema.yaml.*{message}"):
        Schema.read(tmp_path / "schema.yaml")


@pytest.mark.parametrize(
    ("rows", "key"),
    [
        ([{"city": "Oslo", "Name": "Ann"}, {"city": "Lyon", "Name": "Ann"}], "Name"),
        ([{"id": "A1", "region": "North", "item": "Cup"}, {"id": "A2", "region": "North", "item": "Mug"}], "item"),
    ],
)
def test_the_naming_key_is_inferred(rows, key):
    assert Schema.infer([Table(rows)]).name_keys == [key]


def test_a_misspelt_naming_key_is_refused():
    schema = Schema.from_dict({"entities": {"shop": {"name": "product"}}})
    with pytest.raises(InputError, match="did you mean 'Product'"):
        schema.completed([Table([{"Product": "Cup"}])])
