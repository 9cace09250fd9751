"""The sweep of `make sweep`, without its timings."""

import pytest

import pazienza as pz
from sweep.__main__ import scope_of
from sweep.cases import CASES
from sweep.names import public_names
from sweep.sample import Sample


def test_every_public_call_command_and_request_has_a_case():
    assert {case.name for case in CASES} == public_names()


@pytest.mark.slow
def test_the_cases_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sample = Sample(pz.Pyramid(), is_large=False)
    cases = [case for case in CASES if case.applies_to(sample)]
    for case in cases:
        for statement in case.setup, case.call, case.relative:
            exec(statement, scope_of(statement, sample))
    assert len(cases) > 0.9 * len(CASES)
