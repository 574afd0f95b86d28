import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers

from slotscribe.modeling.tagger.lexicon import Lexicon, word_ids
from slotscribe.modeling.tagger.value_lists import ValueLists
from slotscribe.slots.words import split_words

AWKWARD = "aZ9 \t\n\r\x1c\xa0\u3000.'’-_éİßΣж\u0301\u200d\u200b\ufeff\u0600عहि東ーか한โทรำี่😀👍🏽🇫🇷²½"


@settings(max_examples=300, deadline=None, derandomize=True)
@given(text=st.text(AWKWARD, max_size=12))
def test_the_fast_tokenizer_splits_as_the_rest_of_the_library_does(tagger, text):
    offsets = tagger.tokenizer(text, return_offsets_mapping=True)["offset_mapping"]
    assert [text[start:end] for start, end in offsets] == split_words(text)


def test_padding_later_equals_padding_at_once(tagger):
    texts = ["to New York", "", "hello there, [PAD] 北京"]
    at_once = tagger.tokenizer(texts, padding=True, return_tensors="pt")
    later = tagger.tokenizer.pad([tagger.tokenizer(text) for text in texts], return_tensors="pt")
    assert at_once.keys() == later.keys() == {"input_ids", "attention_mask", "piece_ids", "feature_ids"}
    assert all(torch.equal(at_once[name], later[name]) for name in at_once)
    assert at_once["attention_mask"].sum(1).tolist() == [3, 0, 8]


def test_given_words_are_split_further_and_map_back(tagger):
    given_words = tagger.tokenizer(["to", "Oslo."], is_split_into_words=True)
    assert given_words.word_ids() == [0, 1, 1]
    assert given_words.data == tagger.tokenizer("to Oslo.").data


def test_pairs_are_refused(tagger):
    with pytest.raises(ValueError, match="not pairs"):
        tagger.tokenizer("to", "Oslo")


def test_list_entries_match_within_a_sentence_unless_hidden():
    lists = ValueLists({"city": {"york": None, "new york": None}, "song": {"new york new york": None}}, first_feature=1)
    symbols = np.array([lists.symbols.get(word, 0) for word in ["to", "new", "york", "new", "york"]])
    alone, around = lists.features(symbols, np.array([5]))[:, [0, 3]].T.tolist()
    assert (alone, around) == ([0, 0, 1, 0, 1], [0, 6, 7, 7, 8])
    assert lists.features(symbols, np.array([4, 5]))[:, 3].tolist() == [0, 2, 4, 0, 0]
    assert lists.features(symbols, np.array([5]), hidden=np.array([0, 4, 0, 0, 0]))[:, 3].tolist() == [0, 2, 4, 2, 4]


def test_characters_of_an_unspaced_script_share_the_piece_that_covers_them():
    pieces = Tokenizer(
        models.Unigram([("?", 0), ("▁", -1), ("北京", -1), ("北", -5), ("京", -5), ("的", -1)], unk_id=0)
    )
    pieces.pre_tokenizer = pre_tokenizers.Metaspace()
    found = Lexicon(word_ids([]), pieces=pieces).encode([["北", "京", "的", "北"], ["京"]])["piece_ids"]
    assert found[:, 0].tolist() == [3, -3, 6, 4, 5]
