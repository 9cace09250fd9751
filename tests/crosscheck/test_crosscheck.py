"""The cross-check finds planted faults, and none in the real engines."""

import json
import pickle

import pytest

import pazienza as pz
from command_line import run
from copies import survives_copying
from pazienza import reference
from positions import legal


class Faithful:
    """An engine of a user's own. Each subclass plants one fault in it."""

    def __init__(self, rules, seed):
        self.game = reference.deal(rules, seed)
        self.played = []

    def __getattr__(self, name):
        return getattr(self.game, name)

    def play(self, move):
        self.game.play(move)
        self.played.append(move)

    def undo(self):
        self.game.undo()
        self.played.pop()


class MissesTheFool(Faithful):
    def legal_moves(self):
        return [move for move in self.game.legal_moves() if move != "FOOL"]


class ListsMovesBackwards(Faithful):
    def legal_moves(self):
        return self.game.legal_moves()[::-1]


class RedealsFromAFreshGenerator(Faithful):
    def play(self, move):
        if move == "redeal" and move in self.game.legal_moves():
            self.game = reference.setup(pz.Montana(), self.game.position(), 0)
        super().play(move)


class RedealsAnewAfterAnUndo(Faithful):
    undid_a_redeal = False

    def undo(self):
        self.undid_a_redeal = self.played[-1:] == ["redeal"]
        super().undo()

    def play(self, move):
        if move == "redeal" and self.undid_a_redeal:
            self.game = reference.setup(pz.Montana(), self.game.position(), 0)
        super().play(move)


class UndoKeepsADraw(Faithful):
    def undo(self):
        if self.played[-1:] != ["draw"]:
            super().undo()


class RemembersOneMove(Faithful):
    spent = False

    def play(self, move):
        super().play(move)
        self.spent = False

    def undo(self):
        if self.spent:
            raise ValueError("nothing to take back")
        super().undo()
        self.spent = True


class UndoesNothingSilently(Faithful):
    def undo(self):
        if self.played:
            super().undo()


class LosesWithARedealLeft(Faithful):
    @property
    def status(self):
        return "lost" if self.game.legal_moves() == ["redeal"] else self.game.status


class StopsCountingAtTen(Faithful):
    @property
    def score(self):
        return min(self.game.score, 10)


class AcceptsAnEarlyRedeal(Faithful):
    def play(self, move):
        if move != "redeal" or move in self.game.legal_moves():
            super().play(move)


class AcceptsAnyKing(Faithful):
    def play(self, move):
        if not move.startswith("K") or move in self.game.legal_moves():
            super().play(move)


class RefusesTooLate(Faithful):
    def play(self, move):
        if move not in self.game.legal_moves():
            self.game.play(self.game.legal_moves()[0])
            raise ValueError("illegal")
        super().play(move)


class CrashesOnARedeal(Faithful):
    def play(self, move):
        if self.game.legal_moves() == [move] == ["redeal"]:
            raise IndexError("no such cell")
        super().play(move)


class CrashesOnAnIllegalMove(Faithful):
    def play(self, move):
        if move not in self.game.legal_moves():
            raise KeyError(move)
        super().play(move)


def ends_with(move):
    return lambda game: str(game.history[-1]) == move


def at_the_start(game):
    return not game.history


FAULTS = [
    (MissesTheFool, pz.TrumpsRow(), "legal moves after", lambda game: "FOOL" in legal(game)),
    (ListsMovesBackwards, pz.Roman(), "legal moves after", lambda game: len(legal(game)) > 1),
    (RedealsFromAFreshGenerator, pz.Montana(), "position after redeal", ends_with("redeal")),
    (RedealsAnewAfterAnUndo, pz.Montana(), "position after undo and redeal again", ends_with("redeal")),
    (UndoKeepsADraw, pz.Roman(), "position after undo of draw", ends_with("draw")),
    (RemembersOneMove, pz.Roman(), "error at undo number 2 from the end", lambda game: game.is_over),
    (UndoesNothingSilently, pz.Roman(), "undo at the start", at_the_start),
    (LosesWithARedealLeft, pz.Montana(), "status after", lambda game: legal(game) == ["redeal"]),
    (StopsCountingAtTen, pz.TrumpsRow(), "score after", lambda game: game.score > 10),
    (AcceptsAnEarlyRedeal, pz.Montana(), "illegal move redeal", lambda game: "redeal" not in legal(game)),
    (AcceptsAnyKing, pz.Roman(), "illegal move K", lambda game: not game.is_over),
    (RefusesTooLate, pz.Roman(), "position after the refusal of illegal move", at_the_start),
    (CrashesOnARedeal, pz.TrumpsRow(), "error at redeal", ends_with("redeal")),
    (CrashesOnAnIllegalMove, pz.Roman(), "illegal move", at_the_start),
]


@pytest.mark.parametrize(("faulty", "rules", "what", "is_there"), FAULTS, ids=[f[0].__name__ for f in FAULTS])
def test_a_planted_fault_is_found_with_a_replay_that_leads_there(faulty, rules, what, is_there):
    report = pz.crosscheck(rules, range(20), faulty)
    assert not report.ok
    assert not report
    assert report.mismatch.what.startswith(what)
    assert report.mismatch.expected != report.mismatch.found
    assert (report.mismatch.replay.rules, report.mismatch.replay.seed) == (rules, report.games - 1)
    assert is_there(report.mismatch.replay.game())
    assert pz.crosscheck(rules, [report.games - 1], faulty).mismatch == report.mismatch


@pytest.mark.slow
def test_the_rust_engine_passes(variant):
    report = pz.crosscheck(variant, range(5))
    assert (report.ok, report.games, report.mismatch) == (True, 5, None)
    assert report.moves >= 5


def test_a_faithful_engine_passes_in_the_same_games(default_rules):
    assert pz.crosscheck(default_rules, iter([3, "4"]), Faithful) == pz.crosscheck(default_rules, range(3, 5))


def test_a_wrong_deal_is_shown_as_both_positions():
    mismatch = pz.crosscheck(pz.Montana(), ["pysol:1"], lambda rules, seed: rules.deal(1)).mismatch
    assert (mismatch.what, mismatch.replay.moves) == ("position after the deal", ())
    assert mismatch.expected == pz.Montana().deal("pysol:1").position()
    assert mismatch.found == pz.Montana().deal(1).position()


def test_an_engine_that_cannot_deal_is_a_mismatch_and_ends_the_run():
    report = pz.crosscheck(pz.Roman(), range(2**64), lambda rules, seed: 1 / 0)
    assert (report.games, report.moves) == (1, 0)
    assert report.mismatch.found == "ZeroDivisionError: division by zero"


def test_a_report_survives_pickle_and_deepcopy():
    report = pz.crosscheck(pz.Montana(), range(10), CrashesOnARedeal)
    assert survives_copying(report)
    assert "IndexError: no such cell" in repr(report)


def test_a_report_pickled_without_wins_opens_whole():
    stored = (
        b"ccopy_reg\n_reconstructor\n(cpazienza\nCrosscheckReport\nc__builtin__\nobject\nNtR"
        b"(dVgames\nI3\nsVmoves\nI140\nsVmismatch\nNsb."
    )
    report = pickle.loads(stored)
    assert report == pz.CrosscheckReport(3, 140, None)
    assert repr(report) == "CrosscheckReport(games=3, moves=140, mismatch=None, wins=0)"


def test_without_order_the_legal_moves_are_a_set():
    assert pz.crosscheck(pz.Roman(), range(3), ListsMovesBackwards, ordered=False).ok
    mismatch = pz.crosscheck(pz.TrumpsRow(), range(3), MissesTheFool, ordered=False).mismatch
    assert set(mismatch.expected.split()) - set(mismatch.found.split()) == {"FOOL"}


def test_without_undo_it_is_never_called(default_rules):
    class CannotUndo(Faithful):
        undo = None

    assert pz.crosscheck(default_rules, range(3), CannotUndo, undo=False).ok
    assert pz.crosscheck(default_rules, range(3), CannotUndo).mismatch.what == "error at undo at the start"


@pytest.mark.parametrize(
    ("member", "found"),
    [
        ({"score": "0"}, "'0'"),
        ({"position": lambda self: self.game.position() + "\n"}, "waste:\\n'"),
        ({"status": "\x1b[2J"}, "\\x1b[2J"),
        ({"status": "x" * 10**6}, "x" * 2000 + "..."),
    ],
    ids=["type", "white space", "control character", "length"],
)
def test_what_was_found_is_visible_and_bounded(member, found):
    mismatch = pz.crosscheck(pz.Roman(), [0], type("Odd", (Faithful,), member)).mismatch
    assert mismatch.found.endswith(found)
    assert len(mismatch.found) <= 2003


@pytest.mark.parametrize(
    "arguments", [(pz.Roman(), 5), (pz.Roman(), "5"), (pz.Roman, [5]), (pz.Roman(), [5], "rust")]
)
def test_wrong_arguments_are_type_errors(arguments):
    with pytest.raises(TypeError):
        pz.crosscheck(*arguments)


def test_a_seed_that_the_rules_refuse_is_an_error_and_no_mismatch():
    with pytest.raises(pz.ParseError):
        pz.crosscheck(pz.Roman(), ["pysol:1"])


def test_the_command_reports_agreement():
    words = "crosscheck roman --deck 40 --seeds 5..8"
    assert "agree in 3 games" in run(words).stdout
    result = run(words, "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {
        "game": "roman",
        "rules": {"deck": 40, "draw": "when_stuck"},
        "ok": True,
        "games": 3,
        "moves": pz.crosscheck(pz.Roman(deck=40), range(5, 8)).moves,
        "wins": 0,
        "mismatch": None,
    }


def test_the_command_says_when_no_game_was_won():
    won, lost = (run("crosscheck roman --seed", seed) for seed in "67")
    assert (won.exit_code, lost.exit_code) == (0, 0)
    assert won.stdout.endswith("moves, 1 won\n")
    assert "0 won\nNo game was won" in lost.stdout


def test_the_command_exits_with_1_and_a_replay_on_a_mismatch(monkeypatch):
    monkeypatch.setattr(reference.Game, "status", pz.Status.PLAYING)
    plain = run("crosscheck montana --seed 7")
    as_json = run("crosscheck montana --seed 7 --json")
    assert (plain.exit_code, as_json.exit_code) == (1, 1)
    mismatch = json.loads(as_json.stdout)["mismatch"]
    replay = pz.Replay.loads(json.dumps(mismatch["replay"]))
    assert (mismatch["expected"], mismatch["found"]) == ("playing", replay.game().status)
    assert mismatch["what"] in plain.stdout
    assert replay.dumps() in plain.stdout
