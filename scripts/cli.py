"""The `slotscribe` command: picks a module in `commands` and turns a user's mistake into one message."""

import argparse
import atexit
import gc
import io
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from slotscribe.files.errors import InputError

from .flags import FlagFormatter, with_flags

COMMANDS = {
    "demo": "show both jobs on small built-in examples",
    "describe": "write a paragraph about any table, with no model",
    "convert": "rewrite labelled utterances in another format",
    "extract": "turn labelled utterances into an editable grammar",
    "generate": "sample labelled utterances from grammars or labelled sentences",
    "analyze": "describe labelled corpora, and say how to generate from them",
    "train tagger": "train a slot tagger",
    "tag": "find slots in utterances",
    "score tags": "compare predicted slots with gold ones",
    "study curve": "measure F1 against the number of real utterances, with and without generation",
    "study templates": "measure F1 against the number of templates",
    "train writer": "train a model that writes text from tables",
    "write": "write a text for each table",
    "train extractor": "learn to read claims from tables with texts",
    "score text": "score texts against their tables and references",
    "check": "mark each claim in a text as supported, contradicted or unverifiable",
    "export dataset": "write a dataset repository, as Parquet with a card",
    "export metric": "write an `evaluate` module as a folder of its own",
    "export space": "write the web page as a folder for a Hugging Face Space",
    "push": "upload a dataset, model, metric or Space to the Hugging Face Hub",
    "serve": "open a web page for building taggers, and for writing and checking texts",
}


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # `kill` and `timeout` then clear away partial outputs, as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        atexit.register(_skip_last_collection)
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return _fail("interrupted", status=130)


def _skip_last_collection() -> None:
    """Collecting all of torch's objects takes most of a second. But triton would report what is left as leaks."""
    if "triton" not in sys.modules:
        gc.freeze()


def _run(words: list[str]) -> int:
    name = next((name for name in COMMANDS if words[: len(name.split())] == name.split()), None)
    if name is None:
        return _overview(words)
    command = import_module(f"slotscribe.scripts.commands.{name.replace(' ', '_')}")
    parser = argparse.ArgumentParser(prog=f"slotscribe {name}", description=COMMANDS[name].capitalize() + ".")
    command.add_arguments(parser)
    args = parser.parse_intermixed_args(words[len(name.split()) :])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a user's text must print in any locale
    logger, progress = logging.getLogger("slotscribe"), logging.StreamHandler()
    logger.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.ERROR)  # once under torchrun
    progress.setFormatter(FlagFormatter())
    logger.addHandler(progress)
    failure = getattr(command, "ERROR_STATUS", 1)
    try:
        return command.run(args) or 0
    except InputError as error:
        return _fail(with_flags(str(error)), failure)
    except BrokenPipeError:
        # The reader (`head`, say) has left; without this Python complains again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), failure)
    except MemoryError:
        return _fail("out of memory; split the input, or close other programs", failure)
    finally:
        logger.removeHandler(progress)


def _overview(words: list[str]) -> int:
    if words == ["--version"]:
        print(import_module("importlib.metadata").version("slotscribe"))
        return 0
    listing = "\n".join(f"  {name:<17}{summary}" for name, summary in COMMANDS.items())
    usage = f"usage: slotscribe COMMAND [--help]\n\n{listing}"
    if not words or words[-1] in ("-h", "--help"):
        print(usage)
        return 0
    return _fail(f"no command {' '.join(words[:2])!r}\n{usage}", status=2)


def _fail(message: str, status: int) -> int:
    print(f"slotscribe: {message}", file=sys.stderr)
    return status
