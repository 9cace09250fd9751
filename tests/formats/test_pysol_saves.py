"""Games that PySolFC has saved, from Python and in the commands."""

import pickle
import tracemalloc
from functools import partial
from pathlib import Path

import pytest
from pysol_saves import instance, parts_of, pickled

import pazienza as pz
from command_line import refusal, run, run_json
from pazienza import _core

GAME_ID, SEED, FIRST_CARD, ROUND, MOVES = 5, 6, 10, -9, -5


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(kind=pz.TrumpsRow, seed="pysol:40000"):
    """A few moves, an early redeal, and a few more."""
    game = kind(redeal="any_time").deal(seed)
    for number in range(13):
        game.play("redeal" if number == 7 else game.legal_moves()[0])
    return game


def read(data):
    Path("game.pso").write_bytes(data)
    return pz.Replay.from_pysol("game.pso")


@pytest.mark.parametrize("protocol", [2, 5])
@pytest.mark.parametrize("seed", ["pysol:24", "pysol:ms965314705", f"pysol:{10**20 - 1}"])
@pytest.mark.parametrize("kind", [pz.TrumpsRow, pz.Montana, partial(pz.Addiction, redeals=2)])
def test_a_save_gives_the_deal_and_the_moves(kind, seed, protocol):
    game = played(kind, seed)
    assert read(pickled(parts_of(game), protocol)) == pz.Replay.of(game)


def played_pyramid(clear="pyramid"):
    """Through a redeal, with cards removed from the pyramid and from both piles."""
    game = pz.Pyramid(clear=clear).deal("pysol:40000")
    game.play("draw")
    while game.redeals_left == 2 or not game.waste:
        game.play(game.legal_moves()[0])
    return game


@pytest.mark.parametrize("clear", ["pyramid", "deck"])
def test_a_save_of_pyramid_gives_its_rules_and_starts_with_a_draw(clear):
    game = played_pyramid(clear)
    assert read(pickled(parts_of(game))) == pz.Replay.of(game)


def test_a_pyramid_that_starts_from_its_saved_table_hides_its_stock_from_the_hints_only():
    game = pz.Pyramid().deal("pysol:40000")
    game.play("draw")
    parts = parts_of(game)
    parts[SEED] = 40001
    replay = read(pickled(parts))
    assert "starts from that table" in replay.meta
    replay.save("game.json")
    for saved in replay.game(), pz.Replay.load("game.json").game():
        assert (saved.is_real, _core.knows_stock(saved), saved.position()) == (False, False, game.position())
        assert pz.chances(saved, 0.05) == pz.chances(saved.resample(1), 0.05)
        assert pz.solve(saved).verdict == pz.solve(game).verdict != "unknown"


def test_moves_that_were_taken_back_are_left_out():
    game = played()
    assert read(pickled(parts_of(game, undone=7))).moves == game.history[:-7]


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (SEED, 40001),
        (SEED, 3 << 999),
        (MOVES, instance("GameMoves", history=[[], 7], index=2)),
        (MOVES, instance("GameMoves", history=[], index=0)),
    ],
    ids=["another deal", "a custom layout", "strange moves", "too few moves"],
)
def test_moves_that_do_not_lead_to_the_table_give_way_to_it(place, value):
    parts = parts_of(game := played())
    parts[place] = value
    replay = read(pickled(parts))
    assert (replay.start, replay.moves, replay.is_real) == (game.position(), (), True)
    assert "starts from that table" in replay.meta
    assert "starts from that table" in run("hint --replay game.pso --effort 0.01").stderr


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (0, "KPat", "not a game that PySolFC saved"),
        (GAME_ID, 63, "Trumps Row, Montana, Spaces, Pyramid and Relaxed Pyramid"),
        (GAME_ID, 681, "King Tut draws three cards at a time"),
        (GAME_ID, (53,), "damaged"),
        (FIRST_CARD, 0, "is missing"),
        (FIRST_CARD, -1, "damaged"),
        (FIRST_CARD, 77, "FOOL"),
        (ROUND, 6, "damaged"),
        (-1, "more", "damaged"),
    ],
)
def test_a_wrong_save_is_refused_with_the_cause(place, value, cause):
    parts = parts_of(played())
    parts[place] = value
    with pytest.raises(pz.ParseError, match=f"game.pso: .*{cause}"):
        read(pickled(parts))
    assert cause in refusal("review game.pso")


def test_a_save_that_is_cut_off_anywhere_is_refused():
    data = pickled(parts_of(played(pz.Montana)))
    for length in [*range(0, len(data), 29), len(data) - 1]:
        with pytest.raises(pz.ParseError):
            read(data[:length])


def test_nothing_that_a_save_names_is_called():
    class Trap:
        def __reduce__(self):
            return Path.touch, (Path("sprung"),)

    parts = parts_of(game := played())
    parts[7] = Trap()
    assert read(pickled(parts)).moves == game.history
    assert not Path("sprung").exists()


@pytest.mark.parametrize(
    "bomb",
    [
        b"N" * 20_000_000,
        b"Nr\xff\xff\xff\x7f.",
        b"\x8e" + (2**40).to_bytes(8, "little"),
        b"})" + b"\x85" * 150_000 + b"Ns.",
        b"})" + b"q\x00h\x00\x86" * 200 + b"Ns.",
    ],
    ids=["long", "far memo", "huge bytes", "deep key", "wide key"],
)
def test_a_hostile_save_is_refused_in_little_memory(bomb):
    data = pickle.dumps("PySolFC") + bomb
    tracemalloc.start()
    try:
        with pytest.raises(pz.ParseError):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()


def test_bookmarks_and_a_long_history_are_read():
    parts = parts_of(game := played())
    parts[MOVES - 1] = instance("GameSaveInfo", bookmarks={n: (bytes([n]) * 400_000, 3) for n in range(10)})
    parts[MOVES + 1] = list(range(250_000))  # The snapshots.
    assert read(pickled(parts)) == pz.Replay.of(game)


@pytest.mark.parametrize(
    ("bulk", "limit"),
    [(bytes(10_000_000), "10,000,000 bytes"), ([0] * 5000, "5,000 pickle opcodes")],
    ids=len,
)
def test_a_sound_save_past_a_limit_names_it(bulk, limit, monkeypatch):
    monkeypatch.setattr("pazienza._replay.pickles.MOST_SAVE_OPCODES", 5000)
    parts = parts_of(played())
    parts[MOVES + 1] = bulk
    with pytest.raises(pz.ParseError, match=f"too long: the limit is {limit}"):
        read(pickled(parts))


def test_verify_takes_saves():
    data = pickled(parts_of(game := played()))
    Path("game.pso").write_bytes(data)
    Path("cut.pso").write_bytes(data[:-9])
    found = run_json("verify -", stdin=data)
    assert (found["result"], found["status"], found["score"]) == ("valid", "playing", game.score)
    result = run("verify cut.pso game.pso")
    assert result.stdout.startswith("cut.pso: the saved game is damaged")
    assert result.stdout.endswith("\n1 valid (1 playing), 0 invalid, 1 unreadable\n")


@pytest.mark.parametrize("load", [pz.Replay.load, lambda path: list(pz.read_replays(path))])
def test_the_readers_of_json_name_the_reader_of_saves(load):
    read(pickled(parts_of(played())))
    with pytest.raises(pz.ParseError, match="from_pysol"):
        load("game.pso")


def fresh_save(seed):
    return pickled(parts_of(pz.Montana(redeal="any_time").deal(seed)))


@pytest.mark.parametrize("flags", ["", "--shorten --max-nodes 400000", "--timeout 600 --max-nodes none"])
def test_solve_prefers_a_win_that_needs_no_redeal(flags):
    found = run_json(f"solve --replay - --save win.json {flags}", stdin=fresh_save("pysol:40012"))
    assert ("redeal" in found["moves"], found["condition"]) == (False, None)
    win = pz.Replay.load("win.json").game(issued=pz.Montana(redeal="any_time").deal("pysol:40012"))
    assert (win.status, win.redeals_left) == ("won", 2)


@pytest.mark.parametrize("seed", ["pysol:40007", "pysol:40003"], ids=["none without", "none found"])
def test_a_win_that_needs_a_redeal_says_when_it_holds(seed):
    words = "solve --replay - --max-nodes 400000"
    found = run_json(words, stdin=fresh_save(seed))
    assert ("redeal" in found["moves"], "reloaded" in found["condition"]) == (True, True)
    assert found["condition"] in run(words, stdin=fresh_save(seed)).stdout


@pytest.mark.parametrize("seed", ["pysol:24", "pysol:ms40007"])
def test_redeals_that_pysolfc_restores_need_no_condition(seed):
    found = run_json("solve --replay -", stdin=fresh_save(seed))
    assert ("redeal" in found["moves"], found["condition"]) == (True, None)


def test_a_game_from_the_saved_table_gets_no_verdict_from_other_redeals():
    parts = parts_of(pz.Montana(redeal="any_time").deal("pysol:40007"))
    parts[SEED] = 24
    assert "nobody knows the coming redeals" in refusal("solve --replay -", stdin=pickled(parts))


def test_both_searches_share_one_budget():
    found = run_json("solve --replay - --max-nodes 100", stdin=fresh_save("pysol:40007"))
    assert (found["verdict"], found["nodes"], found["condition"]) == ("unknown", 100, None)


def test_every_command_that_reads_one_replay_takes_a_save():
    data = pickled(parts_of(game := played(pz.Montana)))
    Path("game.pso").write_bytes(data)
    assert run_json("hint --replay -", stdin=data)["move"] == str(pz.hint(game))
    assert len(run_json("review game.pso --effort 0.01")["steps"]) == 13
    assert len(run_json("analyse game.pso --max-nodes 100")["verdicts"]) == 14
    assert run("render --replay game.pso").stdout == game.svg()
    run("solve --replay game.pso --save win.json")
    win = pz.Replay.load("win.json")
    assert (win.moves[:13], win.game().status) == (game.history, "won")


@pytest.mark.parametrize("typed", ["", "1\n", "1\nsave game.pso\n"])
def test_play_never_writes_over_a_save(typed):
    data = pickled(parts_of(game := played(pz.Montana)))
    Path("game.pso").write_bytes(data)
    run("play --resume game.pso", stdin=typed)
    assert Path("game.pso").read_bytes() == data
    assert pz.Replay.load("pazienza-montana.json").moves[:13] == game.history


def test_a_hint_for_a_position_takes_a_game_number():
    game = played()
    found = run_json("hint trumps-row --position - --seed pysol:40000 --effort 0.1", stdin=game.position())
    assert found["move"] == str(pz.hint(game, 0.1))
