"""The progress bar in a notebook. test_processes.py has it on a terminal."""

import io
import subprocess
import sys
from types import SimpleNamespace

import pytest

import pazienza as pz
from pazienza._base import progress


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


def test_work_without_a_total_gets_its_bar_once_it_has_lasted(monkeypatch):
    clock = SimpleNamespace(monotonic=iter([0, 0, 0.05, 0.2]).__next__)
    monkeypatch.setattr(progress, "time", clock)
    monkeypatch.setattr(sys, "stderr", NotebookStream())
    with progress.progress_bar(None, True, "solve") as show:
        show(3)
        assert sys.stderr.getvalue() == ""
        show(7)
        assert "solve: 7" in sys.stderr.getvalue()
