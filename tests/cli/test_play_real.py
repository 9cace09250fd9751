"""`play --real`: the table is entered, and so is each card that turns up."""

import json
from pathlib import Path

import pytest

import pazienza as pz
from command_line import refusal, run
from positions import after, cells, montana, played, roman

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
    assert (
        max(
            len(line)
            for line in result.stdout.splitlines()
            if " play --" not in line and " review " not in line
        )
        <= 80
    )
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
def test_a_mistake_is_asked_about_and_the_rest_is_kept(first, second, answers, question):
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


def test_a_mistyped_row_of_pyramid_is_typed_again_before_the_top_of_the_stock():
    *rows, last = pz.Pyramid().deal(1).position().splitlines()[:7]
    saved = typed("pyramid --real", *rows, last.replace("2S", "2X"), last, "ah")[1]
    assert saved.start.splitlines()[6:8] == [last, "stock: AH ?"]


@pytest.mark.parametrize("move", ["4c+9c", "4c + 9c", "4c 9c"])
@pytest.mark.parametrize("enter", [[], [""]])
def test_the_first_move_is_not_taken_for_a_row(move, enter):
    rows = pz.Pyramid().deal(1).position().splitlines()[:7]
    assert list(map(str, typed("pyramid --real", *rows, "ah", *enter, move)[1].moves)) == ["4C+9C"]


def test_a_row_that_comes_after_the_start_is_not_dropped_without_a_word():
    assert "The table is full" in typed("montana --real", *ROWS, "", "7h qs 10d", "")[0]


def pasted(game, text, *lines):
    return typed(f"{game} --real", *text.splitlines(), *lines)


FRESH = pz.Pyramid().deal(1).position()
DECK = [word for word in FRESH.split() if word[-1] in "CSHD"]
PASTES = {
    "redeals below": ("montana", "\n".join([*ROWS, "Redeals left: 0"])),
    "redeals above": ("montana", "\n".join(["Moves: 9   1 shuffle left", *ROWS])),
    "a spreadsheet": ("montana", "\n".join(row.replace(" ", ",").replace("--", "") for row in ROWS)),
    "json": ("montana", json.dumps({"rows": cells(MONTANA.position()), "redeals": 1})),
    "our board": ("trumps-row", str(played(pz.TrumpsRow().deal(1), 80))),
    "four lines": ("pyramid", "\n".join(" ".join(DECK[first : first + 13]) for first in range(0, 52, 13))),
    "a card a line": ("pyramid", "\n".join(DECK)),
    "a short last line": ("pyramid", FRESH.replace(" 5C ", "\n5C ").replace(" 7D ", "\n7D ")),
    "deck": ("pyramid", FRESH.replace("stock:", "Deck\n")),
    "empty lines": ("roman", pz.Roman().deal(1).position().replace("stock:", "\nDeck\n\n")),
    "under way": ("roman", played(pz.Roman().deal(1), 9).position()),
    "no suits": ("roman", pz.Roman().deal(1).position().translate(dict.fromkeys(b"CSHD"))),
}


@pytest.mark.parametrize(("game", "text"), PASTES.values(), ids=PASTES)
@pytest.mark.filterwarnings("ignore")
def test_a_paste_gives_the_same_table_as_a_file(game, text):
    assert pasted(game, text)[1].start == pz.rules(game).setup(text).position()


def test_a_paste_from_the_base_is_refused_also_with_one_card_in_each_line():
    from_the_base = json.dumps(cells(FRESH)[::-1], indent=1)
    shown, saved = pasted("pyramid", from_the_base, "undo", *FRESH.splitlines())
    assert ("from the peak down. Type undo" in shown, saved.start) == (True, FRESH)


def test_the_screen_says_what_was_assumed():
    text = "\n".join(["Flips left: 1", *ROWS])
    for shown, _ in pasted("montana", text, ""), at(text, "montana"):
        assert "Note: skipped 'Flips left: 1'; the redeals left are not given" in shown


@pytest.mark.parametrize(("answer", "left"), [("redeals: 0", 0), ("skip", 2)])
def test_a_remark_that_may_matter_is_asked_about(answer, left):
    shown, saved = typed("montana --real", "Reshuffled twice", *ROWS, answer)
    assert ("may be about the redeals" in shown, saved.game().redeals_left) == (True, left)


def test_a_row_that_is_too_long_does_not_shift_the_rest_of_a_paste():
    shown, saved = typed("montana --real", ROWS[0], f"{ROWS[1]} 7h", *ROWS[2:], ROWS[1])
    assert ("Row 2 has 13 cells, not 14" in shown, saved.start) == (True, MONTANA.position())


def swapped(text, one, other):
    return " ".join({one: other, other: one}.get(word, word) for word in text.split(" "))


def test_a_corrected_table_keeps_its_moves_its_entered_cards_and_its_file():
    rows = pz.Roman().deal(3).position().splitlines()[:6]
    mistyped = [rows[0], swapped(rows[1], "10H", "5H"), *rows[2:]]
    moves = "ah qc", "kd", "draw 2c", "draw 3c", "undo"
    _, saved = typed(
        "roman --real --draw any_time", *mistyped, *moves, "correct", f"2: {rows[1]}", "", "redo"
    )
    assert (saved.start.splitlines()[:6], len(saved.moves)) == (rows, 4)
    assert (list(map(str, saved.shown.values())), len(list(Path().iterdir()))) == (["2C", "3C"], 1)


def test_moves_that_do_not_fit_a_corrected_table_stay_in_another_file():
    rows = pz.Roman().deal(3).position().splitlines()[:6]
    correction = "correct", f"6: {rows[5].replace('KD', '2C')}", ""
    shown, saved = typed("roman --real", *rows, "ah qc", "kd", "10d", *correction)
    assert ("Move 2, KD, does not fit" in shown, list(map(str, saved.moves))) == (True, ["AH+QC"])
    assert len(pz.Replay.load("pazienza-roman.json").moves) == 3


def test_the_table_after_a_redeal_is_corrected_under_later_moves():
    lines = "redeal", "ks 10c qc jc", "kc qs", "", "10c", "correct", "1: ks 10c jc qc", ""
    game = at(BEFORE, "montana --redeal any_time", *lines)[1].game()
    assert game.position() == after(game.rules.setup(AFTER), "10C").position()


def test_a_dealt_game_has_no_table_to_correct():
    assert "only the table of a real game" in typed("montana --seed 1", "correct")[0]
