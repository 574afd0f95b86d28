"""Model-written tables and texts. In a text, the claims that overlap a mark must be:

[48|ok] supported, and none contradicted; [48|WRONG] contradicted; [48|not ok] not supported; [48|?] neither.
A sentence with no WRONG or `not ok` mark holds no contradicted claim.
"""

import random
import re
from pathlib import Path

import pytest
import yaml

from slotscribe import read_tables
from slotscribe.scripts import check

CASES = [case for file in sorted(Path(__file__).parent.glob("*.yaml")) for case in yaml.safe_load(file.read_bytes())]
MARK = re.compile(r"\[([^\[\]|]+)\|(ok|WRONG|not ok|\?)\]")
HOLDS = {
    "ok": lambda verdicts: "supported" in verdicts and "contradicted" not in verdicts,
    "WRONG": lambda verdicts: "contradicted" in verdicts,
    "not ok": lambda verdicts: "supported" not in verdicts,
    "?": lambda verdicts: verdicts <= {"unverifiable"},
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, tmp_path):
    (path := tmp_path / case.get("file", "t.csv")).write_text(case["table"], encoding="utf-8")
    marked = case["text"]
    [result] = check(read_tables(path, table_per_file=True), [MARK.sub(r"\1", marked)])

    def claims(start, end):
        start, end = (len(MARK.sub(r"\1", marked[:at])) for at in (start, end))
        return [claim for claim in result.claims if claim["start"] < end and start < claim["end"]]

    faults = [
        (mark[0], [claim["explanation"] for claim in claims(*mark.span())])
        for mark in MARK.finditer(marked)
        if not HOLDS[mark[2]]({claim["verdict"] for claim in claims(*mark.span())})
    ]
    faults += [
        (sentence[0], claim["explanation"])
        for sentence in re.finditer(r"\S.*?(?:\.(?=\s)|\n\n|$)", marked, re.S)
        if not re.search(r"\|(WRONG|not ok)\]", sentence[0])
        for claim in claims(*sentence.span())
        if claim["verdict"] == "contradicted"
    ]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("case", CASES[::4], ids=lambda case: case["name"])
def test_jumbled_words_give_claims_in_order(case, tmp_path):
    (path := tmp_path / case.get("file", "t.csv")).write_text(case["table"], encoding="utf-8")
    rng, own = random.Random(0), re.findall(r"[^,\s]+", case["table"])
    words = " ".join(MARK.sub(r"\1", each["text"]) for each in CASES).split()
    text = " ".join(rng.choice(rng.choice([own, words, words])) for _ in range(400))
    [result] = check(read_tables(path, table_per_file=True), [text])
    edges = [claim[edge] for claim in result.claims for edge in ("start", "end")]
    assert edges and edges == sorted(edges) and edges[-1] <= len(text)


def test_a_text_in_several_columns_is_read_the_same_each_time():
    unfinished = dict.fromkeys(["Winner", "Runner-up", "Score", "Venue"], "Tournament in progress")
    rows = [{"Season": "2012", "Winner": "Leeds", "Runner-up": "Hull", "Score": "Two nil", "Venue": "York"}]
    corpus = read_tables([*rows, {"Season": "2013"} | unfinished], table_per_file=True)
    claims = [check(corpus, ["The 2013 tournament is on."])[0].claims for _ in range(20)]
    assert claims[0] and all(each == claims[0] for each in claims)
