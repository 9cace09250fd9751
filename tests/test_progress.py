"""The progress bar in a notebook."""

import sys
from unittest.mock import Mock

import pytest

import pazienza as pz


@pytest.mark.filterwarnings("error")
def test_a_notebook_shows_the_bar_without_ipywidgets(monkeypatch):
    shown, ipython = [], Mock()

    def update(bar, raw=False):
        shown.append((bar if raw else bar._repr_mimebundle_(None, None))["text/plain"])

    ipython.display.return_value.update = update
    monkeypatch.setitem(sys.modules, "IPython.display", ipython)
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    monkeypatch.setattr("rich.console._is_jupyter", lambda: True)
    monkeypatch.setattr("pazienza._progress._SECONDS_BETWEEN_REDRAWS", 0)
    pz.simulate(pz.Roman(), range(5), progress=True, keep=False)
    assert ("5/5" in shown[-2], shown[-1]) == (True, "")
