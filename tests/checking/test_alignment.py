import pytest

from slotscribe import Schema, Table, read_tables
from slotscribe.checking.alignment.links import align

SCHEMA = Schema.from_dict(
    {
        "entities": {"player": {"name": "name", "partial_names": True, "pronouns": ["she"]}},
        "words": {"goals": ["goals"], "fouls": ["fouls"]},
        "derived": {"weekday": {"weekday": "date"}},
        "facts": {"top": {"about": "player", "highest": "goals", "phrases": ["top scorer"]}},
        "off_table": {"averages": {"scope": "rest", "phrases": ["averages"]}},
        "ignore": ["*two* halves"],
    }
)
ENTITIES = [
    {"name": "Ann Lee", "goals": "3", "fouls": "3", "town": "Oslo"},
    {"name": "C.J. Park", "goals": "2", "fouls": "7"},
    {"date": "2024-03-05"},
]


def aligned(text):
    ((result,),) = align([Table(ENTITIES, [text])], SCHEMA)
    links = [(text[start:end], entity, key) for start, end, entity, key in result.links if key != "name"]
    return links, [text[start:end] for start, end in result.unsupported], result


@pytest.mark.parametrize(
    ("text", "links", "unsupported"),
    [
        ("Lee had three fouls. She got 3 goals.", [("three", 0, "fouls"), ("3", 0, "goals")], []),
        ("Park had 7 goals.", [], ["7"]),
        (
            "Lee of Oslo was top scorer on Tuesday.",
            [("Oslo", 0, "town"), ("top scorer", 0, "top"), ("Tuesday", 2, "weekday")],
            [],
        ),
        ("Park was top scorer on Friday.", [], ["top scorer", "Friday"]),
        ("Lee averages 3 goals.", [], ["averages", "3"]),
        ("Park played two halves against Ingrid Moe.", [], ["Ingrid Moe"]),
    ],
)
def test_links_and_doubts(text, links, unsupported):
    assert aligned(text)[:2] == (links, unsupported)


def test_initials_do_not_end_a_sentence():
    text = "CJ Park scored. Then C.J . Park rested .\nSo did Lee"
    result = aligned(text)[2]
    assert [text[link.start : link.end] for link in result.links] == ["CJ Park", "C.J . Park", "Lee"]
    assert [text[start:end].strip() for start, end in result.sentences] == [
        "CJ Park scored.",
        "Then C.J . Park rested .",
        "So did Lee",
    ]


def test_the_corpus_settles_what_one_text_cannot():
    tables = [Table([{"name": "Ann", "a": str(n), "b": str(n + 1)}], [f"Ann ate {n} plums."]) for n in range(20)]
    tie = Table([{"name": "Ann", "a": "5", "b": "5"}], ["Ann ate 5 plums."])
    schema = Schema.infer(tables)
    assert [link.key for link in align([tie], schema)[0][0].links] == ["name"]
    assert [link.key for link in align([tie, *tables], schema)[0][0].links] == ["name", "a"]


def test_links_on_real_games_are_in_order_and_true(data):
    corpus = read_tables("rotowire:valid")
    tables = corpus.tables[:60]
    numbers = 0
    for table, (result,) in zip(tables, align(tables, corpus.schema), strict=True):
        entities, done = corpus.schema.derive(table.entities), 0
        for start, end, entity, key in result.links:
            assert done <= start < end
            done, cell = end, entities[entity][key]
            if result.text[start:end].isdigit():
                assert result.text[start:end] == cell
                numbers += 1
    assert numbers > 12 * len(tables)
