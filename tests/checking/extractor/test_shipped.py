import random
import re
from pathlib import Path

import pytest

from slotscribe import Table, model_cards, read_tables
from slotscribe.checking.loading import load_extractor
from slotscribe.metrics import relation_generation
from slotscribe.scripts import check

ADA, BO, JOHNSON, CY, DEE, MAGIC, SIXERS, GAME = range(8)
OK, WRONG, UNSURE = "supported", "contradicted", "unverifiable"
RECAP = (
    "The Orlando Magic (11-6) defeated the Philadelphia 76ers (4-14) 104-96 on Monday. Ada Green had 34 points "
    "(12-20 FG, 4-7 3Pt, 6-8 FT) and 11 rebounds. He added 5 assists. Johnson scored 22 points in 35 minutes."
)


@pytest.fixture(scope="module")
def extractor():
    return load_extractor("rotowire")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Green scored thirty four points.", [("thirty four", ADA, "PTS", OK)]),
        ("Greene scored thirty - four points .", [("thirty - four", BO, "PTS", WRONG)]),
        ("Green had a pair of steals and a block.", [("a pair of", ADA, "STL", OK), ("a", ADA, "BLK", OK)]),
        ("Green went 4-of-7 from three-point range.", [("4", ADA, "FG3M", OK), ("7", ADA, "FG3A", OK)]),
        ("Cy Marsh played well. He had six rebounds.", [("six", CY, "REB", OK)]),
        ("Orlando scored 104 points.", [("104", MAGIC, "TEAM-PTS", OK)]),
        ("Orlando Johnson scored 22 points.", [("22", JOHNSON, "PTS", OK)]),
        ("The Sixers shot 41 percent from the field.", [("41", SIXERS, "TEAM-FG_PCT", OK)]),
        ("Danny Green scored 34 points.", [("Danny Green", None, None, UNSURE), ("34", None, None, UNSURE)]),
        ("Voss scored 12 points.", [("12", DEE, "PTS", UNSURE)]),
        ("Green is averaging 34 points.", [("34", None, None, UNSURE)]),
        ("The Magic have won three straight.", [("three straight", None, None, UNSURE)]),
        ("Next up, they host the Bulls on Monday.", [("Bulls", None, None, UNSURE), ("Monday", None, None, UNSURE)]),
        (
            "The Sixers beat the Magic on Friday.",
            [("Sixers beat", SIXERS, "WON", WRONG), ("Friday", GAME, "WEEKDAY", WRONG)],
        ),
        ("Johnson led the Magic.", [("Johnson led", JOHNSON, "LED_PTS", OK), ("Magic", JOHNSON, "TEAM", WRONG)]),
        ("Green came off the bench.", [("off the bench", ADA, "BENCH", WRONG)]),
        ("Green had a double-double.", [("double-double", ADA, "DOUBLE_DOUBLE", OK)]),
        ("Johnson didn't get a double-double.", [("double-double", None, None, UNSURE)]),
        ("They met at the Wells Fargo Center.", [("Wells Fargo Center", SIXERS, "HOME", WRONG)]),
        ("It was one of those nights.", []),
    ],
)
def test_claims(claims_in, game, extractor, text, expected):
    assert claims_in([game], text, extractor=extractor) == expected


def test_a_contradiction_gives_the_right_value(game, extractor):
    (result,) = check([game], ["Green had 12 rebounds."], extractor=extractor)
    assert [(claim["verdict"], claim["expected"]) for claim in result.claims] == [(WRONG, "11")]


def test_another_players_line_is_one_error(game, extractor):
    (result,) = check([game], ["Greene had 22 points and nine rebounds."], extractor=extractor)
    assert [(c["verdict"], c["expected"]) for c in result.claims] == [(WRONG, "Orlando Johnson")]
    assert "Bo Greene has PTS 14, REB 3" in result.claims[0]["note"]


def test_a_score_the_wrong_way_round_is_one_error(claims_in, game, extractor):
    assert claims_in([game], "The 76ers beat the Magic 104-96.", extractor=extractor) == [
        ("76ers beat", SIXERS, "WON", WRONG),
        ("104-96", SIXERS, "TEAM-PTS", WRONG),
    ]


def test_one_team_on_both_sides_is_doubted(claims_in, game, extractor):
    assert ("Magic", None, None, UNSURE) in claims_in([game], "Orlando beat the Magic.", extractor=extractor)


def test_tokenised_text_reads_like_ordinary_text(claims_in, game, extractor):
    spaced = " ".join(re.sub(r"([-(),.])", r" \1 ", RECAP).split())
    claims = claims_in([game], RECAP, extractor=extractor)
    assert claims_in([game], spaced, extractor=extractor) == claims
    assert [claim[3] for claim in claims] == [OK] * 19


def test_the_cells_have_no_say_in_what_is_claimed(game, extractor):
    (table,) = read_tables([game]).tables
    scrambled = Table([{k: "77" if v.isdigit() else v for k, v in entity.items()} for entity in table.entities])
    intact, changed = (next(extractor.extract([given], [RECAP])) for given in (table, scrambled))
    assert changed == intact != []


def test_wrong_numbers_stay_in_the_count(data, extractor):
    tables, rng = read_tables("rotowire:valid").tables[:40], random.Random(0)
    texts = [table.text for table in tables]
    corrupted = [re.sub(r"(?<= )\d+(?= )", lambda m: str(int(m[0]) + rng.randint(1, 9)), text) for text in texts]
    before, after = (relation_generation(given, tables, extractor=extractor) for given in (texts, corrupted))
    assert after["rg_count"] == pytest.approx(before["rg_count"], rel=0.03)
    assert before["rg_precision"] > 92
    assert after["rg_precision"] < 35


def test_it_fits_in_five_megabytes():
    folder = Path(model_cards.__file__).parent / "rotowire-extractor"
    assert sum(file.stat().st_size for file in folder.iterdir()) < 5_000_000
