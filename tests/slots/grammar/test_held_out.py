import json
from itertools import combinations

import pyarrow.parquet as pq
import pytest

from slotscribe import InputError, Utterance, generate_splits, parse_grammar, read_utterances

GRAMMAR = {
    "templates": {
        "go": [f"go{i} {{city:from}} {{city:to}} {{n}} {{state}}" for i in range(10)],
        "see": [f"see{i} {{town}} {{place.name}} {{place.land}} {{id}}" for i in range(10)],
        "rare": ["only {odd}"],
    },
    "lists": {
        "city": [{"value": f"c{i}", "synonyms": [f"alias{i}"]} for i in range(30)],
        "town": [f"C{i}" for i in range(20, 60)],
        "place": {"rows": [{"name": f"p{i}", "land": f"land{i % 6}"} for i in range(18)]},
        "n": {"range": [1, 20]},
        "id": {"range": [100, 10**9]},
        "state": ["on", "off"],
        "odd": ["x", "y", "z"],
    },
}


def held(rows):
    frames = {row.tokens[0] for row in rows}
    return frames | {(span.value or row.text[span.start : span.end]).lower() for row in rows for span in row.spans}


@pytest.mark.parametrize("seed", range(4))
def test_splits_share_only_closed_classes(seed, caplog):
    generated = generate_splits(parse_grammar(json.dumps(GRAMMAR)), n=1001, seed=seed)
    splits = {name: list(rows) for name, rows in generated.items()}
    assert {name: len(rows) for name, rows in splits.items()} == {"train": 801, "dev": 100, "test": 100}
    for first, second in combinations(splits.values(), 2):
        assert held(first) & held(second) == {"on", "off"}
    assert {row.intent for row in splits["train"]} == {"go", "see", "rare"}
    assert {row.intent for row in splits["test"]} == {"go", "see"}
    assert "all splits use them: state" in caplog.text


def test_augmenting_leaks_no_real_row():
    real = [Utterance.from_tags([f"t{i % 10}", f"m{i % 13}"], ["O", "B-x"]) for i in range(60)]
    splits = generate_splits(real, n=100, dev=0, test=0.2, augment=True)
    assert list(splits) == ["train", "test"] and len(splits["train"]) > 80
    assert not held(list(splits["train"])) & held(list(splits["test"]))


def test_templates_without_values_are_reported(caplog):
    generate_splits(parse_grammar("templates: {a: [x, y, z], lost: ['{q}']}\nlists: {q: []}"))
    assert "intents lost: lost" in caplog.text


def test_one_template_cannot_be_split():
    with pytest.raises(InputError, match="no template can be spared for dev"):
        generate_splits(parse_grammar("templates: ['(a|b|c) d']"))


def test_the_command_writes_three_files_with_one_numbering(cli, tmp_path):
    (tmp_path / "g.yaml").write_text(json.dumps(GRAMMAR))
    assert (
        cli("generate", tmp_path / "g.yaml", "-n", 50, "--splits", "60,20,20", "-o", tmp_path / "d.parquet").status == 0
    )
    assert [len(read_utterances(f"{tmp_path}:{split}")) for split in ("train", "dev", "test")] == [30, 10, 10]
    assert len({pq.read_schema(file).metadata[b"huggingface"] for file in tmp_path.glob("d.*.parquet")}) == 1
