"""The engine may use a list of moves again once nobody holds it. No user may be able to tell."""

import subprocess
import sys

import pytest

import pazienza as pz


def first_moves(game):
    while not game.is_over:
        yield game
        game.play(game.legal_moves()[0])


def texts(game):
    return [str(move) for move in game.legal_moves()]


def test_a_list_that_is_kept_never_changes():
    kept = [(game.legal_moves(), texts(game)) for game in first_moves(pz.TrumpsRow().deal(1))]
    assert len({id(moves) for moves, _ in kept}) == len(kept) > 100
    assert all([str(move) for move in moves] == expected for moves, expected in kept)


def test_a_list_that_only_an_iterator_holds_never_changes():
    walks = [(iter(game.legal_moves()), texts(game)) for game in first_moves(pz.Montana().deal(1))]
    assert all([str(move) for move in walk] == expected for walk, expected in walks)


@pytest.mark.parametrize(
    "change",
    [
        list.clear,
        list.pop,
        list.reverse,
        lambda moves: moves.extend("junk"),
        lambda moves: moves.append(moves),
    ],
)
def test_changing_a_list_changes_no_later_one(change):
    game = pz.TrumpsRow().deal(757)
    expected = texts(game)
    for _ in range(5):
        change(game.legal_moves())
        assert texts(game) == texts(game) == expected


MEDDLER = """
import pazienza as pz

game, other, seen = pz.TrumpsRow().deal(757), pz.TrumpsRow().deal(144), []
assert len(game.legal_moves()) == len(other.legal_moves())
expected = list(game.legal_moves()), list(other.legal_moves())

class Meddler:
    def __del__(self):
        seen.extend([list(other.legal_moves()), list(other.legal_moves())])

game.legal_moves()[1] = Meddler()
assert [list(game.legal_moves()), list(game.legal_moves())] == [expected[0]] * 2
assert seen == [expected[1]] * 2
"""


def test_code_that_runs_when_a_left_item_is_dropped_gets_a_list_of_its_own():
    # In a process of its own: a list that an earlier test still holds is not used again.
    done = subprocess.run([sys.executable, "-c", MEDDLER], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
