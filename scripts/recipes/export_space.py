"""The Gradio app as a folder that is ready to become a Space."""

import os
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from slotscribe.files.outputs import output_folder
from slotscribe.model_cards.card_templates import write_card

from ..wheel import write_wheel

_SPACE = {"extra": "space", "python_version": "3.14", "python_full_version": "3.14.0", "sys_platform": "linux"}
_APP = '''"""slotscribe comes from the wheel beside this file, so requirements.txt need name no local path."""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

unpacked = tempfile.TemporaryDirectory(prefix="slotscribe-")
with zipfile.ZipFile(Path(__file__).with_name("{wheel}")) as wheel:
    wheel.extractall(unpacked.name)
sys.path.insert(0, unpacked.name)
# The app starts processes of its own.
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [unpacked.name, os.environ.get("PYTHONPATH")]))

from slotscribe.space import build_app

demo = build_app()

if __name__ == "__main__":
    demo.launch()
'''


def export_space(output: str | os.PathLike[str]) -> Path:
    """Write app.py, the Space's card, its requirements and a wheel of this slotscribe."""
    needed = [Requirement(each) for each in metadata.requires("slotscribe") or ()]
    needed = [each for each in needed if not each.marker or each.marker.evaluate(_SPACE)]
    [[gradio]] = (each.specifier for each in needed if each.name == "gradio")
    with output_folder(output) as folder:
        wheel = write_wheel(folder)
        (folder / "app.py").write_text(_APP.format(wheel=wheel), encoding="utf-8")
        for each in needed:
            each.marker = None
        lines = [f"# What {wheel} needs. app.py unpacks the wheel itself.", *needed]
        (folder / "requirements.txt").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        write_card(folder, "space", wheel=wheel, gradio=f"{gradio.version}.0", python=_SPACE["python_version"])
    return Path(output)
