import ast
import re
import sys
from pathlib import Path

import pytest

from slotscribe.modeling.writer.gathering import complete

ROOT = Path(__file__).parents[3]


def imports(folder):
    nodes = [node for file in folder.glob("*.py") for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))]
    named = {"." * node.level + node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    return named | {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}


@pytest.mark.parametrize("card", ["writer.md", "rotowire/README.md"])
def test_gathered_code_needs_only_its_siblings_and_the_libraries_on_its_card(tmp_path, card):
    complete(tmp_path)
    found = imports(tmp_path)
    assert all((tmp_path / f"{name[1:]}.py").is_file() for name in found if name.startswith("."))
    libraries = {name.partition(".")[0] for name in found} - {"", *sys.stdlib_module_names}
    assert libraries <= set(re.findall(r"`(\w+)`", (ROOT / "model_cards" / card).read_text(encoding="utf-8")))


def test_the_model_leaves_whole_code_when_it_is_saved_after_its_tokenizer(untrained, tmp_path):
    model, tokenizer, _ = untrained("default")
    tokenizer.save_pretrained(tmp_path)
    model.save_pretrained(tmp_path)
    assert not [name for name in imports(tmp_path) if name.startswith("slotscribe")]
