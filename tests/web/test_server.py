"""The server of `pazienza play --web`: its guards, and that no move is lost."""

import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

import pazienza as pz
from boards import find, until
from command_line import PAZIENZA, posix_only, refusal, wait_until
from pazienza._play.browser import launch
from pazienza._play.browser.server import listen
from servers import GET_STATE, body_of, post, request, send, state, stop


@pytest.fixture
def searching(serve):
    """A server that has begun a review of some seconds, the connection that asked for it, and the game."""
    game = pz.simulate(pz.TrumpsRow(), [6], "random").replay(0).game()
    game.undo()
    pz.Replay.of(game).save("long.json")
    server = serve("--resume long.json")
    with closing(send(server, body_of(server, "Review"))) as connection:
        state(server)  # The server has taken up the earlier request by the time it answers this one.
        yield server, connection, game


def saved_moves():
    return [str(move) for move in pz.Replay.load("pazienza-montana.json").moves]


def opened_file():
    """The file that the browser was started with."""
    wait_until(lambda: Path("opened.txt").exists() and Path("opened.txt").read_text())
    return Path(url2pathname(urlsplit(Path("opened.txt").read_text()).path))


def test_the_address_is_printed_and_each_run_has_its_own_token(serve):
    first = serve("roman")
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{40,}", first.address)
    assert urlsplit(serve("roman").address).query != urlsplit(first.address).query


@posix_only
def test_the_browser_gets_a_private_file_that_leads_to_the_board_and_not_the_token(serve, browse):
    server = serve("roman --seed 1")
    redirect = opened_file()
    assert "token" not in Path("opened.txt").read_text()
    assert redirect.parent.stat().st_mode & 0o077 == 0
    page = browse(redirect.as_uri())
    until(page, lambda: page.title == "Roman")
    stop(server)
    assert not redirect.parent.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_text_browser_is_started(tmp_path, monkeypatch):
    lynx = tmp_path / "lynx"
    lynx.write_text('#!/bin/sh\necho "$1" > "$0.started"')
    lynx.chmod(0o700)
    monkeypatch.setattr(os, "environ", {"PATH": str(tmp_path), "TERM": "xterm"})
    launch._run_browser(lynx.as_uri())
    assert not (tmp_path / "lynx.started").exists()


@posix_only
def test_no_browser_starts_none(serve, tmp_path):
    server = serve("roman --seed 1 --no-browser")
    post(server, "Advise")
    assert list(tmp_path.glob("temporary/*")) == []
    stop(server)
    assert not Path("opened.txt").exists()


@pytest.mark.slow
def test_the_page_says_when_the_server_has_gone_and_how_to_go_on(serve, browse):
    server = serve("roman --seed 1")
    ping = f"/ping?{urlsplit(server.address).query}"
    assert (
        request(server, b"", "/ping")[0] == request(server, b"", ping, Origin="http://example.test")[0] == 403
    )
    page = browse(server.address)
    until(page, find(page, ".layout").is_displayed)
    assert not find(page, ".offline").is_displayed()
    stop(server)
    assert "pazienza play --web" in until(page, lambda: find(page, ".offline").text)
    # A later run refuses the old token, and the notice shows any refusal.
    serve(f"roman --seed 1 --port {urlsplit(server.address).port}")
    until(page, lambda: find(page, ".offline").text == "Open the address that pazienza printed.")


def test_a_connection_sends_without_delay():
    with listen(0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_dropped_request_prints_no_traceback(serve):
    server = serve("roman --seed 1")
    with closing(send(server, b"{", **{"Content-Length": "100"})):
        state(server)  # The server is waiting for the rest of the body by the time it answers this.
    post(server, "Advise")
    assert "Traceback" not in stop(server)[1]


def test_a_forwarded_origin_is_answered_only_if_it_is_named(serve):
    origin, host = "https://board.example.test", "board.example.test"
    proxies = [{"Origin": origin}, {"Origin": origin, "Host": host}, {"Host": host}]
    plain, forwarded = (
        serve("roman --seed 1"),
        serve("roman --seed 1 --origin HTTPS://Board.example.test:443/"),
    )
    for headers in proxies:
        status, text = request(plain, GET_STATE, **headers)
        assert (status, text.endswith(f"--origin {origin}")) == (403, True)
        assert request(forwarded, GET_STATE, **headers)[0] == 200
        status, text = request(forwarded, GET_STATE, "/", **headers)
        assert (status, "--origin" in text) == (403, False)
    for headers in (
        {"Origin": f"http://{host}", "Host": host},
        {"Origin": f"{origin}.test"},
        {"Origin": origin, "Host": "example.test"},
    ):
        assert request(forwarded, GET_STATE, **headers)[0] == 403
    assert request(forwarded, GET_STATE)[0] == 200
    assert f"{origin}/?{urlsplit(forwarded.address).query}" in stop(forwarded)[1]


def test_only_its_own_page_gets_an_answer(serve):
    server = serve("montana --seed pysol:1")
    url, version = urlsplit(server.address), state(server)["version"]
    move = body_of(server, "Play", move="6S")
    strangers = [
        *({"target": target} for target in ("/", "/?token=", f"/?{url.query}x", "/?token=%C3%A9")),
        *(
            {"Host": host}
            for host in ("example.test", f"127.0.0.1.example.test:{url.port}", "localhost:1@example.test")
        ),
        *({"Origin": origin} for origin in ("http://example.test", "null", "http://127.0.0.1:1")),
    ]
    for stranger in strangers:
        assert [request(server, body, **stranger)[0] for body in (None, move)] == [403, 403], stranger
    Path("secret.txt").write_text("private")
    for path in "/secret.txt", "/../secret.txt", "/opened.txt":
        assert request(server, target=f"{path}?{url.query}")[0] == 404
    assert state(server)["version"] == version
    assert request(server, move, Origin=f"http://{url.netloc}")[0] == 200


def test_a_bad_request_is_refused_with_its_cause_and_changes_nothing(serve):
    server = serve("montana --seed pysol:1")
    before = state(server)
    assert request(server, b" " * 300_000 + GET_STATE)[0] == 413
    assert request(server, iter([b" " * 300_000, GET_STATE]))[0] == 413
    for body in (
        b"",
        b"\xff",
        b'{"kind": "Quit"}',
        b'{"kind": "Undo", "count": 0}',
        b'{"kind": "GetState", "file": "x"}',
        b'{"kind": "Play", "move": "\xff"}',
        b"[" * 100_000,
    ):
        assert request(server, body)[0] == 400
    for kind, fields, cause in (
        ("Play", {"move": "7H"}, "cannot play 7H"),
        ("Play", {"move": "\x1b[2J"}, "is not a"),
        ("Undo", {}, "no move"),
        ("Redo", {}, "No move"),
        ("Cancel", {}, "no question"),
        ("EnterCard", {"card": "7H"}, "no card is asked"),
        ("SubmitTable", {}, "no table is asked"),
    ):
        status, text = post(server, kind, **fields)
        assert (status, cause in text, "\x1b" in text) == (422, True, False), text
    assert state(server) == before


def test_of_many_moves_for_one_state_one_is_played(serve):
    server = serve("montana --seed pysol:1")
    version = state(server)["version"]
    with ThreadPoolExecutor(9) as pool:
        statuses = pool.map(
            lambda move: post(server, "Play", version=version, move=move)[0], ["6S", "QS", "5H"] * 3
        )
    assert (sorted(statuses), len(saved_moves())) == ([200] + [409] * 8, 1)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [pz.Roman(draw="any_time"), pz.Pyramid(), pz.Addiction()], ids=repr)
def test_nothing_that_is_sent_depends_on_a_hidden_card(serve, rules):
    position, sent = rules.deal(7).position(), []
    for seed in 1, 2:
        Path("table.txt").write_text(rules.setup(position).resample(seed).position())
        flags = "--draw any_time" * (rules.name == "roman")
        server = serve(f"{rules.name} {flags} --position table.txt --seed {seed}")
        replies = [post(server, kind)[1] | {"version": 0} for kind in ("GetState", "Advise", "Review")]
        page = request(server, target=f"/?{urlsplit(server.address).query}&session=0")
        sent.append([page, *replies])
    assert sent[0] == sent[1]
    assert sent[0][0][0] == 200
    assert sent[0][2]["advice"]["line"]


def test_without_a_first_table_there_is_no_game_to_ask_about(serve):
    server = serve("montana --real")
    before = state(server)
    for kind in "Undo", "Redo", "Correct", "Cancel", "NewGame", "Advise", "Review":
        assert post(server, kind)[0] == 422, kind
    assert state(server) == before


def test_a_move_need_not_wait_for_a_search_and_makes_it_stale(searching):
    server, review, _ = searching
    assert post(server, "Undo")[0] == 200
    assert review.getresponse().status == 409


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_in_the_middle_of_a_search_ends_the_command_with_every_move_saved(searching, name):
    server, _, game = searching
    server.send_signal(getattr(signal, name))
    printed, errors = server.communicate(timeout=120)
    assert (server.returncode, "Traceback" in errors) == (128 + getattr(signal, name), False)
    assert pz.Replay.load(printed.split()[-1]).moves == game.history


def test_each_move_is_saved_at_once(serve):
    server = serve("montana --seed pysol:1")
    post(server, "Play", move="6S")
    assert saved_moves() == ["6S"]
    post(server, "Play", move="QS")
    assert saved_moves() == ["6S", "QS"]
    post(server, "Undo")
    assert saved_moves() == ["6S", "QS"]
    post(server, "Play", move="5H")
    assert saved_moves() == ["6S", "5H"]
    assert len(list(Path().glob("*.json"))) == 1


def test_a_taken_port_and_a_stray_flag_are_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot use port {port}" in refusal(f"play roman --web --port {port}")
    for flag in "--port 8000", "--origin https://example.test", "--no-browser":
        assert "with --web" in refusal(f"play roman {flag}")
    for origin in "example.test", "https://example.test/board", "*":
        assert "cannot read --origin" in refusal("play roman --seed 1 --web --origin", origin)
    assert "65535" in refusal("play roman --web --port 70000").replace(",", "")


def test_a_missing_extra_is_explained(tmp_path):
    # `python -m` looks in the current folder first, so this file hides the installed package.
    (tmp_path / "uvicorn.py").write_text("raise ModuleNotFoundError(name='uvicorn')")
    command = [*PAZIENZA, "play", "roman", "--web"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "[web] extra" in done.stderr) == (2, True)
