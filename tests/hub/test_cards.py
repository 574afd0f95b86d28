import pytest
from huggingface_hub import ModelCard

from slotscribe import Schema, read_tables, write_tables, write_utterances
from slotscribe.scripts import score_tags, train_tagger, train_writer


def leaks(folder, private):
    return [file.name for file in folder.iterdir() if str(private).encode() in file.read_bytes()]


@pytest.mark.parametrize("held_out", [True, False])
def test_a_taggers_card_has_its_data_settings_scores_and_usage(held_out, rows, run_usage, tmp_path):
    write_utterances(rows[:9], source := tmp_path / "`trips` <b>.jsonl")
    dev, folder = rows[9:] if held_out else None, tmp_path / "my-tagger"
    tagger = train_tagger(source, dev=dev, output=folder, encoder="none", distribution="original", steps=12, seed=5)
    card, scored = ModelCard.load(folder / "README.md"), dev or rows[:9]
    results = {result.metric_type: result for result in card.data.eval_results}
    assert results["f1"].metric_value == round(score_tags(scored, list(tagger.tag(scored))).f1, 4) > 0
    assert results["f1"].dataset_split == ("dev" if held_out else "train")
    assert ("Nothing was held out" in card.text) != held_out
    for part in ("- `'trips' <b>.jsonl`", "| labelled utterances | 9 |", "- steps: `12`", "- seed: `5`", "## Limits"):
        assert part in card.text
    assert "Oslo" not in card.content and not leaks(folder, tmp_path)
    stock, own = run_usage(folder)
    assert stock.startswith("[") and "intent='book'" in own


def test_a_writers_card_has_its_loss_and_usage_and_none_of_the_users_values(tables, run_usage, tmp_path):
    write_tables(read_tables(tables).tables, source := tmp_path / "sales.jsonl")
    corpus = read_tables(source, Schema.from_dict({"extractor": str(tmp_path)}))
    train_writer(corpus, folder := tmp_path / "my-writer", dev=tables[:3], width=16, steps=30)
    card = ModelCard.load(folder / "README.md")
    [loss] = card.data.eval_results
    assert f"{loss.metric_value:.2f}"[:3] in card.text and "on 3 development texts" in card.text
    assert "- `sales.jsonl`" in card.text
    assert not any(word in card.content for word in ("Oak", "sold")) and not leaks(folder, tmp_path)
    assert "SHOP sold 11 units." in run_usage(folder)[0]
