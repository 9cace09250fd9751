"""The progress bar in a notebook. test_processes.py has it on a terminal."""

import io
import subprocess
import sys

import pytest

import pazienza as pz


class NotebookStream(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("stream", "is_shown"), [(NotebookStream, True), (io.StringIO, False)])
def test_a_notebook_shows_the_bar_and_a_file_does_not(stream, is_shown, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream())
    pz.simulate(pz.Roman(), range(5), progress=True, keep=False)
    assert ("0/5" in sys.stderr.getvalue()) == is_shown


def test_a_bar_leaves_no_thread_and_no_choice_of_how_processes_start():
    program = """
import multiprocessing, sys, threading, pazienza as pz
sys.stderr.isatty = lambda: True
pz.simulate(pz.Roman(), range(5), progress=True)
print(threading.active_count(), multiprocessing.get_start_method(allow_none=True))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ("0/5" in done.stderr, done.stdout) == (True, "1 None\n")
