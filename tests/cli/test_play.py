"""`pazienza play`: what can be typed, and what is shown."""

import datetime
import re
from pathlib import Path

import pytest

import pazienza as pz
from command_line import refusal, run
from positions import FRENCH, TRAP, legal, montana, random_walk, roman, trumps_row

pytestmark = pytest.mark.usefixtures("own_folder")


def screens(words, *typed, position=None):
    """The first screen, and the one after each typed line."""
    if position is not None:
        Path("position.txt").write_text(position)
        words += " --position position.txt"
    result = run(f"play {words}", stdin="".join(f"{line}\n" for line in typed))
    assert result.exit_code == 0, result.output
    return re.split(r"^> .*\n\n", result.stdout, flags=re.MULTILINE)


def saved():
    """The game in the file that was made last: "-2.json" comes after ".json"."""
    return pz.Replay.load(max(Path().glob("*.json"), key=lambda path: path.stem))


def saved_moves():
    return [str(move) for move in saved().moves]


def assert_fits(screen):
    lines = re.split(r"> \nSaved|\nThe finished game is saved", screen)[0].splitlines()
    assert len(lines) < 24  # The prompt needs one.
    assert max(map(len, lines)) < 80


def test_a_game_played_by_number_ends_and_every_screen_fits(default_rules):
    game = default_rules.deal(1)
    while not game.is_over:
        game.play(game.legal_moves()[0])
    shown = screens(f"{default_rules.name} --seed 1", *["1"] * len(game.history))
    assert saved() == pz.Replay.of(game)
    assert ("You won" if game.status == "won" else "the game is lost") in shown[-1]
    for screen in shown:
        assert_fits(screen)


def flags_of(rules):
    flags = {f"--{option.replace('_', '-')}": value for option, value in rules.options.items()}
    return " ".join(
        flag if value is True else f"{flag} {value}" for flag, value in flags.items() if value is not False
    )


def test_the_rules_and_the_help_fit(variant):
    _, rules, table, commands = screens(f"{variant.name} {flags_of(variant)} --seed 1", "rules", "", "help")
    assert "You win" in rules
    assert "Score" in table
    assert "save [FILE]" in commands
    is_free = "when_stuck" not in variant.options.values()
    assert ("at any time" in " ".join(rules.lower().split())) == is_free
    assert_fits(rules)
    assert_fits(commands)


def test_the_most_moves_and_the_longest_message_fit():
    rows = [f"-- 2{suit}..K{suit}" for suit in "CSHD"]
    position = trumps_row(*rows, trumps="-- T2..FOOL", redeals=99)
    shown = screens("trumps-row --redeals 99 --redeal any_time", "save " + "long/" * 500, position=position)
    assert "18) redeal" in shown[0]
    assert len(shown) == 2
    for screen in shown:
        assert_fits(screen)


def test_the_fullest_roman_table_fits():
    pyramid = ["KC", "KS KH", "KD QC QS", "QH QD JC JS", "JH JD 10C 10S 10H", "3C 3S 3H 3D 7C 7S"]
    others = [card for card in FRENCH if card not in " ".join([*pyramid, "7H", "7D"]).split()]
    position = roman(*pyramid, stock="7D", waste=" ".join([*others, "7H"]))
    shown = screens("roman --draw any_time", "save " + "long/" * 100, position=position)
    assert "13) draw" in shown[-1]
    assert_fits(shown[-1])


def test_stars_mark_the_free_cards_or_those_that_can_move():
    game = pz.Roman().deal(3)
    assert re.findall(r"(\w+)\*", screens("roman --seed 3")[0]) == [str(card) for card in game.free]
    starred = re.findall(r"(\w+)\*", screens("montana --seed 3")[0])
    assert set(starred) == {move.split("@")[0] for move in legal(pz.Montana().deal(3))}


@pytest.mark.parametrize("typed", ["3h 7c", "  7C+3H ", "7c", "1", "\ufeff3h,7c\r"])
def test_a_move_is_typed_loosely(typed):
    assert "Removed 3H and 7C." in screens("roman", typed, position=TRAP)[-1]
    assert saved_moves() == ["3H+7C"]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("3h", "Which one: 3H+7C or 3H+7D?"),
        ("9d", "9D has no move now"),
        ("ks", "covered"),
        ("0", "There is no move 0"),
        ("3", "There is no move 3"),
        ("[bold]x[/bold]", "'[bold]x[/bold]'"),
        ("undo", "take back"),
        ("why", "not lost"),
        ("back", "after why"),
    ],
)
def test_a_refused_line_says_why_and_changes_nothing(typed, answer):
    assert answer in screens("roman", typed, position=TRAP)[-1]
    assert saved_moves() == []


def test_a_two_needs_no_row_if_one_is_open():
    screens("montana", "2c", position=montana("-- 2C..KC"))
    assert saved_moves() == ["2C@1"]


def test_control_characters_and_bad_bytes_are_not_passed_on():
    result = run("play roman --seed 1", stdin=b"save no/\x1b[2J\x00\n\xff\x07\nsave \x1b[2J\n")
    assert result.exit_code == 0
    assert not set(result.stdout) & set("\x1b\x00\x07")


def test_undo_and_quit():
    shown = screens("roman", "3h 7c", "UNDO", "q", "3h 7c", position=TRAP)
    assert "Took back 3H+7C." in shown[2]
    assert saved_moves() == []


def test_a_hint_names_the_move_and_does_not_play_it():
    assert "Hint: 3H+7C (number 1). Chance of a win: 100%." in screens("roman", "hint", position=TRAP)[-1]
    assert saved_moves() == []


def test_after_a_loss_it_finds_the_losing_move_and_goes_back_there():
    shown = screens("roman", "3h 7d", "why", "back", "3h 7c", "ks", position=TRAP)
    assert "Type why" in shown[1]
    assert "Move 1, 3H+7D, took the chance of a win from 100% to 0%: 3H+7C was" in shown[2]
    assert "You won, in 2 moves!" in shown[-1]
    assert {pz.Replay.load(path).status for path in Path().glob("*.json")} == {"lost", "won"}


def test_a_hopeless_game_blames_no_move():
    assert "no way to a win" in screens("roman", "ks", "why", position=roman("3H", "KS --"))[-1]


def test_a_game_lost_by_following_hints_blames_no_move():
    # Of the six orders of the stock, only this one buries the Seven.
    buried = roman("3H", "4H --", stock="7C AS 6D")
    shown = screens("roman --seed 0", "draw", "draw", "draw", "4h 6d", "why", position=buried)
    assert (
        "No move was to blame. The chance of a win was about 83% at the start. The rest was luck."
        in " ".join(shown[-1].split())
    )


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        (["undo 2"], 3),
        (["u 99"], 0),
        (["undo 0", "undo x", "undo -1", "redo", "", "r"], 5),
        (["undo 3", "redo", "redo"], 4),
        (["restart"], 0),
        (["restart", "1", "redo"], 2),
        (["restart", "2", "undo", "1", "redo"], 1),
    ],
    ids=str,
)
def test_moves_are_taken_back_and_played_again(typed, left):
    game = pz.Montana().deal(1)
    for _ in range(left):
        game.play(game.legal_moves()[0])
    screens("montana --seed 1", *["1"] * 5, *typed)
    assert saved().moves == game.history


def test_an_empty_line_from_a_pipe_plays_nothing():
    screens("roman", "hint", "", position=roman("KS"))
    assert saved_moves() == []


def test_new_saves_the_game_and_deals_another_of_its_kind():
    screens("roman --deck 40 --seed 1 --level easy", "1", "new")
    old, new = map(pz.Replay.load, ["pazienza-roman.json", "pazienza-roman-2.json"])
    assert (len(old.moves), new.moves, new.rules) == (1, (), old.rules)
    assert old.seed != new.seed == next(pz.winnable_deals(new.rules, new.seed, level="easy")).seed


def test_a_listed_move_names_its_gap_and_the_help_this_games_moves():
    game = pz.Montana().deal("pysol:1")
    table, commands = screens("montana --seed pysol:1", "help")
    row, column = game.destination("6S")
    assert f"1) 6S to row {row + 1}, col {column + 1}" in table
    assert ("2h@3" in commands, "draw" in commands) == (True, False)
    assert "2h@3" not in screens("roman", "help")[1]


def test_winnable_skips_the_deals_that_cannot_be_won():
    hopeless = next(seed for seed in range(99) if pz.solve(pz.Roman().deal(seed)).verdict == "unwinnable")
    screens(f"roman --winnable --seed {hopeless}")
    assert saved().seed > hopeless
    assert pz.solve(saved().game()).verdict == "winnable"


def test_daily_deals_from_the_date():
    before = datetime.date.today()
    screens("montana --daily")
    assert saved().seed in {pz.seed_from_text(str(day)) for day in (before, datetime.date.today())}


def test_a_resumed_game_shows_the_same_table():
    *_, game = random_walk(pz.Montana().deal(2))
    pz.Replay.of(game).save("game.json")
    assert str(game) in screens("--resume game.json")[0]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "give a GAME"),
        ("roman --resume x.json", "without GAME"),
        ("--resume x.json --daily", "without GAME"),
        ("--resume x.json", "x.json"),
        ("roman --daily --seed 1", "without --seed"),
        ("roman --winnable --position x", "without --position"),
        ("montana --winnable --seed pysol:1", "integer seed"),
    ],
)
def test_flags_that_disagree_are_refused(words, cause):
    assert cause in refusal(f"play {words}")
    assert list(Path().iterdir()) == []


def test_colour_is_for_terminals_without_no_color(monkeypatch):
    style = re.compile(r"\x1b\[[0-9;]*m")
    assert "\x1b" not in screens("montana --seed 1")[0]
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    coloured = screens("montana --seed 1")[0]
    assert len({re.search(rf"(\d+)mK{suit}", coloured)[1] for suit in "CSHD"}) == 4
    monkeypatch.setenv("NO_COLOR", "1")
    assert not style.search(screens("montana --seed 1")[0])


def test_line_and_chances_show_the_advice_and_fit():
    _, line, _, chances = screens("roman", "line", "", "chances", position=TRAP)
    assert "A line of 2 moves. Chance of a win: 100%.\n" in line
    assert "  1. Remove 3H (row 2, place 1) and 7C (row 2, place 2).\n" in line
    assert re.search(r"1\) 3H\+7C +100%\n 2\) 3H\+7D +0%\n", chances)
    many_moves = montana(*(f"-- 3{suit}..K{suit} 2{suit}" for suit in "CSHD"))
    for screen in screens("trumps-row --seed 1", "line") + screens("montana", "chances", position=many_moves):
        assert_fits(screen)


@pytest.mark.parametrize("way_back", [["why", "back"], ["undo"], ["restart"], ["undo", "redo", "undo"]])
def test_a_finished_game_is_kept_when_its_moves_are_taken_back(way_back):
    last = screens("roman", "3H+7D", *way_back, "quit", position=TRAP)[-1]
    assert (saved_moves(), saved().status) == (["3H+7D"], "lost")
    assert last.endswith("review pazienza-roman.json\n")
    assert "--resume" not in last


def test_play_that_goes_on_from_a_finished_game_gets_a_file_of_its_own():
    last = screens("roman", "3H+7D", "undo", "3H+7C", "quit", position=TRAP)[-1]
    assert [pz.Replay.load(f"pazienza-roman{end}.json").status for end in ("", "-2")] == ["lost", "playing"]
    assert re.search(r"review pazienza-roman.json\n.*--resume pazienza-roman-2.json\n$", last)


def test_why_answers_as_soon_as_no_win_is_left():
    shown = screens("roman", "3h 7d", "hint", "why", position=roman("KS", "3H 7C", waste="7D", stock="AS"))
    assert "Chance of a win: 0%. Type why" in shown[2]
    assert "3H+7C was" in shown[3]


def test_a_line_that_ends_in_a_draw_does_not_name_the_hidden_card():
    game = pz.Roman().deal(3)
    while "draw" not in map(str, game.legal_moves()):
        game.play(game.legal_moves()[0])
    moves = "".join(f"{move}\n" for move in game.history)
    assert "1. Draw 1 card.\n" in run("play roman --seed 3", stdin=f"{moves}line\n").stdout
