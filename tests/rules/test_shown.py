"""`reveals`, `unseen` and `play(move, shown)`, on both engines."""

import pytest

import pazienza as pz
from copies import copies
from pazienza import reference
from positions import montana, pile, roman
from real_games import moves_of, shown_by

ROMAN, MONTANA = pz.Roman(draw="any_time"), pz.Montana(redeal="any_time")


def visible(game):
    lines = [line for line in game.position().splitlines() if not line.startswith("stock:")]
    return lines, list(map(str, game.unseen)), list(map(str, game.legal_moves())), game.status


def test_a_game_follows_another_and_is_taken_back_whole(engine, variant):
    real = variant.deal(3)
    game = engine.setup(variant, real.resample(4).position(), 4)
    start = game.position()
    for move in (moves := moves_of(variant, 3)):
        assert game.reveals(move) == real.reveals(move)
        assert variant.name == "pyramid" or game.reveals(move) == (move.kind in ("draw", "redeal"))
        real.play(move)
        game.play(move, shown=shown_by(real, move) if game.reveals(move) else None)
        assert visible(game) == visible(real)
    for twin in game.copy(), *copies(game):
        assert twin.position() == game.position()
        for _ in moves:
            twin.undo()
        assert twin.position() == start


def test_a_shown_card_swaps_places_with_the_next(engine):
    game = engine.setup(ROMAN, roman("AC", stock="2S 3H 4C 5D"), 0)
    assert list(map(str, game.unseen)) == ["4C", "2S", "3H", "5D"]
    game.play("draw", shown="4♣")
    assert (pile(game.position(), "stock:"), pile(game.position(), "waste:")) == (["3H", "2S", "5D"], ["4C"])


@pytest.mark.parametrize(
    ("card", "place"), [("AC", "pyramid"), ("3D", "waste"), ("KH", "removed"), ("T5", "deck")]
)
def test_a_card_that_is_not_in_the_stock_is_refused(engine, card, place):
    game = engine.setup(ROMAN, text := roman("AC", stock="2S 3H", waste="3D"), 0)
    with pytest.raises(pz.IllegalMoveError, match=card if engine is reference else f"{card} .*{place}"):
        game.play("draw", shown=card)
    assert game.position() == text


BEFORE = "2C..9C KC -- QC..10C", "2S..JS KS -- QS"


@pytest.mark.parametrize(
    ("rows", "redeals", "error", "cause"),
    [
        (("2C..8C KS -- 9C 10C..QC", "2S..JS -- KC QS"), 0, pz.IllegalMoveError, "sequence"),
        (("2C..9C KS -- 10C..QC", "2S..JS -- KC QS"), 0, pz.IllegalMoveError, "gap"),
        (("2C..9C -- -- 10C..QC", "2S..JS -- KC QS"), 0, pz.ParseError, "KS"),
        (("2C..9C -- KS 10C..QC", "2S..JS -- KC QS"), 1, pz.IllegalMoveError, "redeal"),
    ],
    ids=["a moved sequence", "a gap elsewhere", "a missing card", "another count"],
)
def test_a_table_that_no_redeal_gives_is_refused(engine, rows, redeals, error, cause):
    game = engine.setup(MONTANA, text := montana(*BEFORE, redeals=1), 0)
    with pytest.raises(error, match=cause):
        game.play("redeal", shown=montana(*rows, redeals=redeals))
    assert game.position() == text


def test_a_table_may_be_typed_loosely_and_without_its_redeals(engine):
    game = engine.setup(MONTANA, montana(*BEFORE, redeals=2), 0)
    after = montana("2C..9C -- KS 10C..QC", "2S..JS -- KC QS", redeals=1)
    game.play("redeal", shown=after.rpartition("\n")[0].lower().replace(" ", ", "))
    assert game.position() == after


def test_an_entered_redeal_leaves_the_later_ones_as_they_were(engine):
    plain, entered = engine.deal(MONTANA, 1), engine.deal(MONTANA, 1)
    plain.play("redeal")
    entered.play("redeal", shown=plain.position())
    for game in plain, entered:
        game.play("redeal")
    assert entered.position() == plain.position()


def test_only_a_legal_move_that_reveals_takes_an_outcome(engine):
    game = engine.setup(pz.Roman(), text := roman("KC", stock="2S 3H"), 0)
    assert not game.reveals("draw")
    for move in "KC", "draw":
        with pytest.raises(pz.IllegalMoveError):
            game.play(move, shown="2S")
    assert game.position() == text


@pytest.mark.parametrize("rules", [ROMAN, MONTANA, pz.Addiction(), pz.Pyramid()], ids=repr)
def test_the_crosscheck_compares_outcomes(rules, monkeypatch):
    kind = type(reference.deal(rules, 0)._table)
    monkeypatch.setattr(kind, "after_showing", lambda self, move, shown: self)
    assert "that shows" in pz.crosscheck(rules, range(5)).mismatch.what
