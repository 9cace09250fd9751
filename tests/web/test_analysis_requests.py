"""The requests that solve, look back and play variations, without a browser."""

from contextlib import closing
from pathlib import Path

import pytest

import pazienza as pz
from real_games import moves_of, with_unknown_stock
from servers import body_of, post, request, send, state


def saved_lines():
    return sorted([str(move) for move in pz.Replay.load(path).moves] for path in Path().glob("*.json"))


def lines(server):
    return [(line["words"], line["isCurrent"]) for line in state(server)["game"]["lines"]]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("Solve", {}), ("Stop", {}), ("GetPosition", {"at": 0}), ("ChooseLine", {"line": 0})],
)
def test_a_request_needs_the_token_and_the_own_origin(serve, kind, fields):
    server = serve("roman --seed 3")
    before, body = state(server), body_of(server, kind, **fields)
    assert request(server, body, target="/")[0] == 403
    assert request(server, body, Origin="http://example.test")[0] == 403
    assert state(server) == before
    assert request(server, body)[0] == 200


def test_a_bad_request_starts_no_variation(serve):
    server = serve("montana --seed pysol:1")
    post(server, "Play", move="6S")
    before = state(server)
    for kind, fields, cause in (
        ("Play", {"move": "7H", "at": 0}, "cannot play 7H"),
        ("Play", {"move": "QS", "at": 2}, "no move 2"),
        ("GetPosition", {"at": 2}, "no move 2"),
        ("Advise", {"at": 2}, "no move 2"),
        ("ChooseLine", {"line": -1}, "no such line"),
        ("Solve", {"goal": "points"}, "no goal"),
    ):
        status, text = post(server, kind, **fields)
        assert (status, cause in text) == (422, True), text
    assert state(server) == before


def test_each_line_keeps_its_own_file_and_a_known_move_returns_to_its_line(serve):
    server = serve("montana --seed pysol:1")
    post(server, "Play", move="6S")
    post(server, "Play", move="QS")
    post(server, "Play", move="5H", at=1)
    assert lines(server) == [("Main line", False), ("Move 2: 5♥ to row 3", True)]
    post(server, "Play", move="QS", at=1)
    assert [is_current for _, is_current in lines(server)] == [True, False]
    post(server, "Play", move="5H")
    post(server, "ChooseLine", line=1)
    post(server, "Play", move="QS")
    assert saved_lines() == [["6S", "5H", "QS"], ["6S", "QS", "5H"]]


def test_a_variation_at_a_real_table_asks_for_its_card_and_can_be_cancelled(serve):
    real = pz.Pyramid().deal(7)
    Path("table.txt").write_text(with_unknown_stock(real))
    server = serve("pyramid --position table.txt")
    post(server, "Play", move="KS")
    assert post(server, "Play", move="draw", at=0)[1]["form"]["kind"] == "CardForm"
    post(server, "Cancel")
    assert (lines(server), saved_lines()) == ([("Main line", True)], [["KS"]])
    post(server, "Play", move="draw", at=0)
    post(server, "EnterCard", card=str(real.unseen[0]))
    assert saved_lines() == [["KS"], ["draw"]]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [pz.Roman(), pz.Pyramid(), pz.Montana()], ids=repr)
def test_a_solution_of_a_real_game_shows_no_card_that_nobody_has_seen(serve, rules):
    Path("table.txt").write_text(with_unknown_stock(rules.deal(7)))
    server = serve(f"{rules.name} --real --position table.txt")
    seen = state(server)["game"]["timeline"]["cards"]
    _, reply = post(server, "Solve")
    timeline, reply = reply["timeline"], reply["solution"]
    assert (timeline["cards"], "cards that nobody knows yet" in reply["words"]) == (seen, True)
    assert not any(timeline["frames"][index].get("isRedeal") for index in reply["line"])
    assert "sees the hidden cards" not in reply["words"]


def test_a_solution_is_for_the_position_that_is_named_and_says_that_it_sees_hidden_cards(serve):
    server, game = serve("roman --seed 6"), pz.Roman().deal(6)
    for move in moves_of(game.rules, 6)[:5]:
        post(server, "Play", move=str(move))
    reply = post(server, "Solve", at=0)[1]["solution"]
    count = len(pz.maximise(game, shorten=True).moves)
    assert reply["words"] == f"A win in {count} moves. None is shorter. The solver sees the hidden cards."
    assert len(reply["line"]) == count


def test_stop_ends_a_search_and_changes_no_move(serve):
    server = serve("trumps-row --seed 7")
    with closing(send(server, body_of(server, "Solve"))) as connection:
        before = state(server)
        _, after = post(server, "Stop")
        assert (connection.getresponse().status, after["game"]) == (409, before["game"])
