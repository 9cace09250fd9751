"""A sample of the mutants. `make mutants` tries them all."""

import pytest

import mutants

MUTANTS = list(mutants.all_mutants())


@pytest.mark.parametrize("mutant", [m for m in MUTANTS if not m.is_equivalent][::8], ids=lambda m: m.name)
@pytest.mark.slow
def test_a_mutant_does_not_survive(mutant):
    outcome = mutant.outcome()
    if outcome == "broken":
        pytest.skip("it cannot be imported, so the cross-check never sees it")
    assert outcome == "found"


def test_an_unchanged_copy_survives(monkeypatch):
    monkeypatch.setitem(mutants.GAMES_FOR_FILE, "_game.py", mutants.GAMES_FOR_FILE["_game.py"][:3])
    assert mutants.Mutant("none", "_game.py", mutants.SOURCES["_game.py"]).outcome() == "survived"
