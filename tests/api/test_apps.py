"""What an app's back end needs: `game.view()`, `replay.at(n)` and `error.index`."""

import json
import re
from functools import partial

import msgspec
import pytest

import pazienza as pz
from copies import unpickled
from positions import random_walk, roman


def test_a_view_is_plain_json_and_shows_nothing_hidden(variant):
    for game in random_walk(variant.deal(3)):
        view = game.view()
        assert view == json.loads(json.dumps(view)) == game.resample(1).view()
        assert pz.GameView.__required_keys__ < set(view) < set(pz.GameView.__annotations__)
        assert [move["id"] for move in view["legal_moves"]] == [move.id for move in game.legal_moves()]


def test_a_view_of_roman():
    view = pz.Roman(draw="any_time").setup(roman("KS", "3H 7C", stock="9D", waste="2C 7D")).view()
    assert view["rows"][:3] == [["KS"], ["3H", "7C"], [None] * 3]
    assert (view["waste"], view["free"], view["stock_size"]) == (["2C", "7D"], ["3H", "7C", "7D"], 1)
    assert {move["move"]: (move["kind"], move["cells"]) for move in view["legal_moves"]} == {
        "3H+7C": ("remove", [[1, 0], [1, 1]]),
        "3H+7D": ("remove", [[1, 0], None]),
        "draw": ("draw", []),
    }
    assert not re.search("9D", json.dumps(view))


def test_a_moves_cells_are_where_its_card_is_and_will_be():
    game = pz.TrumpsRow().deal(1)
    view = game.view()
    assert (view["redeals_left"], view["sequence_lengths"]) == (4, list(game.sequence_lengths))
    for move in view["legal_moves"]:
        ((row, column),), (to_row, to_column) = move["cells"], move["destination"]
        game.play(move["move"])
        assert [view["rows"][row][column]] == [game.view()["rows"][to_row][to_column]] == move["cards"]
        game.undo()


def test_a_replay_gives_each_of_its_positions(default_rules):
    keys = [(game.key, game.history) for game in random_walk(default_rules.deal(2).resample(3))]
    replay = pz.Replay.of(list(random_walk(default_rules.deal(2).resample(3)))[-1])
    assert [(game.key, game.history) for game in map(replay.at, range(len(keys)))] == keys
    for wrong, error in (-1, pz.PazienzaError), (len(keys), pz.PazienzaError), (1.0, TypeError):
        with pytest.raises(error, match="n is"):
            replay.at(wrong)


def test_an_error_has_the_index_of_the_illegal_move():
    replay = pz.Replay(rules=pz.Roman(), seed=7, moves=["KD", "KD"])
    with pytest.raises(pz.ReplayError) as illegal:
        replay.game()
    with pytest.raises(pz.ReplayError) as false_status:
        pz.Replay(rules=pz.Roman(), seed=7, moves=[], status="won").game()
    assert (illegal.value.index, false_status.value.index) == (1, None)
    assert replay.at(unpickled(illegal.value).index).score == 1


@pytest.mark.parametrize(
    ("rules", "kind"),
    [(pz.Roman(), pz.RomanGameView), (pz.Pyramid(), pz.PyramidGameView), (pz.Montana(), pz.GapsGameView)],
)
def test_a_view_has_just_the_keys_that_its_type_requires(rules, kind):
    view = rules.deal(1).view()
    assert set(view) == kind.__required_keys__
    assert msgspec.convert(view, kind) == msgspec.convert(view, pz.GameView) == view


def test_a_replay_gives_its_game_only_as_the_class_that_it_has():
    replay = pz.Replay.of(pz.Roman().deal(1))
    for game_of in replay.game, partial(replay.at, 0):
        assert type(game_of(pz.RomanGame)) is pz.RomanGame
        with pytest.raises(pz.ReplayError, match="of roman, not of a GapsGame"):
            game_of(pz.GapsGame)
        for no_kind in pz.Roman, pz.Roman().deal(1):
            with pytest.raises(TypeError, match="kind is a class"):
                game_of(no_kind)
