import runpy
from pathlib import Path

import pytest

TARGETS = runpy.run_path(str(Path(__file__).with_name("parsers.py")))
FINDINGS = [
    ("grammar", "templates: [a]\nlists:\n t: {rows: [{c: a, row_weight: 0}]}"),  # was saved as a plain list
]


@pytest.mark.parametrize(
    ("target", "text"), FINDINGS + [(target, seed) for target, seeds in TARGETS["SEEDS"].items() for seed in seeds]
)
def test_the_findings_and_the_seeds_are_read_soundly(target, text, tmp_path):
    TARGETS[target](text, tmp_path)
