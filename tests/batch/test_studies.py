"""`--out`: a file that is written as the run goes, and that the same command goes on with."""

import csv
import io
import re
import subprocess

import filelock
import pytest

import pazienza as pz
from command_line import PAZIENZA, posix_only, refusal, run, run_json, wait_until
from paths import SAMPLES
from pazienza._batch.jobs import PlayerJob

SIMULATE = "simulate roman --deck 40 --seeds 95..115"
SURVEY = "survey roman --deck 40 --seeds 95..115"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "study.csv"


def written(words, out):
    run_json(words, "--out", out)
    return out.read_bytes()


def assert_refused(words, out, content, cause):
    out.write_bytes(content)
    message = refusal(words, "--out", out)
    assert message.startswith(f"Error: {out}: ")
    assert cause in message
    assert out.read_bytes() == content


@pytest.mark.parametrize("call", [pz.simulate, pz.survey])
@pytest.mark.parametrize("seeds", [range(40_000), range(2**64 - 9, 2**64)], ids=str)
def test_the_file_is_plain_csv_of_the_calls_columns(call, seeds, out):
    words = f"{call.__name__} roman --seeds {seeds.start}..{seeds.stop}"
    assert run_json(words, "--out", out) == run_json(words) == run_json(words, "--out", out)
    with out.open(newline="") as file:
        rows = list(csv.DictReader(file, strict=True))
    for name, column in call(pz.Roman(), seeds).columns().items():
        assert [(str if name == "verdict" else int)(row[name]) for row in rows] == column.tolist()


def test_a_file_cut_at_any_byte_is_completed(out):
    words = "simulate roman --deck 40 --seeds 97..103 --threads 1 --out"
    totals = run(words, out).stdout
    whole = out.read_bytes()
    for length in range(len(whole) + 1):
        out.write_bytes(whole[:length])
        result = run(words, out)
        assert (result.exit_code, result.stdout, result.stderr) == (0, totals, "")
        assert out.read_bytes() == whole


def test_rows_are_written_while_their_chunk_still_runs(tmp_path, out, monkeypatch):
    words = "simulate roman --seeds 0..8"
    whole = written(words, tmp_path / "whole.csv")
    fill, rows_so_far = PlayerJob.fill, []

    def fill_and_report(job, seeds, columns, threads, progress):
        fill(job, seeds, columns, threads, None)
        for done in 0, 3, 3, 7:
            progress(done)
            rows_so_far.append(out.read_bytes().count(b"\n") - 1)

    monkeypatch.setattr(PlayerJob, "fill", fill_and_report)
    assert written(words, out) == whole
    assert rows_so_far == [0, 3, 3, 7]


def test_deals_that_finish_out_of_order_and_compete_for_memory_are_written_in_order(out):
    written("survey montana --redeals 0 --seeds 0..40 --max-nodes 200000 --max-memory 4M --threads 4", out)
    with out.open(newline="") as file:
        rows = [(row["verdict"], int(row["nodes"])) for row in csv.DictReader(file)]
    solutions = (pz.solve(pz.Montana(redeals=0).deal(seed), 200_000, max_memory=2**22) for seed in range(40))
    assert rows == [(solution.verdict, solution.nodes) for solution in solutions]


@posix_only
def test_three_kills_change_nothing(tmp_path, out):
    out.touch()
    endless = [*PAZIENZA, "survey", "roman", "--seeds", f"0..{2**64}", "--out", out]
    for _ in range(3):
        enough = out.stat().st_size + 10_000
        with subprocess.Popen(endless) as process:
            try:
                wait_until(lambda enough=enough: out.stat().st_size > enough)
            finally:
                process.kill()
    end = out.read_bytes().count(b"\n") + 100
    words = f"survey roman --seeds 0..{end}"
    assert run_json(words, "--out", out) == run_json(words)
    assert out.read_bytes() == written(words, tmp_path / "whole.csv")


def test_a_later_end_and_other_threads_go_on(tmp_path, out):
    written("survey roman --deck 40 --seeds 95..101 --threads 1", out)
    assert written(SURVEY, out) == written(SURVEY, tmp_path / "whole.csv")


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (SIMULATE, SURVEY, "command=simulate, not survey"),
        (SIMULATE, "simulate montana --seeds 95..115", "game=roman, not montana"),
        (SIMULATE, f"{SIMULATE} --deck 52", "deck=40, not 52"),
        (SIMULATE, f"{SIMULATE} --player greedy", "player=random, not greedy"),
        (SIMULATE, f"{SIMULATE} --effort 1.5", "effort=1.0, not 1.5"),
        (SIMULATE, f"{SIMULATE} --seeds 9..115", "first_seed=95, not 9"),
        (SIMULATE, f"{SIMULATE} --seeds 95..110", "seeds 95..115"),
        (f"{SURVEY} --max-nodes 500", f"{SURVEY} --max-nodes none", "max_nodes=500, not none"),
        (f"{SURVEY} --max-memory 1M", f"{SURVEY} --max-memory 2M", "max_memory=1048576, not 2097152"),
    ],
)
def test_another_study_is_refused_and_even_its_torn_line_is_kept(first, second, cause, out):
    assert_refused(second, out, written(first, out)[:-3], cause)


CHANGES = {
    "foreign": (lambda data: b"name,age\nA,3\n", "not the header"),
    "foreign without a line end": (lambda data: b"notes", "not the header"),
    "binary": (lambda data: bytes(range(256)) * 99, "line 1 is not the header"),
    "title": (lambda data: b"My study\n" + data, "not the header"),
    "newer format": (lambda data: data.replace(b"study=1", b"study=2"), "version 2"),
    "newer option": (lambda data: data.replace(b" deck", b" jokers=2 deck"), "'jokers'"),
    "no option, so its default": (lambda data: data.replace(b" deck=40", b""), "deck=52, not 40"),
    "no first seed": (lambda data: data.replace(b" first_seed=95", b""), "and the settings"),
    "a cell after the settings": (lambda data: data.replace(b"=95", b"=95,mine"), "and the settings"),
    "column renamed": (lambda data: data.replace(b"verdict", b"result"), "seed,verdict,nodes,version"),
    "row missing": (lambda data: b"".join(x for x in data.splitlines(True) if x[:3] != b"97,"), "line 4"),
    "row twice": (lambda data: data + data.splitlines(True)[-1], "line 22"),
    "cell changed": (lambda data: data.replace(b"\n96,", b"\n96,x"), "line 3"),
    "a column of notes": (lambda data: data.replace(b"\n97,", b"mine\n97,").replace(b",", b";"), "line 3"),
    "a rounded seed": (lambda data: data.replace(b"\n100,", b"\n1E+02,"), "line 7"),
    "note at the end": (lambda data: data + b"checked on Monday", "line 22"),
}


@pytest.mark.parametrize(("change", "cause"), CHANGES.values(), ids=CHANGES)
def test_a_foreign_or_edited_file_is_refused_and_left_whole(change, cause, out):
    assert_refused(f"{SURVEY} --seeds 95..200", out, change(written(SURVEY, out)), cause)


def as_saved(delimiter=",", margin=(), **dialect):
    def save(data):
        text = io.StringIO()
        rows = ([*margin, *row] for row in csv.reader(data.decode().splitlines()))
        csv.writer(text, delimiter=delimiter, lineterminator="\n", **dialect).writerows(rows)
        return text.getvalue().encode()

    return save


SAVED_AGAIN = {
    "semicolons": as_saved(";"),
    "tabs in UTF-16": lambda data: as_saved("\t")(data).decode().encode("utf-16"),
    "quotes": as_saved(quoting=csv.QUOTE_ALL),
    "a margin": as_saved(margin=[""]),
    "Excel's first line": lambda data: b"sep=;\n" + as_saved(";")(data),
    "spaces": lambda data: data.replace(b",", b" , "),
    "no empty column": lambda data: data.replace(b",\n", b"\n"),
    "old Mac line ends": lambda data: data.replace(b"\n", b"\r"),
    "mixed line ends": lambda data: data.replace(b"\n97,", b"\r\n97,"),
    "blank lines": lambda data: b"\n" + data.replace(b"\n96,", b"\n\n96,"),
    "blank last lines": lambda data: data + b"\n,,,,\n \n",
    "no last line end": lambda data: as_saved(";", quoting=csv.QUOTE_ALL)(data).rstrip(),
}


@pytest.mark.parametrize("save", SAVED_AGAIN.values(), ids=SAVED_AGAIN)
def test_a_file_that_a_spreadsheet_saved_goes_on_with_its_own_rows(save, tmp_path, out):
    def marked(data):
        return data.replace(b"\n96,unwinnable", b"\n96,unknown")

    out.write_bytes(save(marked(written(f"{SURVEY} --seeds 95..105", out))))
    assert written(SURVEY, out) == marked(written(SURVEY, tmp_path / "whole.csv"))
    assert b"unknown" in out.read_bytes()
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (SURVEY, "draw"),
        (SURVEY, "max_nodes|max_memory"),
        ("simulate montana --redeals 1 --seeds 95..115", "redeal|fixed_suits|player|effort"),
    ],
)
def test_an_option_that_the_header_lacks_is_its_default(words, options, tmp_path, out):
    older, removed = re.subn(rf" ({options})=\S+".encode(), b"", written(f"{words} --seeds 95..105", out))
    assert removed == options.count("|") + 1
    out.write_bytes(older)
    assert written(words, out) == written(words, tmp_path / "whole.csv")


def test_a_file_saved_again_on_windows_goes_on_in_that_form(tmp_path, out):
    def on_windows(data):
        return b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")

    whole = on_windows(written(SURVEY, tmp_path / "whole.csv"))
    out.write_bytes(whole[: whole.index(b"\n100,")])
    assert written(SURVEY, out) == whole


@pytest.mark.parametrize(
    ("sample", "words", "key", "hit"),
    [
        ("study-1-simulate.csv", "simulate roman", "wins", b",1,21,"),
        (
            "study-1-survey.csv",
            "survey roman --max-nodes 1000000 --max-memory 1G",
            "winnable",
            b",winnable",
        ),
    ],
)
def test_files_of_format_1_go_on_under_any_version(sample, words, key, hit, out):
    stored = (SAMPLES / sample).read_bytes()
    out.write_bytes(stored)
    assert run_json(words, "--seeds", "0..12", "--out", out)[key] == stored.count(hit) > 0
    result = run(words, "--seeds", "0..13", "--out", out)
    assert f"has rows from pazienza 0.1.0, and this is {pz.__version__}" in result.stderr
    assert out.read_bytes().removeprefix(stored).rstrip().endswith(f",{pz.__version__},".encode())


def test_a_file_that_another_run_is_writing_is_refused(out):
    with out.open("wb") as file:
        assert filelock.lock_descriptor(file.fileno())
        assert "another run" in refusal(SURVEY, "--out", out)
    assert out.read_bytes() == b""


def test_places_and_seeds_that_cannot_hold_a_study(tmp_path, out):
    assert "ordinary file" in refusal(SURVEY, "--out", tmp_path)
    assert "No such file" in refusal(SURVEY, "--out", tmp_path / "missing" / "study.csv")
    assert "standard output" in refusal(SURVEY, "--out", "-")
    assert "integer seeds" in refusal("survey montana --seed pysol:1 --out", out)
    assert "threads" in refusal(SURVEY, "--threads", 0, "--out", out)
    assert not list(tmp_path.iterdir())
