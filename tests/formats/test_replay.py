"""A replay as a value: making, checking, saving and loading one."""

import itertools
import json

import numpy as np
import pytest

import pazienza as pz
from copies import copies
from paths import SAMPLES
from positions import montana, played

ROMAN, MONTANA = pz.Roman(), pz.Montana()
SAMPLE = SAMPLES / "replays-version-1.jsonl"


def replay(**changes):
    return pz.Replay(**{"rules": ROMAN, "seed": 7, "moves": []} | changes)


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize("set_up", [False, True])
def test_a_saved_game_comes_back_the_same(variant, set_up, tmp_path):
    game = variant.deal(2**64 - 1)
    game = played(played(game, 5).resample(3) if set_up else game, 150)
    pz.Replay.of(game, meta={"by": "é\u2028\ud800"}).save(tmp_path / "game.json")
    loaded = pz.Replay.load(tmp_path / "game.json")
    again = loaded.game(issued=game)
    assert (again.position(), again.history, again.seed) == (game.position(), game.history, game.seed)
    assert (loaded.status, loaded.start is not None) == (game.status, set_up)
    assert loaded.meta == {"by": "é\u2028\ud800"}


def test_files_of_version_1_still_open_and_are_still_written_the_same():
    replays = list(pz.read_replays(SAMPLE))
    games = [replay.game() for replay in replays]
    assert [(game.rules.name, game.seed, game.status, game.score) for game in games] == [
        ("roman", 74, "won", 21),
        ("trumps-row", "pysol:100000000000000000000", "lost", 9),
        ("montana", 18446744073709551615, "lost", 15),
        ("montana", 4, "playing", 8),
        ("roman", 6, "playing", 2),
    ]
    assert [replay.dumps() for replay in replays] == SAMPLE.read_text().splitlines()


def test_an_unknown_stock_is_recorded_as_it_was_dealt():
    text = "\n".join([*ROMAN.deal(1).position().splitlines()[:6], "stock: ?", "waste:"])
    game = ROMAN.setup(text, 5)
    assert pz.Replay.of(game) == replay(seed=5, start=text.lower(), status="playing")
    assert pz.Replay.of(game).start == game.position()


def test_moves_may_be_given_as_moves_ids_or_loose_texts():
    move = ROMAN.move("3H+7C")
    assert replay(moves=iter([move, move.id, np.int8(move.id), "7c 3h"])).moves == (move,) * 4


def test_nothing_changes_a_replay_not_even_through_its_meta():
    meta = {"times": [1]}
    record = replay(meta=meta)
    meta["times"].append(2)
    record.meta["times"].append(3)
    assert record.meta == {"times": [1]}
    for name in ("rules", "seed", "start", "moves", "status", "meta", "other"):
        with pytest.raises(AttributeError):
            setattr(record, name, None)


def test_a_replay_is_a_value():
    record = replay(moves=["draw"], status="won", meta={"a": 1, "b": (2,)})
    same = replay(seed="7", moves=["DRAW"], status=pz.Status.WON, meta={"b": [2], "a": 1})
    assert {record, same, *copies(record)} == {record}
    changes = [{}, {"seed": 8}, {"moves": [0]}, {"status": "won"}, {"meta": 0}, {"rules": pz.Roman(deck=40)}]
    assert len({replay(**change) for change in changes}) == len(changes)
    assert repr(record) == "<Replay of Roman(deck=52, draw='when_stuck'), seed 7: 1 move, won>"


@pytest.mark.parametrize("meta", [0, False, "", [], {}, 10**100 - 1, nested(64), "x" * 999_998], ids=type)
def test_whatever_meta_is_accepted_loads_again(meta):
    assert repr(pz.Replay.loads(replay(meta=meta).dumps()).meta) == repr(meta)


def circle():
    value = []
    value.append(value)
    return value


def doubled(times):
    return [doubled(times - 1)] * 2 if times else "x" * 1000


REFUSED = {
    "a class for rules": ({"rules": pz.Roman}, TypeError, "rules object"),
    "no seed": ({"seed": None}, TypeError, "seed"),
    "a pysol seed for roman": ({"seed": "pysol:1"}, pz.ParseError, "PySolFC"),
    "a pysol seed with a start": (
        {"rules": MONTANA, "seed": "pysol:1", "start": montana()},
        pz.ParseError,
        "integer seed",
    ),
    "a bad start": ({"start": "ZZ"}, pz.ParseError, "^start: line 1: 'ZZ'"),
    "one string of moves": ({"moves": "KD KH"}, TypeError, "one string"),
    "true for a move": ({"moves": [True]}, TypeError, "bool"),
    "a negative id": ({"moves": [0, -1]}, pz.ParseError, "move 2: .*0 to 110"),
    "another game's move": ({"moves": [MONTANA.move("KS")]}, pz.IllegalMoveError, "montana, not of roman"),
    "endless moves": ({"moves": itertools.repeat(0)}, pz.ParseError, "1,000,000"),
    "an unknown status": ({"status": "drawn"}, pz.ParseError, "'drawn'"),
    "an integer key": ({"meta": {1: 2}}, TypeError, "key"),
    "a set": ({"meta": [{1}]}, TypeError, "set"),
    "nan": ({"meta": [float("nan")]}, pz.ParseError, "nan"),
    "a huge integer": ({"meta": -(10**100)}, pz.ParseError, "100 digits"),
    "deep meta": ({"meta": nested(65)}, pz.ParseError, "64 levels"),
    "meta that holds itself": ({"meta": circle()}, pz.ParseError, "64 levels"),
    "meta that is large only when written": ({"meta": doubled(50)}, pz.ParseError, "too large"),
    "meta that is large only when escaped": ({"meta": "é" * 200_000}, pz.ParseError, "too large"),
}


@pytest.mark.parametrize(("changes", "kind", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_could_not_be_loaded_again_is_refused_at_once(changes, kind, cause):
    with pytest.raises(kind, match=cause):
        replay(**changes)


@pytest.mark.parametrize(
    "call",
    [
        lambda: pz.Replay.of(ROMAN),
        lambda: pz.Replay.loads({}),
        lambda: pz.Replay.load(0),
        lambda: replay().save(1),
        lambda: replay().game(issued=ROMAN),
    ],
)
def test_a_wrong_type_is_a_type_error(call):
    with pytest.raises(TypeError):
        call()


def test_an_illegal_move_is_named_with_its_number_and_reason():
    with pytest.raises(pz.ReplayError, match=r"^move 2: cannot play KD: \w"):
        replay(moves=["KD", "KD"]).game()


def test_a_false_status_does_not_hold():
    with pytest.raises(pz.ReplayError, match="status won, but its moves give playing"):
        replay(status="won").game()


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (lambda: pz.Montana(redeals=9).deal(1), "rules"),
        (lambda: MONTANA.deal(2), "seed"),
        (lambda: MONTANA.deal("pysol:1"), "seed"),
        (lambda: MONTANA.setup(montana(), 1), "start"),
        (lambda: MONTANA.deal(1).resample(1), "start"),
    ],
)
def test_a_replay_of_another_game_than_the_issued_one_does_not_hold(sent, cause):
    with pytest.raises(pz.ReplayError, match=cause):
        pz.Replay.of(sent()).game(issued=MONTANA.deal(1))


def test_the_limits_allow_a_million_moves_pretty_printed_beside_the_largest_meta():
    start = montana("-- 3C..KC --", "2C 2S..KS")
    moves = ["2C@1", "2C@2"] * 500_000
    record = json.loads(replay(rules=MONTANA, start=start, meta="," * 999_998).dumps()) | {"moves": moves}
    assert len(pz.Replay.loads(json.dumps(record, indent=4)).game().history) == 1_000_000
