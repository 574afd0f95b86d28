from collections import Counter

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from slotscribe import InputError, Span, Utterance
from slotscribe.slots.subsets import resample, subset
from slotscribe.slots.words import WORD_PATTERN, split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("it's 9:15pm!", "it ' s 9 : 15pm !"),
        ("cafe\u0301 हिन्दी", "cafe\u0301 हिन्दी"),
        ("今天iPhone很好", "今 天 iPhone 很 好"),
        ("วันนี้", "วั น นี้"),
        ("서울에", "서 울 에"),
        ("می\u200cروم", "می\u200cروم"),
        ("👨\u200d👩\u200d👧ok", "👨\u200d👩\u200d👧 ok"),
    ],
)
def test_words(text, words):
    assert split_words(text) == words.split()


@settings(derandomize=True, database=None, max_examples=300)
@given(st.text() | st.text(st.characters(max_codepoint=127)))
def test_the_pattern_alone_splits_the_same_and_loses_only_white_space(text):
    words = split_words(text)
    assert words == regex.findall(WORD_PATTERN, text)
    assert "".join(words) == "".join(text.split())


def test_a_mentions_edges_cut_words_and_given_tokens():
    spans = [Span(3, 7, "city")]
    assert Utterance.from_spans("to Oslos fjord", spans).tokens == ["to", "Oslo", "s", "fjord"]
    kept = Utterance.from_spans("to Oslo's st.", spans, tokens=["to", "Oslo's", "st."])
    assert (kept.text, kept.tokens, kept.ner_tags) == (
        "to Oslo's st.",
        ["to", "Oslo", "'s", "st."],
        ["O", "B-city", "O", "O"],
    )


def test_spans_lose_white_space_at_their_edges():
    assert Utterance.from_spans("to Oslo now", [Span(2, 8, "city")]).spans == [Span(3, 7, "city")]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("B-a I-b", "B-a B-b"),
        ("I-a I-a B-a O I-a", "B-a I-a B-a O B-a"),
        ("B-a E-a B-a E-a S-a", "B-a I-a B-a I-a B-a"),
        ("U-a U-a B-a I-a L-a", "B-a B-a B-a I-a I-a"),
        ("B-lienRef-coRef I-lienRef-coRef", "B-lienRef-coRef I-lienRef-coRef"),
    ],
)
def test_every_scheme_becomes_iob2(tags, expected):
    utterance = Utterance.from_tags(["w"] * len(tags.split()), tags.split())
    assert utterance.ner_tags == expected.split()
    assert len(utterance.spans) == expected.count("B-")


def test_subsets_are_nested_and_seeded():
    rows = list(range(100))
    assert subset(rows, 50, seed=1)[:10] == subset(rows, 10, seed=1) != subset(rows, 10, seed=2)
    assert sorted(subset(rows, 100)) == rows
    with pytest.raises(InputError, match="between 1 and 100"):
        subset(rows, 101)


@pytest.mark.parametrize(("n", "counts"), [(25, {2, 3}), (4, {1})])
def test_resampling_is_even_and_new_each_epoch(n, counts):
    first, second = (resample(range(10), n, epoch=epoch) for epoch in (0, 1))
    assert len(first) == n and set(Counter(first).values()) == counts
    assert first == resample(range(10), n) and Counter(first) != Counter(second)
