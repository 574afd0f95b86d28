import pytest

from slotscribe import InputError, Span, Utterance, read_grammar

ROWS = [Utterance.from_spans("Bo flies to Oslo", [Span(0, 2, "person"), Span(12, 16, "city")])]


def test_a_catalogue_may_have_labels_that_the_utterances_lack(caplog):
    grammar = read_grammar(ROWS, lists={"city": ["Rome"], "airline": ["Aero"]})
    assert len(grammar.lists["city"]) == 2
    assert "airline" in caplog.text


@pytest.mark.parametrize("lists", [{"town": ["Rome"]}, {"city": ["Rome"], "persons": ["Al"]}])
def test_a_mistyped_list_name_is_refused(lists):
    with pytest.raises(InputError, match="no slot is filled"):
        read_grammar(ROWS, lists=lists)
