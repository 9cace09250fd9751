"""The cross-check gets to the rare positions, under every option, and does not trust its guide."""

from dataclasses import replace

import pytest

import pazienza as pz
from pazienza._crosscheck import guide
from variants import VARIANTS, name_of

ROMAN, EASY_DRAW = pz.Roman(), pz.Roman(draw="any_time")
MONTANA, EASY_REDEAL = pz.Montana(), pz.TrumpsRow(redeal="any_time")


class Faulty:
    """The real game, but for one fault in the positions where `is_rare` holds."""

    def __init__(self, game, is_rare):
        self.game, self.is_rare = game, is_rare

    def __getattr__(self, name):
        return getattr(self.game, name)


class WrongStatus(Faulty):
    @property
    def status(self):
        if self.is_rare(self.game):
            return "won" if self.game.status == "lost" else "lost"
        return self.game.status


class WrongUndo(Faulty):
    def undo(self):
        if not self.is_rare(self.game):
            self.game.undo()


def accepts(is_accepted):
    """An engine that lists the right moves, but lets some others through."""

    class Lenient(Faulty):
        def play(self, move):
            game, move = self.game, self.game.rules.move(move)
            if not self.is_rare(game) or move in game.legal_moves() or not is_accepted(game, move):
                game.play(move)

    return Lenient


def won(game):
    return game.status == "won"


def covered_by_its_partner(game, move):
    cells = sorted(filter(None, map(game.locate, move.cards)))
    return cells in ([(0, 0), (1, 0)], [(0, 0), (1, 1)])


def first_cell(game, move):
    return "@" in str(move)


DRAW_OR_REDEAL = accepts(lambda game, move: not move.cards)
RARE_FAULTS = {
    "a win is lost": (EASY_DRAW, WrongStatus, won),
    "a win with early redeals is lost": (EASY_REDEAL, WrongStatus, won),
    "a win needs an empty stock": (ROMAN, WrongStatus, lambda game: won(game) and game.stock_size > 0),
    "a win needs a card in the stock": (
        EASY_DRAW,
        WrongStatus,
        lambda game: won(game) and not game.stock_size,
    ),
    "a win needs a redeal left": (MONTANA, WrongStatus, lambda game: won(game) and not game.redeals_left),
    "a win needs no redeal left": (MONTANA, WrongStatus, lambda game: won(game) and game.redeals_left > 0),
    "the peak need not go": (ROMAN, WrongStatus, lambda game: game.is_over and game.score == 20),
    "the last card need not move": (EASY_REDEAL, WrongStatus, lambda game: game.score == 72),
    "three full rows are enough": (
        MONTANA,
        WrongStatus,
        lambda game: game.is_over and game.sequence_lengths.count(12) == 3,
    ),
    "an empty stock loses": (EASY_DRAW, WrongStatus, lambda game: not game.stock_size and not game.is_over),
    "no undo from a win": (EASY_DRAW, WrongUndo, won),
    "no undo of a late redeal": (
        EASY_REDEAL,
        WrongUndo,
        lambda game: game.score > 60 and str(game.history[-1]) == "redeal",
    ),
    "a draw after a win": (EASY_DRAW, DRAW_OR_REDEAL, won),
    "a draw from an empty stock": (EASY_DRAW, DRAW_OR_REDEAL, lambda game: not game.stock_size),
    "a redeal after a win": (EASY_REDEAL, DRAW_OR_REDEAL, lambda game: won(game) and game.redeals_left > 0),
    "a redeal just before a win": (MONTANA, DRAW_OR_REDEAL, lambda game: game.score == 47),
    "a Two moves after a win": (MONTANA, accepts(first_cell), won),
    "the peak pairs with its cover": (
        EASY_DRAW,
        accepts(covered_by_its_partner),
        lambda game: game.score == 19,
    ),
    "the last two waste cards pair": (
        ROMAN,
        accepts(lambda game, move: set(move.cards) == set(game.waste[-2:])),
        lambda game: not game.stock_size and not game.is_over,
    ),
    "any pair goes after a win": (ROMAN, accepts(lambda game, move: str(move) == "5C+5S"), won),
    "the Fool moves early": (
        EASY_REDEAL,
        accepts(lambda game, move: str(move) == "FOOL"),
        lambda game: game.sequence_lengths[4] == 19,
    ),
}


@pytest.mark.parametrize(("rules", "faulty", "is_rare"), RARE_FAULTS.values(), ids=RARE_FAULTS)
@pytest.mark.slow
def test_a_fault_in_a_rare_position_is_found(rules, faulty, is_rare):
    report = pz.crosscheck(rules, range(100), lambda rules, seed: faulty(rules.deal(seed), is_rare))
    assert not report.ok
    game = report.mismatch.replay.game()
    while not is_rare(game):  # Only a wrong undo shows before the end of its replay.
        assert faulty is WrongUndo
        game.undo()


@pytest.mark.parametrize("rules", [*VARIANTS, pz.Montana(redeals=99), pz.TrumpsRow(redeals=99)], ids=name_of)
@pytest.mark.slow
def test_every_option_set_reaches_a_win_within_100_seeds(rules):
    assert any(pz.crosscheck(rules, [seed], undo=False).wins for seed in range(7000, 7100))


def test_every_winnable_deal_of_roman_is_won_and_counted_once():
    winnable = sum(pz.solve(ROMAN.deal(seed)).verdict == "winnable" for seed in range(50))
    assert pz.crosscheck(ROMAN, range(50)).wins == winnable > 0


@pytest.mark.parametrize(
    ("spoil", "what", "expected", "found"),
    [
        (lambda moves: moves[:-1], "status after the guide's line", "playing", "won"),
        (lambda moves: (*moves, ROMAN.move("draw")), "draw in the guide's line", "refused", "played"),
    ],
)
def test_a_wrong_line_from_the_solver_is_a_mismatch(monkeypatch, spoil, what, expected, found):
    solution = pz.solve(ROMAN.deal(6))
    monkeypatch.setattr(guide, "_most_deals_are_solved", lambda rules: False)
    monkeypatch.setattr(guide, "solve", lambda *_: replace(solution, moves=spoil(solution.moves)))
    mismatch = pz.crosscheck(ROMAN, [6]).mismatch
    assert (mismatch.what, mismatch.expected, mismatch.found) == (what, expected, found)
