"""Replays as people type them, and streams of many."""

import io
import json
import tracemalloc

import pytest

import pazienza as pz
from pazienza._base import files
from pazienza._replay import split
from pazienza._replay.replay import scan_replays

RECORD = {"format": "pazienza-replay", "version": 1, "game": "roman", "seed": "7", "moves": ["KD", "KH"]}
REPLAY = pz.Replay(rules=pz.Roman(), seed=7, moves=["KD", "KH"])
LINE = json.dumps(RECORD)
PRETTY = json.dumps(RECORD, indent=2)


def changed(**changes):
    return json.dumps(RECORD | changes)


def with_text(key, text):
    return changed(**{key: "HERE"}).replace('"HERE"', text)


def scanned(text):
    """Each record's line, negative if it is at fault."""
    return [
        line if isinstance(found, pz.Replay) else -line for line, found in scan_replays(io.StringIO(text))
    ]


SAME = {
    "a number for the seed": changed(seed=7),
    "loose words": changed(game=" Roman", moves=["k♦", " kh."], rules={"draw": "When stuck"}),
    "null for what is left out": changed(rules=None, start=None, status=None, meta=None),
    "another order": json.dumps(dict(reversed(RECORD.items()))),
    "windows": "\ufeff" + PRETTY.replace("\n", "\r\n"),
    "old mac": "# Sunday\r" + PRETTY.replace("\n", "\r"),
    "a fence and a comment": f"```json\n// Sunday\n{PRETTY}\n```\n",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_replay_may_be_typed_by_hand(text):
    assert pz.Replay.loads(text) == REPLAY


def test_options_that_are_left_out_have_their_defaults():
    text = changed(game="Trumps Row", rules={"redeals": 1}, moves=[])
    assert pz.Replay.loads(text).rules == pz.TrumpsRow(redeals=1)


REFUSED = {
    "nothing": (" \n", "no replay"),
    "two replays": (LINE + "\n" + LINE, "read_replays"),
    "a title": ("Sunday\n" + LINE, "line 1: expected a replay.*'Sunday'"),
    "text after it": (LINE + " x", "expected a replay.*'x'"),
    "other json": ('{"a": 1}', "missing required field `format`"),
    "another format": (changed(format="chess"), "'chess'"),
    "a newer version with new keys": (changed(version=4, clock=1), "version 4.*upgrade"),
    "version 0": (changed(version=0), "no such version"),
    "true for the version": (changed(version=True), "got `bool`.*version"),
    "a quoted version": (changed(version="1"), "got `str`.*version"),
    "an unknown key": (changed(score=3), "unknown key 'score'"),
    "a key in capitals": (LINE.replace("seed", "Seed"), "unknown key 'Seed'"),
    "a key twice": (LINE.replace('"seed"', '"seed": "8", "seed"'), "'seed' stands twice"),
    "a key twice in meta": (with_text("meta", '{"a": 1, "a": 2}'), "'a' stands twice"),
    "an unknown game": (changed(game="klondike"), "'klondike'"),
    "an unknown option": (changed(rules={"redeals": 1}), "no option 'redeals'"),
    "true for a number": (changed(game="montana", rules={"redeals": True}), "redeals is an integer"),
    "a list for a number": (changed(game="montana", rules={"redeals": [1]}), "integer, not list"),
    "a list for rules": (changed(rules=[]), "got `array`.*rules"),
    "null for the seed": (changed(seed=None), "got `null`.*seed"),
    "true for the seed": (changed(seed=True), "got `bool`.*seed"),
    "a float seed": (changed(seed=7.0), "got `float`.*seed"),
    "a negative seed": (changed(seed=-1), "out of range"),
    "a huge integer": (with_text("seed", "9" * 5000), "100 digits"),
    "nan": (with_text("meta", "NaN"), "NaN"),
    "a float too large": (with_text("meta", "1e999"), "inf"),
    "a string of moves": (changed(moves="KD KH"), "Expected `array`.*moves"),
    "an id for a move": (changed(moves=["KD", 3]), r"got `int`.*moves\[1\]"),
    "no move": (changed(moves=["KD", "9X"]), "move 2: .*'9X'"),
    "a number in the start": (changed(start=["8S", 2]), r"got `int`.*start\[1\]"),
    "an empty start": (changed(start=[]), "start: no position"),
    "an empty status": (changed(status=""), "status is 'playing', 'won' or 'lost'"),
    "a trailing comma": (PRETTY.replace('"KH"', '"KH",'), "remove the comma"),
    "a missing comma": ("\n" + PRETTY.replace("1,", "1"), "^line 2: .*expecting ','.* line 5"),
    "single quotes": (repr(RECORD), "double quotes"),
    "a comment inside": (PRETTY.replace("1,", "1, // new"), "comment"),
    "a cut": (LINE[:-4], "cut off"),
    "deep nesting": (with_text("meta", "[" * 100_000), "nested too deeply"),
    "too many lists": (with_text("meta", "[" + "[]," * 501_000 + "0]"), "too large"),
    "too many values": (with_text("moves", "[" + "0," * 2_100_000 + "0]"), "1,000,000 moves"),
    "too much text": (changed(meta="x" * 20_000_000), "20,000,000"),
    "a lone surrogate in a key": (changed(**{"\udc80": 1}), "unknown key"),
    "a long key": (changed(**{"k" * 9999: 1}), "unknown key"),
}


@pytest.mark.parametrize(("text", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_wrong_form_is_refused_briefly_with_its_cause(text, cause):
    with pytest.raises(pz.ParseError, match=cause) as caught:
        pz.Replay.loads(text)
    assert len(str(caught.value)) < 250


UNINDENTED = json.dumps(RECORD | {"meta": [{"a": "}"}, {"b": '\\"{'}]}, indent=0)
STREAMS = {
    "json lines": (f"{LINE}\n\n  \n{LINE}", [1, 4]),
    "pretty-printed": (f"{PRETTY}\n{PRETTY}{PRETTY}", [1, 11, 20]),
    "joined files with marks": (f"{LINE}\ufeff{LINE}\n\ufeff{LINE}", [1, 1, 2]),
    "a list": (json.dumps([RECORD, RECORD]), [1, 1]),
    "a pretty-printed list": (json.dumps([RECORD, RECORD], indent=1), [2, 12]),
    "a list that is cut off": (f"[\n{LINE},\n", [2, -1]),
    "unindented objects in meta": (UNINDENTED, [1]),
    "a replay in meta": (json.dumps(RECORD | {"meta": [RECORD]}, indent=1), [1]),
    "a brace on its own line": (changed(rules={}).replace("{}", "\n{\n}"), [1]),
    "other json between": (f"{LINE}\n[]\n3\nnull\n{{}}\n{LINE}", [1, -2, -3, -4, -5, 6]),
    "a lost closing brace": (f"{PRETTY[:-1]}{PRETTY}", [-1, 10]),
    "a cut after a comma": (f'{{\n  "moves": [\n    "KD",\n{PRETTY}', [-1, 4]),
    "a lost opening brace": (f"{PRETTY[2:]}\n{PRETTY}", [-1, 10]),
    "a title above a list": (f"Sunday\n{json.dumps([RECORD, RECORD], indent=1)}", [-1, 3, 13]),
    "a stray line in a list": (f"[\n  {LINE},\n  3,\n  {LINE}\n]", [2, -3, 4]),
    "a key twice in a list on one line": (f'[{{"a": 1, "a": 2}}, {LINE}]', [-1, 1]),
    "a line broken in two in a list": (
        json.dumps([RECORD, RECORD], indent=1).replace("rom", "r\nom", 1),
        [-2, -6, 13],
    ),
    "a cut in a list": (f'[\n {{"moves": [\n {LINE},\n {LINE},\n {LINE}\n]', [-2, 3, 4, 5]),
    "deep nesting": ('{"meta": ' + "[" * 99 + f"\n{LINE}", [-1, 2]),
}


@pytest.mark.parametrize(("text", "lines"), STREAMS.values(), ids=STREAMS)
def test_a_stream_gives_each_record_at_its_line(text, lines):
    assert scanned(text) == lines


def test_a_line_cut_off_anywhere_spoils_no_other():
    line = changed(rules={"deck": 52}, meta={"a": [{}, "\\"]})
    for cut in range(1, len(line)):
        assert scanned(f"{LINE}\n{line[:cut]}\n{LINE}\n{LINE}\n") == [1, -2, 3, 4], line[:cut]


def test_a_record_over_the_limit_is_passed_over_and_never_held(monkeypatch):
    for module in (split, files):
        monkeypatch.setattr(module, "LONGEST_TEXT", 200)
    many_lines = json.dumps(RECORD | {"moves": ["KD"] * 91}, indent=1)
    stream = io.BytesIO(f"{changed(meta='x' * 5_000_000)}\n{LINE}\n{many_lines}\n{LINE}".encode())
    tracemalloc.start()
    found = [(line, "too long" in str(record)) for line, record in scan_replays(files.read_lines(stream))]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == [(1, True), (2, False), (3, True), (102, False)]
    assert peak < 1_000_000


def test_a_record_is_given_before_the_next_line_is_asked_for():
    lines = iter([LINE + "\n", "unread"])
    assert (next(scan_replays(lines)), next(lines)) == ((1, REPLAY), "unread")


@pytest.mark.parametrize("opening", ['{"meta": [\n', '{"meta":\n', "{\n"])
def test_objects_that_never_close_are_not_parsed_over_and_over(monkeypatch, opening):
    parsed, raw_decode = [], split._SYNTAX.raw_decode
    monkeypatch.setattr(
        split._SYNTAX, "raw_decode", lambda text: parsed.append(len(text)) or raw_decode(text)
    )
    text = opening * 300 + "0,\n" * 50_000
    assert scanned(text)[:300] == list(range(-1, -301, -1))
    assert sum(parsed) < 10 * len(text)


def test_a_long_record_reads_wherever_its_tokens_fall():
    for padding in range(2**16 - 160, 2**16 - 90):
        meta = ["x" * padding, False, -1.5e-300, "\U0001f0a1"]
        assert pz.Replay.loads(changed(meta=meta)).meta == meta


@pytest.mark.parametrize("count", [0, 3])
def test_many_replays_are_written_and_read_again_even_in_place(tmp_path, count):
    path, replays = tmp_path / "all.jsonl", [pz.Replay.of(pz.Roman().deal(seed)) for seed in range(count)]
    pz.write_replays(path, iter(replays))
    pz.write_replays(path, pz.read_replays(path))
    assert list(pz.read_replays(path)) == replays


def test_reading_stops_at_a_bad_record_and_names_its_file_and_line(tmp_path):
    (tmp_path / "all.jsonl").write_text(f"{LINE}\n\n{changed(seed=1.5)}\n", encoding="utf-16")
    replays = pz.read_replays(tmp_path / "all.jsonl")
    assert next(replays) == REPLAY
    with pytest.raises(pz.ParseError, match=r"all\.jsonl: line 3: .*seed"):
        next(replays)


def test_a_failure_in_the_middle_of_writing_leaves_the_old_file(tmp_path):
    REPLAY.save(tmp_path / "all.jsonl")
    with pytest.raises(TypeError, match="Replay"):
        pz.write_replays(tmp_path / "all.jsonl", [REPLAY, REPLAY, LINE])
    assert pz.Replay.load(tmp_path / "all.jsonl") == REPLAY


def test_rules_that_were_read_before_do_not_excuse_an_equal_value_of_another_type():
    assert pz.Replay.loads(changed(game="montana", rules={"redeals": 1}, moves=[])).rules.redeals == 1
    for equal in True, 1.0:
        with pytest.raises(pz.ParseError, match="redeals is an integer"):
            pz.Replay.loads(changed(game="montana", rules={"redeals": equal}, moves=[]))
