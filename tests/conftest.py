"""Settings and fixtures for all tests."""

import os
import re
import signal
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

import pazienza as pz
from pazienza import reference
from variants import DEFAULTS, VARIANTS, name_of

# Every process that a test starts gets a plain environment: buffered output, and no say in colours or widths.
for name in list(os.environ):
    if re.fullmatch("PYTHON(?!PATH|HOME).*|(NO|FORCE)_COLOR|TTY_.*|COLUMNS|LINES", name):
        del os.environ[name]
# A run in the background ignores these signals, and would hand that down.
signal.signal(signal.SIGINT, signal.default_int_handler)
if os.name == "posix":
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
# For a long hunt with fresh examples: pytest --hypothesis-profile=thorough
settings.register_profile(
    "thorough", settings.get_profile("repeatable"), derandomize=False, max_examples=5000
)
settings.load_profile("repeatable")

ENGINES = {"rust": SimpleNamespace(deal=pz.Rules.deal, setup=pz.Rules.setup), "reference": reference}


@pytest.fixture(scope="session", params=list(ENGINES))
def engine(request):
    """Each engine in turn, with `deal(rules, seed)` and `setup(rules, text, seed)`."""
    return ENGINES[request.param]


@pytest.fixture(scope="session", params=VARIANTS, ids=name_of)
def variant(request):
    """The rules of each game under each combination of options."""
    return request.param


@pytest.fixture(scope="session", params=DEFAULTS, ids=name_of)
def default_rules(request):
    """The default rules of each game."""
    return request.param


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
