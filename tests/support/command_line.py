"""Ways to run the `pazienza` command in tests."""

import json
import os
import re
import sys
import time

import pytest
from click.testing import CliRunner

from pazienza._cli.app import app

PAZIENZA = [sys.executable, "-m", "pazienza"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes and signals")


def run(words, *more, stdin=None):
    """Run in this process. `words` is split at spaces, and each of `more` is one argument."""
    return CliRunner().invoke(app, [*words.split(), *map(str, more)], input=stdin, catch_exceptions=False)


def run_json(words, *more, stdin=None):
    result = run(words, *more, "--json", stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def refusal(words, *more, stdin=None):
    """The message of a command that must end with status 2 and no result."""
    result = run(words, *more, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def commands():
    """The names of the commands, as `--help` lists them."""
    names = re.findall(r"^  (\w+)", run("--help").stdout.partition("\nCommands:")[2], re.MULTILINE)
    assert "deal" in names
    return names


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
