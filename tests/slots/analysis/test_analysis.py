import json
import re
from collections import Counter

import pytest

from slotscribe import InputError, Utterance, analyze, generate, write_utterances
from slotscribe.slots.analysis.baseline import lookup_f1
from slotscribe.slots.grammar.distributions import CONDITIONS
from slotscribe.slots.tags import chunks
from slotscribe.sources.corpus_splits import read_corpus


def row(marked):
    """`to New_York/city` is `to New York` with one mention."""
    tokens, tags = [], []
    for word in marked.split():
        words, _, label = word.partition("/")
        tokens += words.split("_")
        tags += [f"B-{label}"] + [f"I-{label}"] * words.count("_") if label else ["O"]
    return Utterance.from_tags(tokens, tags)


TRAIN = [
    *[row("to Oslo/city")] * 27,
    row("to Rio_de_Janeiro/city"),
    row("from New_York/city on Monday/day"),
    row("to Monday/city on New/day now"),
]
TEST = [row("To oslo/city"), row("to Paris/city"), row("by Oslo/ship today")]


@pytest.fixture(scope="module")
def profile():
    return analyze(TRAIN, test=TEST).corpora[0]


def test_counts(profile):
    assert (profile.tokens, profile.vocabulary, profile.concepts, profile.templates) == (68, 11, 2, 3)
    assert profile.utterances == {"train": 30, "dev": 0, "test": 3}


def test_ambiguity_counts_the_concepts_of_each_word(profile):
    assert profile.ambiguity == pytest.approx({0: 4 / 11, 1: 5 / 11, 2: 2 / 11})


def test_overlap_ignores_case_but_not_labels(profile):
    overlap = profile.overlap
    shares = overlap.utterances, overlap.templates, overlap.mentions, overlap.tokens
    assert shares == pytest.approx((1 / 3, 2 / 3, 1 / 3, 4 / 7))
    assert overlap.unseen_labels == ["ship"]


@pytest.mark.parametrize("condition", CONDITIONS[1:])
def test_expected_lengths_are_those_that_the_sampler_gives(profile, condition):
    rows = generate(TRAIN, n=3000, distribution=condition.removeprefix("augmented_"))
    counts = Counter(after - first for each in rows for first, after, _ in chunks(each.ner_tags))
    sampled = {length: count / counts.total() for length, count in counts.items()}
    assert profile.mention_lengths[condition] == pytest.approx(sampled, abs=0.01)


def test_the_lookup_tagger_skips_what_is_more_often_no_mention():
    train = [row("play It/song"), row("stop it"), row("do it"), row("play Let_It_Be/song"), row("play Let/song")]
    assert lookup_f1(train, [row("find let_it_be/song"), row("love it"), row("play Help/song")]) == pytest.approx(2 / 3)


def test_advice_names_the_skewed_label_and_the_lack_of_templates():
    advice = " ".join(analyze(TRAIN, test=TEST).to_dict()["corpora"][0]["advice"])
    assert "Fewer than 250 templates: there are 3" in advice
    assert "skew the lengths of 'city'" in advice and "'day'" not in advice
    assert "33% of the test utterances are also in the training set" in advice


def test_a_varied_corpus_gets_no_warning():
    [advice] = analyze([row(f"word{n} Oslo/city") for n in range(300)]).to_dict()["corpora"][0]["advice"]
    assert advice.startswith("There are 300 templates")


def test_a_catalogue_counts_in_the_skew():
    rows, long_names = [row("to Oslo/city")] * 30, [f"Saint Name {n}" for n in range(9)]
    assert analyze(rows, lists={"city": long_names}).corpora[0].labels["city"].uniform_skew == pytest.approx(0.9)


def test_a_grammar_is_described_by_what_it_generates(tmp_path):
    grammar = tmp_path / "grammar.yaml"
    grammar.write_text('templates:\n  go: ["(to|from) {city} [now]"]\nlists:\n  city: [Oslo, New York]\n')
    profile = analyze(grammar).corpora[0]
    assert (profile.generated, profile.templates, profile.labels["city"].distinct) == (True, 4, 2)


def test_the_command_ranks_corpora_easiest_first(cli, tmp_path):
    hard = [row(f"see Big_Film{n}/title or Big/size") for n in range(30)]
    write_utterances(hard, tmp_path / "hard.jsonl"), write_utterances(TRAIN, tmp_path / "easy.conll")
    sources = tmp_path / "hard.jsonl", tmp_path / "easy.conll"
    assert "Easiest first: easy.conll > hard.jsonl" in cli("analyze", *sources).out
    assert json.loads(cli("analyze", *sources, "--json").out)["ranking"] == ["easy.conll", "hard.jsonl"]
    assert "once for each SOURCE" in cli("analyze", *sources, "--test", sources[0]).err


def test_the_report_is_self_contained_and_names_stay_text(tmp_path):
    source = tmp_path / "<img src=x> $a^$ 語.jsonl"
    write_utterances([row("to Oslo/<script>\x1b[2J")] * 3, source)
    analysis = analyze(source, test=TEST, output=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 2 and "&lt;script&gt;" in page and "$a^$ 語" in page
    assert not re.search(r'<script|<img|<link|href="[^#]', page)
    assert "\x1b" not in str(analyze(TRAIN, test=source)) and analysis.corpora[0].concepts == 1


def test_refusals(tmp_path):
    source = tmp_path / "rows.json"
    source.write_text(json.dumps([each.to_row() for each in TRAIN]))
    for options, cause in [({"output": source}, "destroy the input"), ({"output": "a.pdf"}, ".html or .json")]:
        with pytest.raises(InputError, match=cause):
            analyze(source, **options)
    with pytest.raises(InputError, match="no labelled slots"):
        analyze([row("hello there")])


@pytest.mark.parametrize("suffix", ["", ":train"])
def test_a_folder_brings_its_splits(tmp_path, suffix):
    for name, rows in {"train": TRAIN, "valid": TRAIN[:2], "test": TEST}.items():
        write_utterances(rows, tmp_path / f"{name}.conll")
    corpus = read_corpus(f"{tmp_path}{suffix}")
    assert (corpus.name, len(corpus.train), len(corpus.dev), len(corpus.test)) == (tmp_path.name, 30, 2, 3)
    assert len(read_corpus(TRAIN, test=tmp_path).test) == 3


def test_atis_has_the_figures_of_the_papers_table_2(data):
    profile = analyze("atis").corpora[0]
    assert (profile.tokens, profile.vocabulary, profile.concepts) == (50497, 867, 79)
    assert profile.utterances == {"train": 4478, "dev": 500, "test": 893}
