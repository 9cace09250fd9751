"""The start screen's requests: what they start, what they may open, and that no move is lost."""

import base64
import datetime
import json
import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from pysol_saves import parts_of, pickled

import pazienza as pz
from command_line import posix_only, refusal
from pazienza._advice.levels import WinnableDeals
from pazienza._play import starting
from pazienza._play.browser import folder, start_protocol
from pazienza._play.browser.start import StartHandler
from pazienza._play.dealer import Dealer
from pazienza._play.playthrough import Playthrough
from pazienza._play.session import StaleError
from positions import after
from servers import GET_STATE, body_of, post, request, start, start_path, state, stop

MONTANA = {"game": "montana"}
GAME = after(pz.Montana().deal("pysol:1"), "6S")


def upload(server, name, content):
    return start(server, "OpenUpload", rules=MONTANA, name=name, content=base64.b64encode(content).decode())


def test_each_request_is_refused_without_the_token_or_from_another_origin(serve):
    pz.Replay.of(GAME).save("game.json")
    server = serve("")
    requests = {
        "GetRules": {"rules": MONTANA},
        "DealPuzzle": {"rules": MONTANA, "level": "any"},
        "DealSeed": {"rules": MONTANA, "seed": "1"},
        "EnterTable": {"rules": MONTANA},
        "OpenSaved": {"name": "game.json"},
        "OpenUpload": {
            "rules": MONTANA,
            "name": "a",
            "content": base64.b64encode(str(GAME).encode()).decode(),
        },
        "Stop": {},
    }
    assert set(requests) == {kind.__name__ for kind in start_protocol.Request.__args__}
    bodies = [None, *(json.dumps({"kind": kind, **fields}).encode() for kind, fields in requests.items())]
    for body in bodies:
        assert request(server, body, "/start")[0] == 403
        assert request(server, body, start_path(server), Origin="http://example.test")[0] == 403
        assert request(server, body, start_path(server), Host="example.test")[0] == 403
    assert request(server, GET_STATE)[0] == 410
    assert [request(server, body, start_path(server))[0] for body in bodies] == [200] * len(bodies)


def test_a_flag_that_chooses_a_deal_still_needs_a_game():
    for flags in "--seed 1", "--level easy", "--winnable", "--daily", "--real", "--position table.txt":
        assert "give a GAME" in refusal(f"play --web {flags}")


def test_leaving_the_start_screen_saves_nothing(serve):
    printed, errors = stop(serve(""))
    assert (printed, "Error" in errors, list(Path().glob("*.json"))) == ("", False, [])


def test_todays_puzzle_is_that_of_the_command(serve):
    server = serve("")
    start(server, "DealPuzzle", rules={"game": "roman"}, level="easy", daily=True)
    game = state(server)["game"]
    assert game["origin"] == f"daily deal of {datetime.date.today()}, easy"
    assert game == state(serve("roman --daily --level easy"))["game"]


def test_a_bad_choice_is_refused_with_its_cause_and_the_game_stays(serve):
    server = serve("roman --seed 1")
    before = state(server)
    for kind, fields, cause in (
        ("EnterTable", {"rules": {"game": "chess"}}, "unknown game"),
        ("GetRules", {"rules": MONTANA | {"options": {"redeals": 100}}}, "0 to 99"),
        ("GetRules", {"rules": MONTANA | {"options": {"redeals": "two"}}}, "an integer"),
        ("GetRules", {"rules": MONTANA | {"options": {"name": 1}}}, "no option"),
        ("DealPuzzle", {"rules": MONTANA, "level": "brutal"}, "level"),
        ("DealSeed", {"rules": MONTANA, "seed": "x"}, "cannot read the seed"),
    ):
        status, text = start(server, kind, **fields)
        assert (status, cause in text) == (422, True), text
    replay = pz.Replay.of(GAME).dumps().encode()
    for name, content, cause in (
        ("cut.json", replay[:-9], "cut.json: line 1"),
        ("illegal.json", replay.replace(b"6S", b"7H"), "illegal.json: move 1"),
        ("empty.pso", b"", "empty.pso: "),
        ("cards.zip", b"PK\x03\x04", "not text"),
        ("roman.txt", pz.Roman().deal(1).position().encode(), "a position of Montana"),
    ):
        status, text = upload(server, name, content)
        assert (status, cause in text) == (422, True), text
    assert request(server, None, start_path(server), **{"Content-Length": str(2**24)})[0] == 413
    assert state(server) == before


@posix_only
def test_no_file_outside_the_folder_can_be_named(serve, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "private.json"
    pz.Replay.of(GAME).save(outside)
    Path("link.json").symlink_to(outside)
    Path("folder").symlink_to(outside.parent)
    os.mkfifo("pipe.json")
    server = serve("")
    names = str(outside), os.path.relpath(outside), "link.json", "folder/private.json", "pipe.json", "", "\0"
    for name in names:
        status, text = start(server, "OpenSaved", name=name)
        assert (status, "has no saved game" in text) == (422, True), name
    assert ".json" not in request(server, None, start_path(server))[1].partition("<script>")[0]


def test_an_upload_is_saved_in_the_folder_whatever_its_name(serve):
    pz.Replay.of(GAME).save("game.json")
    server = serve("")
    assert upload(server, "game.json", Path("game.json").read_text().encode("utf-16"))[0] == 200
    post(server, "Play", move="QS")
    assert pz.Replay.load("game.json") == pz.Replay.of(GAME)
    assert pz.Replay.load("pazienza-montana.json").moves == after(GAME, "QS").history


def test_a_save_of_pysol_opens_from_the_folder_and_as_an_upload(serve):
    game = after(pz.Montana(redeal="any_time").deal("pysol:1"), "6S")
    Path("game.pso").write_bytes(pickled(parts_of(game)))
    server, expected = serve(""), state(serve("--resume game.pso"))["game"]
    assert start(server, "OpenSaved", name="game.pso")[0] == 200
    assert state(server)["game"] == expected
    assert upload(server, "save", Path("game.pso").read_bytes())[0] == 200
    assert state(server)["game"] == expected


def test_a_saved_game_opens_with_the_other_lines_of_its_deal(serve):
    start_of_game = pz.Replay.of(GAME).at(0)
    pz.Replay.of(GAME).save("game.json")
    pz.Replay.of(after(start_of_game, "QS")).save("variation.json")
    pz.Replay.of(pz.Montana().deal(2)).save("other-deal.json")
    pz.Replay(rules=GAME.rules, seed=GAME.seed, moves=["7H"]).save("illegal.json")
    server = serve("")
    start(server, "OpenSaved", name="game.json")
    assert [line["words"] for line in state(server)["game"]["lines"]] == ["Main line", "Move 1: Q♠ to row 2"]
    post(server, "ChooseLine", line=1)
    post(server, "Play", move="6S")
    assert pz.Replay.load("variation.json").moves == after(start_of_game, "QS", "6S").history
    assert pz.Replay.load("game.json").moves == GAME.history


def test_the_list_has_the_newest_files_and_reads_no_large_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number in range(102):
        Path(f"{number}.json").write_text(pz.Replay.of(GAME).dumps() + " " * 2**18 * (number == 100))
        os.utime(f"{number}.json", (0, 10**9 + number))
    saved = folder.saved_games()
    assert [(file.name, file.summary) for file in saved.listed[:2]] == [
        ("101.json", "Montana, 1 move"),
        ("100.json", "A large file"),
    ]
    assert (len(saved.listed), saved.unlisted) == (100, 2)


def test_another_game_leaves_every_move_saved_and_is_the_one_saved_at_the_end(serve):
    server = serve("montana --seed pysol:1")
    post(server, "Play", move="6S")
    post(server, "Play", move="QS")
    post(server, "Undo")
    Path("pazienza-montana.json").unlink()
    start(server, "DealSeed", rules={"game": "roman", "options": {"deck": 40}}, seed="3")
    assert pz.Replay.load("pazienza-montana.json").moves == after(GAME, "QS").history
    assert (
        request(server, body_of(server, "Advise"), f"/?{urlsplit(server.address).query}&session=0")[0] == 410
    )
    assert pz.Replay.load(stop(server)[0].split()[-1]) == pz.Replay.of(pz.Roman(deck=40).deal(3))


def test_a_game_that_cannot_be_saved_stays_open(monkeypatch):
    def fail(_playthrough):
        raise pz.PazienzaError("cannot save the game")

    session = starting.at_position(GAME.copy())
    handler = StartHandler(session, "")
    monkeypatch.setattr(Playthrough, "autosave", fail)
    with pytest.raises(pz.PazienzaError, match="cannot save"):
        handler.handle(start_protocol.EnterTable(start_protocol.ChosenRules("roman")))
    assert handler.board.session is session


def test_a_request_that_is_under_way_for_the_old_game_is_stale():
    session = starting.with_deal(pz.Roman(), Dealer(), "1")
    version = session.version
    StartHandler(session, "").handle(start_protocol.EnterTable(start_protocol.ChosenRules("roman")))
    with pytest.raises(StaleError):
        session.advise(version)


def test_stop_ends_the_search_for_a_deal(monkeypatch):
    handler, tried = StartHandler(None, ""), []

    def stop_while_trying(_deals, seed):
        assert not tried
        tried.append(seed)
        handler.handle(start_protocol.Stop())

    monkeypatch.setattr(WinnableDeals, "_deal", stop_while_trying)
    with pytest.raises(StaleError):
        handler.handle(start_protocol.DealPuzzle(start_protocol.ChosenRules("roman"), "hard"))
    assert handler.board is None
