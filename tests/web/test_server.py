"""The server of `pazienza play --web`: its guards, and that no move is lost."""

import http.client
import json
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import pazienza as pz
from command_line import posix_only, refusal, wait_until
from positions import after

LOOK = b'{"do": "look"}'


def request(server, body=None, target=None, **headers):
    url = urlsplit(server.address)
    with closing(http.client.HTTPConnection(url.hostname, url.port, timeout=120)) as connection:
        connection.request("GET" if body is None else "POST", target or f"/?{url.query}", body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def order(server, do, version=None, **fields):
    """The status, and the state or the refusal. By default the order is for the present state."""
    version = json.loads(request(server, LOOK)[1])["version"] if version is None else version
    status, text = request(server, json.dumps({"do": do, "version": version, **fields}).encode())
    return status, json.loads(text) if status == 200 else text


def saved_moves():
    return [str(move) for move in pz.Replay.load("pazienza-montana.json").moves]


def test_the_address_is_printed_and_opened_and_each_run_has_its_own_token(serve):
    first = serve("roman")
    wait_until(lambda: Path("opened.txt").exists() and Path("opened.txt").read_text() == first.address)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[\w-]{40,}", first.address)
    assert urlsplit(serve("roman").address).query != urlsplit(first.address).query


def test_only_its_own_page_gets_an_answer(serve):
    server = serve("montana --seed pysol:1")
    url, version = urlsplit(server.address), order(server, "look")[1]["version"]
    move = json.dumps({"do": "play", "text": "6S", "version": version}).encode()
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
    assert order(server, "look")[1]["version"] == version
    assert request(server, move, Origin=f"http://{url.netloc}")[0] == 200


def test_a_bad_order_is_refused_with_its_cause_and_changes_nothing(serve):
    server = serve("montana --seed pysol:1")
    before = order(server, "look")[1]
    assert request(server, b" " * 300_000 + LOOK)[0] == 413
    assert request(server, iter([b" " * 300_000, LOOK]))[0] == 413
    for body in (
        b"",
        b"\xff",
        b'{"do": "quit"}',
        b'{"do": "look", "file": "x"}',
        b'{"do": "play", "text": "\xff"}',
        b"[" * 100_000,
    ):
        assert request(server, body)[0] == 400
    for do, fields, cause in (
        ("play", {"text": "7H"}, "cannot play 7H"),
        ("play", {"text": "\x1b[2J"}, "is not a"),
        ("undo", {}, "no move"),
        ("redo", {}, "no move"),
        ("enter", {}, "nothing is asked"),
    ):
        status, text = order(server, do, **fields)
        assert (status, cause in text, "\x1b" in text) == (422, True, False), text
    assert order(server, "look")[1] == before


def test_of_many_orders_for_one_state_one_is_obeyed(serve):
    server = serve("montana --seed pysol:1")
    version = order(server, "look")[1]["version"]
    with ThreadPoolExecutor(9) as pool:
        statuses = pool.map(lambda move: order(server, "play", version, text=move)[0], ["6S", "QS", "5H"] * 3)
    assert (sorted(statuses), len(saved_moves())) == ([200] + [409] * 8, 1)


@pytest.mark.parametrize("rules", [pz.Roman(draw="any_time"), pz.Pyramid(), pz.Addiction()], ids=repr)
def test_nothing_that_is_sent_depends_on_a_hidden_card(serve, rules):
    position, sent = rules.deal(7).position(), []
    for seed in 1, 2:
        Path("table.txt").write_text(rules.setup(position).resample(seed).position())
        flags = "--draw any_time" * (rules.name == "roman")
        server = serve(f"{rules.name} {flags} --position table.txt --seed {seed}")
        states = [order(server, do)[1] | {"version": 0} for do in ("look", "advise", "review")]
        sent.append([request(server), *states])
    assert sent[0] == sent[1]
    assert sent[0][2]["advice"]["line"]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_in_the_middle_of_a_search_ends_the_command_with_every_move_saved(serve, name):
    patch = """
from pazienza._advice import hints
def advise(game, _effort, real=hints.advise, **rest):
    open("thinking", "w").close()
    return real(game, 10_000, **rest)
hints.advise = advise
"""
    server, game = serve("trumps-row --redeals 0 --seed 13", patch), pz.TrumpsRow(redeals=0).deal(13)
    order(server, "play", text=str(game.legal_moves()[0]))
    with ThreadPoolExecutor(1) as pool:
        pool.submit(order, server, "advise")
        wait_until(Path("thinking").exists)
        server.send_signal(getattr(signal, name))
        printed, errors = server.communicate(timeout=120)
    assert (server.returncode, "Traceback" in errors) == (128 + getattr(signal, name), False)
    assert pz.Replay.load(printed.split()[-1]) == pz.Replay.of(after(game, game.legal_moves()[0]))


def test_each_move_is_saved_at_once(serve):
    server = serve("montana --seed pysol:1")
    for do, text, moves in ("play", "6S", ["6S"]), ("play", "QS", ["6S", "QS"]), ("undo", "", ["6S", "QS"]):
        order(server, do, text=text)
        assert saved_moves() == moves
    order(server, "play", text="5H")
    assert saved_moves() == ["6S", "5H"]
    assert len(list(Path().glob("*.json"))) == 1


def test_a_taken_port_a_stray_flag_and_a_missing_extra_are_explained(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot use port {port}" in refusal(f"play roman --web --port {port}")
    assert "with --web" in refusal("play roman --port 8000")
    assert "65535" in refusal("play roman --web --port 70000").replace(",", "")
    monkeypatch.delitem(sys.modules, "pazienza._play.browser.server")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "[web] extra" in refusal("play roman --web")
