"""Decoding files, and replacing them safely."""

import gzip
import io
import os
import stat

import pytest

import pazienza as pz
from command_line import posix_only, refusal, run, run_json
from pazienza._base import files
from pazienza._core import decode

TABLE = pz.Montana().deal(1).position()


def streamed(data):
    return "".join(files.read_lines(io.BytesIO(data)))


each_reader = pytest.mark.parametrize("read", [decode, streamed])


@each_reader
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "utf-8"), ("", "cp1252")],
)
def test_every_usual_encoding_gives_the_same_text(read, mark, encoding):
    assert read(f"{mark}Sküs €\n8S".encode(encoding)) == "Sküs €\n8S"


SCREENS = {
    "suit symbols": TABLE.translate(str.maketrans("CSHD", "♣♠♥♦")),
    "colours": TABLE.replace(" ", "\x1b[0m \x1b[31m"),
    "ctrl-z": "KS\n2C 3C\n\x1a",
    "boxes": "─" * 50 + "\n" + TABLE.replace(" ", "│"),
    "a title like a file's signature": "BMW & MZ club\n" + TABLE,
}


@each_reader
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", SCREENS.values(), ids=SCREENS)
def test_what_a_terminal_shows_is_text_in_every_encoding(read, text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_character_may_lie_across_the_end_of_a_streams_first_block(encoding):
    size = io.DEFAULT_BUFFER_SIZE // (2 if encoding == "utf-16" else 1)
    for length in range(size - 4, size + 1):
        text = "x" * length + "\U0001f0a1\n"
        assert streamed(text.encode(encoding)) == text


@pytest.mark.parametrize("bad", [b"\0" * 4096, bytes(range(14, 200))], ids=["nuls", "noise"])
@pytest.mark.parametrize("place", [0, 1])
def test_a_line_that_is_not_text_spoils_no_other(bad, place):
    lines = [pz.Replay.of(pz.Roman().deal(1), "é").dumps().encode()] * 2
    lines.insert(place, bad)
    assert "2 valid (2 playing), 0 invalid, 1 unreadable" in run("verify -", stdin=b"\n".join(lines)).stdout


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_a_replay_in_an_encoding_that_is_not_read_is_refused_with_the_remedy(encoding):
    data = pz.Replay.of(pz.Roman().deal(1)).dumps().encode(encoding)
    assert "saved as UTF-8" in refusal("analyse -", stdin=data)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_position_in_an_encoding_that_is_not_read_is_refused_with_the_remedy(encoding):
    data = TABLE.replace("H", "♥").encode(encoding)
    assert "saved as UTF-8" in refusal("deal montana --position -", stdin=data)


def test_an_error_of_the_stream_comes_through_as_it_is():
    class Failing(io.BufferedReader):
        def read1(self, _size):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        next(files.read_lines(Failing(io.BytesIO(b"text"))))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_line_end_ends_a_line(end):
    assert streamed(f"a{end}b".encode()) == "a\nb"


@each_reader
@pytest.mark.parametrize("mark", ["□", "€", "✓✓✓", "é"])
def test_utf_8_is_never_taken_for_windows_1252(read, mark):
    text = pz.Montana().deal(1).position().replace("--", mark)
    assert read(text.encode()) == text


def test_the_first_windows_character_may_come_late_in_a_stream():
    text = "plain\n" * 100_000 + "Zoë"
    assert streamed(text.encode("cp1252")) == text


@pytest.mark.parametrize("words", ["deal montana --position -", "analyse -"])
@pytest.mark.parametrize("data", [gzip.compress(TABLE.encode(), mtime=0), b"PK\x03\x04"], ids=["gz", "zip"])
def test_a_file_that_is_not_text_is_refused_as_such(words, data):
    assert "not text: unpack it" in refusal(words, stdin=data)


def test_a_nul_in_a_position_is_ignored():
    assert run_json("deal montana --position -", stdin=TABLE.replace("\n", "\0\n", 1))["position"] == TABLE


@posix_only
@pytest.mark.parametrize(("words", "cause"), [("deal roman --position", "100,000"), ("analyse", "too long")])
def test_an_endless_file_is_refused(words, cause):
    assert cause in refusal(words, "/dev/zero")


def save(path, text="new", failure=None):
    with files.atomic_writer(path) as file:
        file.write(text)
        file.flush()
        if failure:
            raise failure


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    return path


def test_the_old_file_stands_until_the_new_one_is_whole(old):
    with files.atomic_writer(old) as file:
        file.write("né\n")
        file.flush()
        assert old.read_text() == "old"
    assert old.read_bytes() == b"n\xc3\xa9\n"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_a_failed_save_leaves_the_old_file_and_nothing_else(old, failure):
    with pytest.raises(failure):
        save(old, failure=failure)
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


def test_an_error_names_the_users_path(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        save(tmp_path / "nowhere" / "file")
    assert caught.value.filename == str(tmp_path / "nowhere" / "file")


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # A mode alone would not stop root.
    with pytest.raises(PermissionError):
        save(old)
    assert old.read_text() == "old"


@posix_only
def test_a_save_keeps_the_mode_and_a_new_file_gets_the_usual_one(old):
    save(old.with_name("new"))
    assert old.with_name("new").stat().st_mode == old.stat().st_mode
    old.chmod(0o640)
    save(old)
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


@posix_only
@pytest.mark.parametrize("target", ["file", "not-there-yet"])
def test_a_save_goes_through_a_symlink(old, target):
    link = old.with_name("link")
    link.symlink_to(target)
    save(link)
    assert link.is_symlink()
    assert old.with_name(target).read_text() == "new"


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(tmp_path / "pipe")
        assert reader.read() == b"new"


@posix_only
def test_a_file_named_by_its_descriptor_keeps_its_lines(old):
    with old.open("a") as log:
        save(f"/dev/fd/{log.fileno()}")
    assert old.read_text() == "oldnew"
