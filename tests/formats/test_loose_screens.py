"""Positions as other programs show them, and titles and status lines that must not change the game."""

import json
import pickle
import re
import warnings

import pytest

import pazienza as pz
from copies import unpickled
from positions import cells, montana, played, roman, trumps_row

ROMAN, ITALIAN, MONTANA = pz.Roman(), pz.Roman(deck=40), pz.Montana()
ROWS = MONTANA.deal(1).position().removesuffix("redeals: 2")
PYRAMID = roman("KS", "2C 3C", stock="4D 5D").removesuffix("\nwaste:")
SYMBOLS = str.maketrans("CSHD", "♣♠♥♦")


def drawn(cell, between=" ", row="{}", rule=None):
    """Draws each cell by `cell(text, y, x)`, and leaves the labelled lines."""

    def rewrite(text):
        lines = [
            row.format(between.join(cell(word, y, x) for x, word in enumerate(words)))
            for y, words in enumerate(cells(text))
        ]
        lines = [part for line in lines for part in (rule, line)] + [rule] if rule else lines
        return "\n".join(lines + [line for line in text.splitlines() if ":" in line])

    return rewrite


def boxed(pattern, gap="", **layout):
    return drawn(
        lambda word, y, x: pattern.format(word.replace("--", gap), y=y, x=x, Y=y + 1, X=x + 1), **layout
    )


def spread(word, *_):
    return "[    ]" if word == "--" else re.sub(r"^(\w+)([CSHD])$", r"[\1  \2]", word)


SCREENS = {
    "brackets": boxed("[{:>3}]"),
    "brackets that touch": boxed("[{:3}]", between=""),
    "parentheses": boxed("( {} )"),
    "braces": boxed("{{{}}}"),
    "angles": boxed("<{:3}>"),
    "rank and suit apart": drawn(spread),
    "symbols apart": lambda text: drawn(spread)(text).translate(SYMBOLS),
    "a row in brackets": boxed("{}", gap="--", between=", ", row="[{}]"),
    "bold": drawn(lambda word, *_: f"**{word}**" if word[-1] in "CSHD" else word),
    "code": boxed("`{}`", gap="--"),
    "a grid": boxed(" {:3} ", gap=".", between="|", row="|{}|", rule="+-----+-----+"),
    "drawn boxes": boxed(" {:3} ", gap="·", between="│", row="║{}║", rule="├─────┼─────┤"),
    "coordinates": boxed("({y},{x})[{:^3}]"),
    "column first": boxed("({X}, {Y}) {}", gap="-"),
    "bare coordinates": boxed("{y},{x}:{}", gap="_"),
    "indices": boxed("[{y}][{x}]={}", gap="."),
    "r1c1": boxed("r{Y}c{X}={}", gap="_", between=", "),
    "a sheet's names": drawn(lambda word, y, x: f"{chr(65 + x)}{y + 1}: {word}"),
    "column numbers": boxed("{X}:{}", gap="--"),
    "no spaces": lambda text: re.sub(r"(?<![:0-9]) (?!T)", "", text) if "-- --" not in text else text,
    "no spaces, in poker's style": lambda text: (
        re.sub(r"(?<=[cshd]) (?=\w)", "", text.lower().replace("10", "t")) if "FOOL" not in text else text
    ),
    "a status line above": lambda text: f"Moves: 66   Score: 12 | Time: 45s\n{text}",
    "a status line below": lambda text: f"{text}\nMoves: 66   Score: 12   Time: 1m 3s\nYour move>",
    "labels on one line": lambda text: (
        re.sub(r"\n(?=waste|redeals)", "  Moves: 3  ", text, count=1)
        if "waste" in text
        else text.replace("redeals:", "Game #24, Moves: 3 Reshuffles left:") + " Gaps left: 4"
    ),
    "counted piles": lambda text: re.sub(
        "(stock|waste):(.*)", lambda pile: f"{pile[1]} pile ({len(pile[2].split())} cards):{pile[2]}", text
    ),
} | {f"{mark} for a gap": boxed("{}", gap=mark) for mark in ["+", "~", "____", "░░", "○", "blank"]}


@pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)
def test_decoration_is_passed_over(default_rules, screen):
    for seed in range(12):
        text = played(default_rules.deal(seed), 3 * seed).position()
        assert default_rules.setup(screen(text), 0).position() == text


@pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)
def test_decoration_never_stands_in_for_a_lost_cell(screen):
    with pytest.raises(pz.ParseError):
        MONTANA.setup(screen(ROWS.replace(" -- ", " ", 1) + "redeals: 1"), 0)


@pytest.mark.parametrize("marks", [[">A<", ">B<", ">C<", ">D<"], ["[1]", "(2)", "<c>", "[D]"], ["AS"] * 4])
def test_gaps_may_be_tagged_or_all_be_one_ace(marks):
    text = ROWS.replace("--", "{}").format(*marks)
    assert MONTANA.setup(text, 0).key == MONTANA.deal(1).key


def test_json_may_hold_other_keys_anywhere():
    record = {
        "name": "Mine #3",
        "rows": cells(ROWS),
        "url": "a//b",
        "size": [4, 13],
        "meta": {"id": 5, "n": 4},
    }
    for indent in None, 2:
        text = json.dumps(record | {"redealsLeft": 1}, indent=indent)
        assert MONTANA.setup(text, 0).position() == f"{ROWS}redeals: 1"


@pytest.mark.parametrize(
    "line",
    [
        "Moves: 66  Redeals left: 1",
        "Moves 66 Redeals left 1",
        "Redeals: 1 | Cards placed: 7",
        "Moves: 66, redeals: 1, time: 02:10",
        "Game #12 - 1 shuffle left",
        "Shuffles used: 2   Shuffles remaining: 1",
        "Redeals left: 1 of 3",
        "Redeals: 1 left",
        "Redeals left: 1/2",
        "Moves:  66 Redeals left  1",
        "**Redeals left:** 1",
        "Shuffles used: 1, redeals: 1",
        "From https://example.org/montana  Redeals left: 1",
    ],
)
def test_a_status_line_gives_the_redeals(line):
    for text in f"{line}\n{ROWS}", ROWS + line:
        assert MONTANA.setup(text, 0).redeals_left == 1


@pytest.mark.parametrize(
    "line",
    [
        "Reshuffled twice",
        "Redealt once",
        "Deal #3 of 3",
        "Deal 1 of 4",
        "Montana #77, round #2",
        "Redeal: 2",
        "Redeal #2",
        "Redeals used: 1",
        "Used redeals: 1",
        "Max redeals: 3",
        "Redeals: 1 used",
        "Redeals: 1/3",
        "1 of 3 redeals left",
        "Moves: 66  Shuffles: 1",
        "Score: 9  Deal: 2/3",
        "Redeals: 2, used: 1",
        "Moves 2 redeals left 5 points",
    ],
)
def test_a_count_that_may_be_of_the_redeals_is_never_dropped(line):
    for text in f"{line}\n{ROWS}", ROWS + line:
        with pytest.raises(pz.ParseError, match="'redeals:'"):
            MONTANA.setup(text, 0)


def test_nor_is_the_heading_of_a_table_on_one_line():
    table = " ".join(ROWS.split())
    with pytest.warns(UserWarning, match="^skipped 'Table:'$"):
        assert MONTANA.setup(f"Table: {table}", 0).key == MONTANA.deal(1).key
    with pytest.raises(pz.ParseError, match="'redeals:'"):
        MONTANA.setup(f"Round 3: {table}", 0)


@pytest.mark.parametrize("key", ["reshufflesUsed", "redeal_count", "round", "numShuffles"])
def test_nor_is_such_a_key(key):
    for record in {key: 2, "rows": cells(ROWS)}, {"rows": cells(ROWS), key: 2}:
        with pytest.raises(pz.ParseError, match="'redeals:'"):
            MONTANA.setup(json.dumps(record), 0)


@pytest.mark.parametrize(
    "line",
    [
        "Discard: AD",
        "Top card: AD",
        "top card ad",
        "A♦ is face up",
        "Turned [A ♦]",
        "Moves: 4   Showing: AD",
        "Waste (top first): AD 7H",
        "Top of waste: AD",
        "Cards drawn: 1",
        "Next: 7H",
        "The stock is listed from the bottom",
        "Waste (3): AD",
    ],
)
def test_text_about_a_pile_is_never_dropped(line):
    for text in f"{line}\n{PYRAMID}", f"{PYRAMID}\n{line}":
        with pytest.raises(pz.ParseError, match=r"waste|stock"):
            ROMAN.setup(text, 0)


@pytest.mark.parametrize(
    "title",
    [
        "Game #24",
        "As dealt on Sunday",
        "Top score: 21",
        "Game 3 of 10",
        "Best so far: 45s",
        "Deck: Bicycle",
        "Dealt 3 May",
        "Waste of time, 2024",
        "Stacks",
        "Casa",
        "Queen of Hearts",
    ],
)
def test_an_ordinary_title_passes(title):
    with pytest.warns(UserWarning, match=f"^skipped '{title}'$"):
        assert MONTANA.setup(f"{title}\n{ROWS}", 0).redeals_left == 2
    with pytest.warns(UserWarning, match=f"^skipped '{title}'; .* a card may be missing$"):
        assert ROMAN.setup(f"{title}\n{PYRAMID}", 0).position() == f"{PYRAMID}\nwaste:"


@pytest.mark.parametrize("title", ["Shuffled 2 times", "Lives: 1", "Round II", "Up: queen of hearts"])
def test_a_skipped_line_gives_a_warning_if_it_may_stand_for_a_missing_one(title):
    fresh = ROMAN.deal(1).position()
    for rules, text, line in (MONTANA, ROWS, "redeals: 1"), (ROMAN, fresh.removesuffix("waste:"), "waste:"):
        with pytest.warns(UserWarning, match=f"^skipped '{title}'$"):
            rules.setup(f"{title}\n{text}", 0)
        with warnings.catch_warnings(action="error"):
            rules.setup(f"{title}\n{text}{line}", 0)


def test_a_short_title_is_no_row_above_a_table_on_one_line():
    text = "My go\n" + " ".join(cell for row in cells(PYRAMID) for cell in row) + "\nstock: 4D 5D"
    assert ROMAN.setup(text, 0).position() == f"{PYRAMID}\nwaste:"


def test_a_card_before_a_stray_bracket_is_no_coordinate():
    assert ROMAN.setup(roman("KS", stock="D4 D5("), 0).position() == roman("KS", stock="4D 5D")


def test_a_row_may_start_with_f_for_the_fool():
    text = trumps_row(trumps="FOOL T2..T21 --")
    assert pz.TrumpsRow().setup(text.replace("FOOL", "F"), 0).position() == text


def ranks(text):
    return re.sub(r"[CSHD]\b", "", text)


@pytest.mark.parametrize("rules", [ROMAN, ITALIAN], ids=["52", "40"])
@pytest.mark.parametrize("style", [str, str.lower, SCREENS["brackets"], SCREENS["coordinates"]])
def test_ranks_alone_get_suits_and_a_warning(engine, rules, style):
    for seed in range(20):
        text = ranks(played(rules.deal(seed), seed).position())
        with pytest.warns(UserWarning, match="suits were assigned"):
            assert ranks(engine.setup(rules, style(text), 0).position()) == text


def test_an_unknown_stock_holds_the_ranks_that_are_left():
    text = ranks(ROMAN.deal(1).position())
    with pytest.warns(UserWarning, match="suits"):
        game = ROMAN.setup(re.sub("stock:.*", "stock: ?", text), 0)
    assert sorted(ranks(game.position()).split()) == sorted(text.split())


def respelt(pattern, ranks, suits):
    ranks, suits = dict(zip("A234567JQK", ranks, strict=True)), dict(zip("CSHD", suits, strict=True))
    return lambda text: re.sub(r"\b(\w)([CSHD])\b", lambda m: pattern.format(ranks[m[1]], suits[m[2]]), text)


NUMBERS = [str(number) for number in range(1, 11)]
ITALIAN_STYLES = {
    "numbers": respelt("{}{}", NUMBERS, "bscd"),
    "the suit first": respelt("{1}{0}", NUMBERS, "BSCD"),
    "letters": respelt("{}{}", "A234567FCR", "bscd"),
    "french suits": respelt("{}{}", NUMBERS, "♣♠♥♦"),
    "words": respelt(
        "{} di {},", ["Asso", *"234567", "Fante", "Cavallo", "Re"], ["bastoni", "spade", "coppe", "denari"]
    ),
}


@pytest.mark.parametrize("style", ITALIAN_STYLES.values(), ids=ITALIAN_STYLES)
def test_the_italian_deck_has_its_own_names(style):
    for seed in range(12):
        text = played(ITALIAN.deal(seed), seed).position()
        assert ITALIAN.setup(style(text), 0).position() == text


def test_the_italian_deck_may_have_courts_from_eleven():
    text = roman("11H", "1C 13S", stock="12D")
    assert ITALIAN.setup(text, 0).position() == roman("JH", "AC KS", stock="QD")


def column(text, margin):
    """Every cell in a row of its own in a sheet, where a gap leaves the row empty."""
    return "".join(f"{',' * margin}{cell.strip('-')},\n" for row in cells(text) for cell in row)


BY_COLUMNS = "\n".join(f"({x},{y}) {row[x]}" for x in range(13) for y, row in enumerate(cells(ROWS)))
REFUSED = {
    "face-down cards": (ROMAN, roman("??", "2C 3C"), 1, r"face-down card '\?\?'"),
    "a card's back": (ROMAN, roman("KS", "[##] 3C"), 2, "face-down"),
    "a stock of backs": (ROMAN, roman("KS", stock="## ## ##"), 7, "face-down|unknown"),
    "a stock's size": (ROMAN, roman("KS", stock="24"), 7, "'24'"),
    "a stock's size among ranks": (ROMAN, roman("7", "K 3", stock="12"), 7, "'12' may count the stock"),
    "a stock's size in json": (ROMAN, json.dumps({"rows": cells(PYRAMID), "stock": {"size": 2}}), 1, "stock"),
    "a stock's size and top card": (ROMAN, roman("KS", stock="24[7H]"), 7, "'24'"),
    "an unknown stock's size": (ROMAN, PYRAMID.replace("stock: 4D 5D", "stock (9): ?"), 7, "9 cards"),
    "a lost suit before a sheet's row": (
        ROMAN,
        roman("KS", "7 3C").replace(" ", ","),
        2,
        "'7' is not a card",
    ),
    "a dot after a card in a sheet": (
        MONTANA,
        ROWS.replace(" ", ",").replace("--", "").replace(",", ".,", 1),
        1,
        "not a card",
    ),
    "a lost suit alone in a sheet's row": (
        ROMAN,
        "KS,,,,,\n7,,,,,\n" + ",,,,,\n" * 4 + "stock:",
        2,
        "'7' is not a card",
    ),
    "a label in two parts": (MONTANA, ROWS + "red eals: 1", 5, "'redeals:'"),
    "a margin for the gaps of a column": (MONTANA, column(ROWS, 4), 1, "48 cells"),
    "a pyramid in a column": (ROMAN, column(PYRAMID, 0) + "stock:", 1, "3 cells"),
    "a title that is a mistyped row": (
        MONTANA,
        montana("2C 3K 4K 5K 6K 7K 8K 9K 10K JK QK KK --"),
        1,
        "'3K'",
    ),
    "a rank in a pile of cards": (ROMAN, PYRAMID + "\n7 8D\nwaste:", 8, "'7'"),
    "a rank five times": (ROMAN, roman("7", "7 7", stock="7 7"), 7, "more than four"),
    "x among ranks": (ROMAN, roman("7", "x 3"), 2, "'x'"),
    "ranks where suits matter": (MONTANA, ranks(montana()), 4, "not a card"),
    "italian suits in a french deck": (ROMAN, roman("7d", "3b 2s"), 2, "'3b'"),
    "cells listed by columns": (MONTANA, BY_COLUMNS, 1, "order"),
    "rows from the bottom": (MONTANA, drawn(lambda word, y, x: f"({3 - y},{x}){word}")(ROWS), 1, "order"),
    "another deck": (ROMAN, "Sunday\ndeck: 40\n" + PYRAMID, 2, "deck 40, but the rules have 52"),
    "other rules": (MONTANA, json.dumps({"rows": cells(ROWS), "fixed_suits": True}), 1, "fixed suits true"),
    "a fault that the engine finds": (ROMAN, "\n" + roman("KS", "KS 2C"), 3, "KS"),
    "no line": (ROMAN, "Dear diary", None, "no position"),
}


@pytest.mark.parametrize(("rules", "text", "line", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_has_its_cause_and_its_line(rules, text, line, cause):
    with pytest.raises(pz.ParseError, match=cause) as caught:
        rules.setup(text, 0)
    assert caught.value.line == line


def test_an_error_keeps_its_line_through_a_files_name_and_a_pickle(tmp_path):
    (tmp_path / "game.json").write_text("\n\n{}")
    with pytest.raises(pz.ParseError, match=r"game\.json") as caught:
        pz.Replay.load(tmp_path / "game.json")
    copy = unpickled(caught.value)
    assert (str(copy), copy.line) == (str(caught.value), 3)


def test_an_error_that_was_pickled_without_a_line_has_none():
    error = pickle.loads(b"cpazienza\nParseError\n(Vno position found\ntR.")
    assert (str(error), error.line) == ("no position found", None)


@pytest.mark.parametrize(
    "piece",
    [
        *' [(,#-=:*1a"\t♥?',
        "1 ",
        "KS",
        "KS\n",
        "a: ",
        "1  a ",
        "stock ",
        '"a":[',
        "[ ",
        "---|",
        "round ",
        "used ",
    ],
)
@pytest.mark.slow
def test_the_longest_text_is_refused_briefly(piece):
    with pytest.raises(pz.ParseError, match=r"^.{1,300}$"):
        pz.Roman().setup("x" + piece * (99_999 // len(piece)), 0)
