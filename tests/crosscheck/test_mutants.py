"""A sample of the mutants, and the list of equivalent ones. `make mutants` tries them all."""

from collections import Counter

import pytest

import mutants
from mutants import EQUIVALENT, Fault, Mutant, Site

MUTANTS = [mutant for file in mutants.GAMES_FOR_FILE for mutant in mutants.mutants_of(file)]


@pytest.mark.parametrize("mutant", [one for one in MUTANTS if one.site not in EQUIVALENT][::8], ids=str)
@pytest.mark.slow
def test_a_mutant_does_not_survive(mutant):
    outcome = mutant.outcome()
    if outcome == "broken":
        pytest.skip("it cannot be imported, so the cross-check never sees it")
    assert outcome == "found"


@pytest.mark.parametrize("function", ["Game.play", "Game.points"], ids=["as an engine", "as the reference"])
def test_an_unchanged_copy_survives(function, monkeypatch):
    monkeypatch.setitem(mutants.GAMES_FOR_FILE, "_game.py", mutants.GAMES_FOR_FILE["_game.py"][:5])
    unchanged = Mutant(Site("_game.py", function, Fault.NEGATED), "none", mutants.SOURCES["_game.py"])
    assert unchanged.outcome() == "survived"


def test_each_reason_has_a_mutant():
    planted = Counter(mutant.site for mutant in MUTANTS)
    assert [site for site, reasons in EQUIVALENT.items() if len(reasons) > planted[site]] == []


@pytest.mark.parametrize(("survivors", "surprises"), [(0, 1), (1, 0), (2, 1)])
def test_a_reason_excuses_exactly_one_survivor(survivors, surprises, monkeypatch):
    site = Site("_game.py", "Game.play", Fault.WIDENED)
    monkeypatch.setattr(mutants, "EQUIVALENT", {site: ["A reason"]})
    assert len(list(mutants.surprises(site.file, [Mutant(site, "a change", "")] * survivors))) == surprises
