import json

import pytest

from slotscribe import InputError, Span, Utterance, write_utterances
from slotscribe.scripts import score_tags

GOLD = Utterance.from_tags(["to", "st.", "louis", "at", "9:15pm"], ["O", "B-city", "I-city", "O", "B-time"])


@pytest.mark.parametrize(
    ("text", "spans", "correct"),
    [
        ("to st. louis at 9:15pm", [(3, 12, "city"), (16, 22, "time")], 2),
        ("to st.louis  at 9:15 pm", [(3, 11, "city"), (16, 23, "time")], 2),
        ("to st. louis at 9:15pm", [(3, 12, "city"), (16, 20, "time")], 1),
        ("to st. louis at 9:15pm", [(16, 17, "time"), (17, 22, "time")], 0),
    ],
)
def test_mentions_are_compared_by_their_characters(text, spans, correct):
    scores = score_tags([GOLD], [Utterance.from_spans(text, [Span(*span) for span in spans])])
    assert (scores.gold, scores.predicted, scores.correct) == (2, 2, correct)


@pytest.mark.parametrize(
    ("predicted", "cause"),
    [([GOLD], "ends after 1"), ([GOLD] * 3, "ends after 2"), ([GOLD, "to rome"], "utterance 2 is 'to rome'")],
)
def test_texts_that_do_not_line_up_are_refused(predicted, cause):
    with pytest.raises(InputError, match=cause):
        score_tags([GOLD, GOLD], predicted)


def test_the_command_prints_a_report_or_json(cli, tmp_path):
    gold, predicted = tmp_path / "gold.conll", tmp_path / "predicted.jsonl"
    write_utterances([GOLD], gold)
    write_utterances([Utterance.from_spans(GOLD.text, [Span(3, 12, "city")])], predicted)
    assert "FB1:  66.67" in cli("score", "tags", gold, predicted).out
    scores = json.loads(cli("score", "tags", gold, predicted, "--json").out)
    assert (scores["precision"], scores["recall"], scores["labels"]["time"]["f1"]) == (1, 0.5, 0)
