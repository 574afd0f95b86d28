"""The library's messages name options as Python does. This respells them for the command line."""

import ast
import logging
import re
import shlex

_OPTION = re.compile(r"`([a-z_]+)=([^`]*)`")
_FLAGS = {"lists": "list"}


class FlagFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return with_flags(super().format(record))


def with_flags(message: str) -> str:
    return _OPTION.sub(_as_flag, message)


def _as_flag(option: re.Match[str]) -> str:
    flag = "--" + _FLAGS.get(option[1], option[1]).replace("_", "-")
    try:
        value = ast.literal_eval(option[2] or "True")
    except ValueError, SyntaxError:  # A user's own text, which only looks like an option.
        return option[0]
    match value:
        case True:
            return flag
        case dict():
            return " ".join(f"{flag} {shlex.quote(f'{name}={item}')}" for name, item in value.items())
        case _:
            return f"{flag} {shlex.quote(str(value))}"
