"""Gives the shipped writer its code, so that its folder loads with transformers alone."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SHIPPED = "model_cards/rotowire"


class GatherWriter(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root, self.scratch = Path(self.root), tempfile.TemporaryDirectory()
        gather = runpy.run_path(str(root / "modeling/writer/gathering.py"))["gather"]
        if version == "editable":
            gather(root / SHIPPED, root / "src/slotscribe")
        else:
            files = gather(self.scratch.name, root / "src/slotscribe")
            build_data["force_include"] |= {str(file): f"slotscribe/{SHIPPED}/{file.name}" for file in files}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
