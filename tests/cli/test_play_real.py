"""`play --real`: the table is entered, and so is each card that turns up."""

from pathlib import Path

import pytest

import pazienza as pz
from command_line import refusal, run
from positions import montana, roman

MONTANA = pz.Montana().deal(1)
ROWS = MONTANA.position().splitlines()[:4]
BEFORE = montana("2C..9C KC -- QC..10C", "2S..JS KS -- QS", redeals=1)
AFTER = montana("2C..9C -- KS 10C..QC", "2S..JS -- KC QS", redeals=0)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def typed(words, *lines):
    """What was shown, and the saved game."""
    result = run(f"play {words}", stdin="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0, result.output
    assert max(map(len, result.stdout.splitlines()[:-1])) <= 80
    return " ".join(result.stdout.split()), pz.Replay.load(result.stdout.split()[-1])


def at(text, game, *lines):
    Path("table.txt").write_text(text)
    return typed(f"{game} --position table.txt", *lines)


@pytest.mark.parametrize(
    "lines",
    [
        ROWS,
        [" ".join(ROWS)],
        [row.lower().replace("--", "ah").replace(" ", ",") for row in ROWS],
        ["Kitchen table, on Sunday", "", *str(MONTANA).splitlines(), "redeals: 2"],
        [*ROWS[:3], ROWS[3].rpartition(" ")[0]],
        [*ROWS[:3], " ".join(ROWS[3].split()[:5]), " ".join(ROWS[3].split()[5:])],
        [ROWS[0], ROWS[2], "undo", *ROWS[1:]],
    ],
    ids=["rows", "one line", "aces", "our board", "the last card", "a wrapped row", "undo"],
)
def test_a_table_is_typed_or_pasted(lines):
    assert typed("montana --real", *lines)[1].start == MONTANA.position()


def test_the_board_of_trumps_row_can_be_pasted():
    game = pz.TrumpsRow().deal(1)
    assert typed("trumps-row --real", *str(game).splitlines()[:-1])[1].start == game.position()


FIRST, SECOND = (next(card for card in row.split() if card != "--") for row in ROWS[:2])


@pytest.mark.parametrize(
    ("first", "second", "answers", "question"),
    [
        (FIRST, "7x", [SECOND], "'7x' is not a card"),
        (FIRST, FIRST, [SECOND], f"{FIRST} is also in row 1"),
        (SECOND, SECOND, [SECOND, FIRST], "What is in row 1"),
        (FIRST, "", [ROWS[1]], f"Row 2 has 12 cells, not 13. Missing: {SECOND}"),
    ],
    ids=["no card", "twice", "twice, and the first is wrong", "left out"],
)
def test_a_slip_is_asked_about_and_the_rest_is_kept(first, second, answers, question):
    rows = ROWS[0].replace(FIRST, first), ROWS[1].replace(SECOND, second), *ROWS[2:]
    shown, saved = typed("montana --real", *rows, *answers)
    assert (question in shown, saved.start) == (True, MONTANA.position())


def test_a_game_under_way_has_its_piles_and_redeals():
    assert typed("montana --real", *ROWS, "redeals: 0")[1].game().redeals_left == 0
    rows = pz.Roman().deal(1).position().splitlines()[:6]
    card = pz.Roman().deal(1).unseen[0]
    game = typed("roman --real", *rows, f"waste: {card}")[1].game()
    assert (game.waste, game.stock_size) == ((card,), 30)


@pytest.mark.parametrize(
    "rows",
    [["ks 10c jc qc", "kc qs"], ["-- ks 10c jc qc", "kc"], AFTER.splitlines()],
    ids=["without the sequences", "with a gap, and without the last card", "all of it"],
)
def test_a_redeal_asks_for_the_new_table(rows):
    assert at(BEFORE, "montana --redeal any_time", "redeal", *rows, "")[1].game().position() == AFTER


def test_undo_corrects_a_redeal_and_redo_keeps_it():
    lines = "redeal", "10c ks jc qc", "kc qs", "", "undo", "redeal", "1: ks 10c jc qc", "", "undo", "redo"
    assert at(BEFORE, "montana --redeal any_time", *lines)[1].game().position() == AFTER


PYRAMID = (
    roman("AC", stock="?")
    + "\nremoved: "
    + " ".join(f"{rank}{suit}" for rank in "34567JQK" for suit in "CSHD")
)


def test_a_draw_asks_for_its_card_and_never_invents_one():
    lines = "draw", "7x", "kh", "2h", "draw 2d", "undo", "draw ad", "1", "undo", "1"
    shown, saved = at(PYRAMID, "roman --deck 40", *lines)
    assert ("Which card turned up?" in shown, "KH is not in the stock" in shown) == (True, True)
    assert list(map(str, saved.game().waste)) == list(map(str, saved.shown.values())) == ["2H", "AD"]


def test_the_last_card_of_the_stock_is_known():
    text = PYRAMID + " 2C 2S 2H 2D AS"
    assert list(map(str, at(text, "roman --deck 40", "draw ad", "draw")[1].game().waste)) == ["AD", "AH"]


def test_a_real_game_stays_one_when_it_is_resumed_and_a_correction_is_saved():
    at(PYRAMID, "roman --deck 40")
    assert "Which card" in typed("--resume pazienza-roman.json", "draw", "2h")[0]
    assert str(typed("--resume pazienza-roman.json", "undo", "draw 2d")[1].shown[0]) == "2D"


def test_a_seed_or_a_listed_stock_is_played_as_before():
    assert at(PYRAMID, "roman --deck 40 --seed 1", "draw")[1].game().waste
    assert at(roman("AC", stock="2S 3H 4C"), "roman", "draw")[1].game().waste


def test_new_asks_for_another_table():
    other = pz.Montana().deal(2).position()
    assert typed("montana --real", *ROWS, "1", "new", *other.splitlines(), "")[1].start == other
    assert len(pz.Replay.load("pazienza-montana.json").moves) == 1


def test_a_real_table_takes_no_seed_and_half_a_table_saves_nothing():
    assert "without --seed" in refusal("play roman --real --seed 1")
    assert "nothing is saved" in run("play montana --real", stdin=f"{ROWS[0]}\nquit\n").stderr
    assert list(Path().iterdir()) == []


def test_pyramid_asks_for_the_top_of_its_stock_and_for_the_card_under_a_removed_one():
    rows = pz.Pyramid().deal(1).position().splitlines()[:7]
    game = typed("pyramid --real", *rows, "", "qc", "as qc", "5d", "draw 7h")[1].game()
    assert [*map(str, (*game.history, *game.waste, *game.stock))] == ["AS+QC", "draw", "5D", "7H"]
