"""No command replaces a saved game or a study with another kind of file."""

import json

import pytest
from pysol_saves import parts_of, pickled

import pazienza as pz
from command_line import refusal, run
from paths import SAMPLES

REPLAY = pz.Replay.of(pz.Roman().deal(6)).dumps()
BY_HAND = json.dumps({"meta": "x" * 100_000} | json.loads(REPLAY) | {"format": "Pazienza Replay"}, indent=2)
STUDY = (SAMPLES / "study-1-survey.csv").read_text()
RECORDS = {
    "replay": (REPLAY.encode(), "a saved game"),
    "replay by hand": (BY_HAND.encode("utf-16"), "a saved game"),
    "damaged replay": (REPLAY[:-9].encode(), "a saved game"),
    "replays": (f"{REPLAY}\n{REPLAY}\n".encode(), "many saved games"),
    "pso": (pickled(parts_of(pz.Montana().deal("pysol:1"))), "PySolFC"),
    "study": (STUDY.encode(), "a study"),
    "study from a spreadsheet": (STUDY.replace(",", '";"').encode("utf-16"), "a study"),
}
PAGE, PICTURE, WIN = "review - --effort 0.01 --out", "render --replay - --out", "solve --replay - --save"
each_record = pytest.mark.parametrize(("content", "kind"), RECORDS.values(), ids=RECORDS)


@each_record
@pytest.mark.parametrize("words", [PAGE, PICTURE, WIN])
def test_a_record_is_kept_whatever_its_name(words, content, kind, tmp_path):
    (out := tmp_path / "out.html").write_bytes(content)
    if (words, kind) == (WIN, "a saved game"):
        run(words, out, stdin=REPLAY)
        assert pz.Replay.load(out).status == "won"
    else:
        # With nothing to read, only a refusal that comes before the work can name the record.
        assert kind in refusal(words, out, stdin="")
        assert out.read_bytes() == content


@each_record
def test_a_study_is_written_over_no_other_record(content, kind, tmp_path):
    (out := tmp_path / "out.csv").write_bytes(content)
    refusal("simulate roman --out", out)
    assert out.read_bytes() == content


@pytest.mark.parametrize("words", [PAGE, PICTURE, WIN])
def test_a_page_is_replaced_though_it_quotes_a_replay(words, tmp_path):
    old = pz.Replay.of(pz.Roman().deal(1), json.loads(REPLAY)).html()
    (out := tmp_path / "out.html").write_text(old)
    assert run(words, out, stdin=REPLAY).exit_code == 0
    assert out.read_text() != old
