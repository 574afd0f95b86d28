"""The Gradio app as a folder that is ready to become a Space."""

import os
import re
from pathlib import Path

from slotscribe.files.outputs import output_folder
from slotscribe.model_cards.rendering import write_card

from ..wheel import installed, write_wheel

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
    marked = (requirement.partition("; ") for requirement in installed().requires or ())
    needed = "\n".join(name for name, _, marker in marked if marker in ("", 'extra == "space"'))
    [gradio] = re.findall(r"^gradio\b.*>=(\d+\.\d+)", needed, re.MULTILINE)
    with output_folder(output) as folder:
        wheel = write_wheel(folder)
        (folder / "app.py").write_text(_APP.format(wheel=wheel), encoding="utf-8")
        requirements = f"# What {wheel} needs. app.py unpacks the wheel itself.\n{needed}\n"
        (folder / "requirements.txt").write_text(requirements, encoding="utf-8")
        write_card(folder, "space", wheel=wheel, gradio=f"{gradio}.0")
    return Path(output)
