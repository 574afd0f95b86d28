"""Writers with no schema, judged by the benchmark's oracles, which share no code with them."""

import json
import logging
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from transformers import Seq2SeqTrainer, Seq2SeqTrainingArguments

from slotscribe import Table, read_tables
from slotscribe.modeling.writer.features import encode_table
from slotscribe.modeling.writer.rendering import render
from slotscribe.modeling.writer.truths import Truths
from slotscribe.modeling.writer_data.corpus import prepare, training_rows
from slotscribe.scripts import write
from slotscribe.scripts.recipes.write import load_writer

WEEK = [
    {"shop": "Oak", "sales": "5200", "last_week": "4100", "returns": "3"},
    {"shop": "Élan & Co.", "sales": "3100", "last_week": "3100", "returns": "9"},
    {"shop": "Mill", "sales": "1200", "last_week": "2500", "returns": "1"},
    {"shop": "Total", "sales": "9500", "last_week": "9700", "returns": "13"},
]
WITHOUT_SLOTSCRIBE = """
import json, sys
sys.modules["slotscribe"] = None
from transformers import pipeline
print(json.dumps(pipeline("table-to-text", sys.argv[1], trust_remote_code=True)(json.loads(sys.argv[2]))))
"""


@pytest.fixture(scope="module")
def benchmark():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[3] / "benchmarks")
        yield import_module("writer_truth")


@pytest.fixture(scope="module")
def shops(benchmark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shops")
    return folder / "writer", benchmark.measure("shops", folder, tables=60, width=32, steps=200)


def sayable(tables, *new):
    """For each of the `new` tables, every sentence that a writer of `tables` could write, with its links."""
    corpus = read_tables(tables)
    vocabulary, _ = prepare(corpus.with_texts(), corpus.schema, True, False)
    encoded, found = [encode_table(entities, vocabulary) for entities in new], []
    for table, truths in zip(encoded, Truths.of(vocabulary, encoded), strict=True):
        distinct = {sentence.ids: sentence for sentence in truths.sentences}
        results = (render(ids, table, vocabulary, truths, False) for ids in distinct)
        found.append({result["text"]: result["cells"] for result in results})
    return found


def towns(text, count=200):
    """`text` is given a name, this year's and last year's sales, and a source of chance."""
    draw, tables = Random(0), []
    for number in range(count):
        old = draw.randint(1000, 5000)
        new = old if number % 10 == 0 else round(old * draw.uniform(0.7, 1.3))
        name = "".join(draw.choice("bdklmnprst") + draw.choice("aeiou") for _ in range(3)).title()
        tables.append(Table([{"town": name, "sales": str(new), "previous": str(old)}], [text(name, new, old, draw)]))
    return tables


def town(new, old):
    return [{"town": "Ely", "sales": str(new), "previous": str(old)}]


def test_a_trained_writer_says_nothing_false_and_gives_the_main_result(shops):
    result = shops[1]
    assert result.false == []
    assert result.main >= 0.95
    assert result.facts > 2


@pytest.mark.parametrize("name", ["football", "wetter", "earnings", "visitors", "kpis"])
def test_whatever_the_patterns_allow_is_true(benchmark, name, tmp_path):
    domain = import_module(f"writer_domains.{name}")
    test, drawn = benchmark.corpus(domain, 25, 1, tmp_path / "test.csv")
    found = sayable(benchmark.corpus(domain, 300, 0, tmp_path / "train.csv")[0], *(t.entities for t in test.tables))
    mains = 0
    for sentences, rows in zip(found, drawn, strict=True):
        facts = [fact._replace(leans=False) for fact in domain.facts(rows)]
        true, false = benchmark.oracle.judge(" ".join(sentences), facts)
        assert false == []
        mains += any(fact.topic == benchmark.oracle.MAIN for fact in true)
    assert mains >= 23


def test_the_oracle_rejects_a_wrong_direction_number_or_subject(benchmark):
    rows = [{key: int(cell) if cell.isdecimal() else cell for key, cell in row.items()} for row in WEEK]
    wrong = ["Oak was down 26.8% on last week.", "Oak was up 26.9% on last week.", "Oak trailed Mill by $4,000."]
    text = " ".join(["Oak was up 26.8% on last week.", *wrong])
    assert benchmark.oracle.judge(text, import_module("writer_domains.shops").facts(rows))[1] == wrong


def test_computed_numbers_and_their_words_link_to_their_operands(benchmark, tmp_path):
    corpus, _ = benchmark.corpus(import_module("writer_domains.shops"), 300, 0, tmp_path / "train.csv")
    [found] = sayable(corpus, WEEK)

    def computed(text):
        return {
            text[link["start"] : link["end"]]: (link["operation"], [tuple(cell.values()) for cell in link["operands"]])
            for link in found[text]
            if link["operation"]
        }

    both, sales = [(2, "sales"), (2, "last_week")], [(at, "sales") for at in range(3)]
    assert computed("Mill was down 52.0% on last week.") == {"down": ("comparison", both), "52.0%": ("change", both)}
    steps = [computed(text)["$1,100"] for text in found if "by $1,100" in text]
    assert steps and all(step == ("difference", [(0, "sales"), (0, "last_week")]) for step in steps)
    shares = [computed(text)["55%"] for text in found if " 55% " in text]
    assert shares and all(share == ("share", [(0, "sales"), *sales]) for share in shares)
    assert computed("Oak led with $5,200.") == {"led": ("rank", sales)}
    assert not [text for text in found if text.startswith(("Total led", "Total trailed", "Total had"))]


def test_a_table_with_nothing_true_to_say_gets_a_warning_and_no_text(shops, caplog):
    with caplog.at_level(logging.WARNING):
        [written] = write(shops[0], [Table([{"shop": "Oak"}, {"shop": "Elm"}])])
    assert (written.text, written.cells) == ("", [])
    assert "Table 1 has no text" in caplog.text


def test_a_kind_of_total_that_training_never_saw_is_not_ranked(shops, tmp_path):
    rows = "shop,sales,last_week,returns Average,3000,3000,4 Oak,5200,4100,3 Elm,2600,2400,9 Fir,1200,2500,0"
    (tmp_path / "week.csv").write_text(rows.replace(" ", "\n"))
    [written] = write(shops[0], read_tables(tmp_path / "week.csv", table_per_file=True), words=200)
    assert "Oak" in written.text and "Average" not in written.text
    assert {link.entity for link in written.cells if written.text[link.start : link.end] == "Oak"} == {1}


def test_entities_can_be_demanded_and_barred(shops):
    assert "Mill" in write(shops[0], [Table(WEEK)], include=["Mill"], words=5)[0].text
    assert "Oak" not in write(shops[0], [Table(WEEK)], exclude=["Oak"])[0].text


def test_a_saved_writer_computes_without_slotscribe(shops, tmp_path):
    command = [sys.executable, "-c", WITHOUT_SLOTSCRIBE, shops[0], json.dumps({"entities": WEEK})]
    environment = os.environ | {"HF_MODULES_CACHE": str(tmp_path / "modules"), "HF_HUB_OFFLINE": "1"}
    run = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=environment)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == write(shops[0], [Table(WEEK)])[0].to_row()


def test_the_stock_trainer_fine_tunes_and_generates(shops, tmp_path):
    writer, table = load_writer(shops[0]), Table(WEEK, ["Oak led with $5,200. Mill was down 52.0% on last week."])
    rows = training_rows([table] * 2, writer.tokenizer)
    arguments = Seq2SeqTrainingArguments(tmp_path, max_steps=2, predict_with_generate=True, use_cpu=True)
    trainer = Seq2SeqTrainer(writer.model, arguments, train_dataset=rows, processing_class=writer.tokenizer)
    trainer.train()
    assert writer.tokenizer.render(trainer.predict(rows).predictions[0], table)["text"] == writer(table)["text"]


def test_words_of_any_language_are_bound_despite_mistakes_in_the_texts():
    def text(name, new, old, draw):
        is_up = (new > old) != (draw.random() < 0.04)
        return f"Myynti {name} {'pysyi' if new == old else 'nousi' if is_up else 'laski'}: {new}."

    found = sayable(towns(text), town(2000, 1900), town(2000, 2100), town(2000, 2000))
    assert [list(each) for each in found] == [[f"Myynti Ely {verb}: 2000."] for verb in ("nousi", "laski", "pysyi")]


def test_a_rise_is_not_claimed_of_a_fall_that_training_never_saw():
    tables = towns(lambda name, new, old, _: f"{name} rose to {new}.")
    rises = [each for each in tables if int(each.entities[0]["sales"]) > int(each.entities[0]["previous"])]
    assert [list(each) for each in sayable(rises, town(2000, 1900), town(2000, 2100))] == [["Ely rose to 2000."], []]


@pytest.mark.parametrize(
    ("wordings", "named"),
    [
        (["It was a good year for {name}.", "It was a bad year for {name}."], "good"),
        (["Sales of {new} are audited.", "Sales of {new} are provisional."], "audited"),
        (["Sales were {new}, above budget.", "Sales were {new}, below budget."], "below"),
        (["{name} sold {new} thanks to a promotion.", "{name} sold {new}."], "thanks to a promotion"),
        (["{name} sold {new}, which pleased the mayor.", "{name} sold {new}."], "which pleased the mayor"),
    ],
)
def test_what_no_fact_explains_is_named_and_not_written(wordings, named, caplog):
    def text(name, new, old, draw):
        return f"{name} had sold {old}. " + draw.choice(wordings).format(name=name, new=new)

    [found] = sayable(towns(text), town(2000, 1900))
    assert {"Ely had sold 1900."} <= set(found) <= {"Ely had sold 1900.", "Ely sold 2000."}
    assert named in caplog.text
