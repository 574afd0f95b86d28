import logging

import pytest

from slotscribe.scripts.flags import FlagFormatter, with_flags


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("give `group=` or `table_per_file=True`", "give --group or --table-per-file"),
        ("train without it: `encoder='none'`", "train without it: --encoder none"),
        ("give `lists={'city': 'a.txt', 'day': 'b.csv:day'}`", "give --list city=a.txt --list day=b.csv:day"),
        ("give `group='Sales region'`", "give --group 'Sales region'"),
        ("give `words=90`", "give --words 90"),
        ("the cell `total=a + b` is text", "the cell `total=a + b` is text"),
        ("expected `templates`", "expected `templates`"),
    ],
)
def test_options_are_respelled_as_flags(message, expected):
    assert with_flags(message) == expected


def test_log_messages_are_respelled_too():
    record = logging.makeLogRecord({"msg": "Use it with `extractor=%r`", "args": ("out",)})
    assert FlagFormatter().format(record) == "Use it with --extractor out"


def test_the_command_line_names_the_flag(cli, tmp_path):
    (tmp_path / "grammar.yaml").write_text("templates: ['to {city}']")
    assert "give --list city=FILE" in cli("generate", tmp_path / "grammar.yaml", "--count").err
