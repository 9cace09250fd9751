"""Users' type checkers agree with `cases.py`, given the package as it is installed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases.py")
LINES = CASES.read_text("utf-8").splitlines()
REJECTED = {number for number, line in enumerate(LINES, 1) if line.endswith("# rejected")}
# With the stubs of NumPy 2.6, mypy takes many minutes over this module of Gymnasium's.
MYPY_SETTINGS = """
[mypy]
[mypy-gymnasium.wrappers.transform_observation]
follow_imports = skip
"""


@pytest.fixture(autouse=True)
def _a_users_folder(own_folder, monkeypatch):
    """The checkers see neither the project's settings nor its source, and find this interpreter first."""
    shutil.copy(CASES, CASES.name)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def output_of(*command):
    done = subprocess.run(
        [sys.executable, "-m", *command], capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.stdout, done.stderr
    return done.stdout


def test_mypy_rejects_just_the_marked_lines():
    Path("mypy.ini").write_text(MYPY_SETTINGS)
    output = output_of("mypy", "--strict", "--output=json", CASES.name)
    findings = map(json.loads, output.splitlines())
    assert {finding["line"] for finding in findings if finding["severity"] == "error"} == REJECTED, output


def test_pyright_rejects_just_the_marked_lines():
    output = output_of("pyright", "--outputjson", CASES.name)
    findings = json.loads(output)["generalDiagnostics"]
    assert {finding["range"]["start"]["line"] + 1 for finding in findings} == REJECTED, output


def test_pyright_knows_the_type_of_every_public_name():
    output = output_of("pyright", "--outputjson", "--verifytypes", "pazienza", "--ignoreexternal")
    report = json.loads(output)["typeCompleteness"]
    assert [symbol["diagnostics"] for symbol in report["symbols"] if symbol["diagnostics"]] == []
    assert report["completenessScore"] == 1
