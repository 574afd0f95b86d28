import io
import zipfile

import pytest

from slotscribe import Schema, Table, parse_grammar, read_tables
from slotscribe.modeling.tagging import Tagger
from slotscribe.space.tagger_training import train


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--port", "70000"], "a port is a number from 1 to 65535"),
        (["--minutes", "0"], "must be above 0"),
        (["--group", "week"], "need --tables"),
        (["--writer", "./no/such/writer"], "no such model folder"),
    ],
)
def test_a_wrong_option_is_refused_before_serving(cli, options, cause):
    run = cli("serve", *options)
    assert run.status == 1
    assert cause in run.err


@pytest.mark.parametrize(
    ("minutes", "summary"), [(0, "limit of 0 minutes at step 1 of 200"), (60, "Stopped at step 3 of 200")]
)
def test_training_that_ends_early_leaves_a_whole_model(minutes, summary, tmp_path):
    grammar = parse_grammar("templates: ['to {city}']\nlists: {city: [Oslo, Rome]}")
    trained = train([grammar], quick=True, minutes=minutes, progress=lambda step, steps: step < 3)
    assert summary in trained.summary
    zipfile.ZipFile(io.BytesIO(trained.archive)).extractall(tmp_path)
    assert Tagger.load(tmp_path / "tagger")("to Oslo") == trained.tagger("to Oslo")


def test_the_owners_schema_serves_only_tables_like_theirs():
    import gradio as gr

    from slotscribe.space.table_picker import TablePicker
    from slotscribe.space.tables import offers_of

    schema = Schema.from_dict({"entities": {"shop": {"name": "shop"}}, "words": {"units": ["crates"]}})
    own = read_tables([{"shop": "Oak", "units": "3"}], schema)
    with gr.Blocks(analytics_enabled=False):
        picker = TablePicker("write", offers_of(own), own)
    assert picker.corpus(Table([{"shop": "Elm", "units": "9"}])).schema == schema
    assert picker.corpus(Table([{"name": "Elm", "height": "9"}])).schema.words == {}
