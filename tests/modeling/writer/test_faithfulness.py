import logging
import re
from dataclasses import replace

import pytest

from slotscribe import InputError, Table
from slotscribe.modeling.writer import TableToTextPipeline
from slotscribe.modeling.writer.features import TableError
from slotscribe.modeling.writer.layout import SUPPORTED, UNSUPPORTED
from slotscribe.modeling.writer.spelling import detokenize, english_article, english_singular
from slotscribe.modeling.writer_data.corpus import prepare
from slotscribe.scripts import write

CLUBS = [{"name": "Avon", "score": "80"}, {"name": "Brent", "score": "70"}]
PLAYERS = [
    {"player": "Cole", "club": "Avon", "goals": "9", "passes": "31"},
    {"player": "Dunn", "club": "Brent", "goals": "7", "passes": "42"},
    {"player": "Eske", "club": "Brent", "goals": "2", "passes": "55"},
]
MATCH = Table(CLUBS + PLAYERS)


def named(result, table):
    return [table.entities[cell["entity"]]["player"] for cell in result["cells"] if cell["key"] == "player"]


def test_new_tables_get_their_own_names_and_numbers_and_nothing_else(writer, unseen):
    for table, result in zip(unseen, writer(unseen), strict=True):
        assert result["text"] == table.text.removesuffix(" It was their fifth win in a row.")
        for cell in result["cells"]:
            said = result["text"][cell["start"] : cell["end"]]
            assert said == ("beat" if cell["key"] == "won" else table.entities[cell["entity"]][cell["key"]])


def test_a_free_text_may_go_beyond_the_table(writer, unseen):
    assert any("in a row" in result["text"] for result in writer(unseen, free=True))


@pytest.mark.parametrize(
    ("sentence", "is_supported"),
    [
        ("Avon beat Brent 80-70.", True),
        ("Cole had 9 goals, and Dunn had 7 goals.", True),
        ("Brent beat Avon.", False),
        ("Avon beat Brent 70-80.", False),
        ("Cole had 8 goals.", False),
        ("Cole had 9 goals for Brent.", False),
        ("Cole and Dunn had 7 goals.", False),
        ("Cole had 9 goals at Wembley.", False),
        ("Cole had 9 goals, his best in a row.", False),
        ("Cole was wonderful.", False),
    ],
)
def test_training_sentences_are_supported_only_if_true_and_clear(matches, sentence, is_supported):
    vocabulary, rows = prepare([Table(MATCH.entities, [sentence]), *matches.tables[:20]], matches.schema, True, False)
    assert rows[0]["labels"][0] % len(vocabulary) == (SUPPORTED if is_supported else UNSUPPORTED)


def test_the_rules_hold_whatever_the_weights(untrained, unseen):
    model, tokenizer, _ = untrained("default")
    results = TableToTextPipeline(model, tokenizer)(unseen, min_length=60, max_length=90)
    assert sum(len(result["cells"]) for result in results) > 20
    for table, result in zip(unseen, results, strict=True):
        facts = [(cell["entity"], cell["key"]) for cell in result["cells"] if cell["key"] not in ("name", "player")]
        assert len(facts) == len(set(facts))
        unlinked = list(result["text"])
        player = None
        for cell in result["cells"]:
            unlinked[cell["start"] : cell["end"]] = " " * (cell["end"] - cell["start"])
            player = cell["entity"] if cell["key"] == "player" else player
            assert cell["key"] not in ("goals", "passes") or cell["entity"] == player
            assert cell["key"] != "won" or table.text.startswith(table.entities[cell["entity"]]["name"])
        assert not re.search(r"[\dA-Z]|row", "".join(unlinked))


def test_entities_can_be_demanded_and_barred(writer):
    assert named(writer(MATCH), MATCH) == ["Cole", "Dunn"]
    assert "Eske had 2 goals and 55 passes for Brent." in writer(MATCH, include=["eske"])["text"]
    assert "Cole" not in writer(MATCH, exclude=["Cole"])["text"]
    assert "Dunn" in named(writer(MATCH, exclude=["Cole"]), MATCH)
    with pytest.raises(TableError, match="both"):
        writer(MATCH, include=["Cole"], exclude=["Cole"])


def test_a_short_text_ends_with_a_whole_sentence(writer):
    assert writer(MATCH, words=5)["text"] == "Avon beat Brent 80-70."


def test_a_text_ends_when_the_facts_run_out(writer):
    players = named(writer(MATCH, words=500), MATCH)
    assert {"Cole", "Dunn"} <= set(players)
    assert len(players) <= 2 * len(PLAYERS)


def test_unknown_keys_are_named(saved_writer, caplog):
    with pytest.raises(InputError, match="table 1: the model has never seen the keys city, rain"):
        write(saved_writer[0], [Table([{"city": "Oslo", "rain": "3"}])])
    with caplog.at_level(logging.WARNING):
        [written] = write(saved_writer[0], [Table([*CLUBS, *(player | {"boots": "red"} for player in PLAYERS)])])
    assert "boots" in caplog.text
    assert written.text.startswith("Avon beat Brent")


def test_a_huge_table_is_refused(writer):
    with pytest.raises(TableError, match="20,000 cells"):
        writer(Table(PLAYERS * 2000))


def test_attention_is_on_the_cell_that_is_copied(writer):
    result = writer(MATCH, attention=True)
    [step] = [step for step in result["attention"] if result["text"][step["start"] : step["end"]] == "42"]
    assert {(cell["entity"], cell["key"]) for cell in step["cells"]} >= {(3, "passes")}
    assert sum(cell["weight"] for cell in step["cells"]) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    "phrase", ["an 18", "a 180", "an 11,000", "an eight", "a one", "an 84", "a Thai", "an Italian", "a 1,100"]
)
def test_the_article_fits_the_copied_value(phrase):
    article, value = phrase.split()
    assert english_article("a", value) == english_article("an", value) == article


@pytest.mark.parametrize(
    ("said", "right"), [(" goals", " goal"), (" goal", " goal"), (" was", " was"), (" plus", " plus")]
)
def test_the_noun_after_1_is_singular(said, right):
    assert english_singular(said, {" goal", " wa", " plu"}) == right


def test_a_schema_can_name_words_to_avoid(matches):
    for avoid, opening in (([], SUPPORTED), (["Lovely stuff"], UNSUPPORTED)):
        table = Table(MATCH.entities, ["Cole had 9 goals, lovely stuff."])
        vocabulary, rows = prepare([table, *matches.tables[:20]], replace(matches.schema, avoid=avoid), True, False)
        assert rows[0]["labels"][0] % len(vocabulary) == opening


@pytest.mark.parametrize(
    ("tokenized", "ordinary"),
    [
        ("The Hawks ( 46 - 12 ) did n't lose , 95 - 88 .", "The Hawks (46-12) didn't lose, 95-88."),
        ("Ames 's 7 - of - 11 and the Kings ' 45 % .", "Ames's 7-of-11 and the Kings' 45%."),
        ("ada -lrb- 1815 -- 1852 -rrb- , `` the first '' .", 'ada (1815 – 1852), "the first".'),
    ],
)
def test_detokenising_keeps_offsets_on_their_words(tokenized, ordinary):
    text, moved = detokenize(tokenized)
    assert text == ordinary
    for word in re.finditer(r"\d+", tokenized):
        assert text[moved(word.start()) : moved(word.end())] == word[0]
