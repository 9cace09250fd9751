"""Positions as people type and save them: each gives the same game, or a message, and never another game."""

import json
import re

import pytest

import pazienza as pz
from positions import cells, montana, played, roman, trumps_row

ROMAN, MONTANA, TRUMPS_ROW = pz.Roman(), pz.Montana(), pz.TrumpsRow()


def sheet(text, delimiter=",", margin=0, padded=True, quote=""):
    """As a spreadsheet saves it, with an empty cell for a gap."""
    rows = [[""] * margin + line.replace("--", "").split(" ") for line in text.splitlines()]
    width = max(map(len, rows)) if padded else 0
    rows = [row + [""] * (width - len(row)) for row in rows]
    return "\r\n".join(delimiter.join(quote + cell + quote for cell in row) for row in rows)


def each_line(text, pattern):
    return "\n".join(pattern.format(line) for line in text.splitlines())


def wrapped(text, after):
    return re.sub(rf"(?m)^((?:\S+ ){{{after - 1}}}\S+) ", "\\1\n  ", text)


STYLES = {
    "lower case": str.lower,
    "capitals": str.upper,
    "spacing": lambda text: each_line(text.replace(" ", " \xa0 "), "\t  {} \t"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\ufeff\n" + text.replace("\n", "\r\n \r\n") + "\n\n\x1a",
    "titles": lambda text: "Stock market game, as it is\n=====\nKS - Sunday\nDate: 25.12.\n1 2 3\n" + text,
    "comments": lambda text: "# 7H 8H\n" + each_line(text, "{} # not 9H, stock: ?"),
    "a code fence": lambda text: f"```text\n{text}\n```",
    "colours": lambda text: each_line(text, "\x1b[1;31m{}\x1b[0m"),
    "symbols": lambda text: text.translate({ord("H"): "♥\ufe0f", ord("S"): "♤", ord("D"): " ♦"}),
    "other names": lambda text: re.sub(r"\b10", "T", text).replace("N", "C").replace("FOOL", "Sküs"),
    "labels first": lambda text: "\n".join(sorted(text.splitlines(), key=lambda line: ":" not in line)),
    "labels without a colon": lambda text: text.replace(":", ""),
    "labels without a space": lambda text: text.replace(": ", "="),
    "wrapped": lambda text: wrapped(text, 8),
    "wrapped after a comma": lambda text: wrapped(text, 8).replace("\n  ", ",\n").replace(" ", ","),
    "commas": lambda text: text.replace(" ", ", "),
    "a comma after each cell": lambda text: each_line(text.replace(" ", ","), "{},"),
    "a markdown table": lambda text: "|---|:---:|\n" + each_line(text.replace(" ", " | "), "| {} |"),
    "tabs to align": lambda text: text.replace(" ", "\t\t"),
    "csv": sheet,
    "csv without padding": lambda text: sheet(text, padded=False),
    "quoted semicolons": lambda text: "sep=;\n" + sheet(text, ";", quote='"'),
    "tabs": lambda text: sheet(text, "\t"),
    "a sheet with a margin": lambda text: sheet("\nSunday\n\n" + text + "\n\n", margin=2),
} | {
    f"{mark} for a gap": lambda text, mark=mark: text.replace("--", mark)
    for mark in [*"-._*x—", "[ ]", "gap"]
}


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_every_style_gives_the_same_position(default_rules, style):
    for seed in range(12):
        text = played(default_rules.deal(seed), 4 * seed).position()
        assert default_rules.setup(style(text), 0).position() == text


def table_as(rewrite):
    """Rewrites the rows, given as lists of words, and leaves the labelled lines."""
    return lambda text: "\n".join(
        [rewrite(cells(text)), *(line for line in text.splitlines() if ":" in line)]
    )


def labelled(label, separator=" ", gap="--", start=1):
    def rewrite(rows):
        lines = (separator.join([label(number), *row]) for number, row in enumerate(rows, start))
        return "\n".join(lines).replace("--", gap)

    return table_as(rewrite)


def flat(rows, gap="--"):
    return [gap if cell == "--" else cell for row in rows for cell in row]


def as_json(text, gap="", **options):
    piles = {line.split(":")[0]: line.split()[1:] for line in text.splitlines() if ":" in line}
    piles = {label: int(words[0]) if label == "redeals" else words for label, words in piles.items()}
    return json.dumps({"table": [flat([row], gap) for row in cells(text)]} | piles, **options)


def number_ranks(text):
    courts = "JNQK" if "FOOL" in text else "JQK"
    return re.sub(
        r"\b([AJNQK])(?=[CSHD]\b)", lambda rank: str(11 + courts.find(rank[1]) if rank[1] != "A" else 1), text
    )


def suit_first(text):
    return re.sub(r"\b([0-9]+|[AJNQK])([CSHD])\b", r"\2\1", text)


NOTATIONS = {
    "json": as_json,
    "json with a cell a line": lambda text: as_json(text, None, indent=2),
    "json with sorted keys": lambda text: as_json(text, "-", indent=1, sort_keys=True),
    "a python list": table_as(lambda rows: repr([flat([row], None) for row in rows])),
    "a flat list": table_as(lambda rows: json.dumps(flat(rows, ""), indent=2)),
    "one line": table_as(lambda rows: " ".join(flat(rows))),
    "one line of a sheet": table_as(lambda rows: ",".join(flat(rows, ""))),
    "one a line": table_as(lambda rows: "\n".join(flat(rows))),
    "one a line, numbered": table_as(lambda rows: "\n".join(f"{n}) {c}" for n, c in enumerate(flat(rows)))),
    "row labels": labelled("Row {}:".format),
    "row labels in a sheet": labelled("Row {}".format, ";", ""),
    "row letters": labelled(lambda number: f"{'ABCDEFG'[number]}.", start=0),
    "an index": lambda text: "," + ",".join(map(str, range(22))) + "\n" + labelled(str, ",", "", 0)(text),
    "column names": lambda text: "row c1 c2 c3 c4 c5 c6\n" + labelled("r{}".format)(text),
    "column letters below": table_as(lambda rows: "\n".join([*map(" ".join, rows), "a b c d e f"])),
    "the suit first": suit_first,
    "x for ten": lambda text: re.sub(r"\b10", "x", text),
    "number ranks": number_ranks,
    "the suit before a number": lambda text: suit_first(number_ranks(text)).lower(),
}


@pytest.mark.parametrize("notation", NOTATIONS.values(), ids=NOTATIONS)
def test_other_programs_notations_give_the_same_position(default_rules, notation):
    for seed in range(12):
        text = played(default_rules.deal(seed), 2 * seed).position()
        assert default_rules.setup(notation(text), 0).position() == text


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_lost_gap_is_never_made_up_in_another_notation(notation):
    text = MONTANA.deal(1).position()
    with pytest.raises(pz.ParseError, match="cells"):
        MONTANA.setup(NOTATIONS[notation](text.replace(" -- ", " ", 1)), 0)


@pytest.mark.parametrize("deck", [52, 40])
@pytest.mark.parametrize("layout", [str, lambda text: " ".join(text.split())])
def test_a_fresh_deals_stock_needs_no_label(deck, layout):
    text = pz.Roman(deck=deck).deal(1).position()
    assert pz.Roman(deck=deck).setup(layout(re.sub("stock:|waste:", "", text)), 0).position() == text


@pytest.mark.parametrize("deck", [52, 40])
def test_a_fresh_deal_with_a_card_a_line_is_read_with_a_warning(deck):
    text = pz.Roman(deck=deck).deal(1).position()
    cards = re.sub("stock:|waste:", "", text).split()
    with pytest.warns(UserWarning, match="^no line was read as the waste$"):
        assert pz.Roman(deck=deck).setup("\n".join(cards), 0).position() == text


@pytest.mark.parametrize(
    "title",
    [
        "*** Round 3",
        "Round #2",
        "2nd deal",
        "Deal 2 of 3",
        "Shuffles: 1",
        "Final pass",
    ],
)
def test_a_title_that_may_count_the_redeals_needs_a_redeals_line(title):
    for text in f"{title}\n{ROWS}", ROWS + title:
        with pytest.raises(pz.ParseError, match="'redeals:"):
            MONTANA.setup(text, 0)
    assert MONTANA.setup(f"{title}\n{ROWS}redeals: 1", 0).redeals_left == 1


@pytest.mark.parametrize(
    "title",
    ["Deal 31999", "Deal no. 24", "A round of Montana", "Shuffled by hand", "Sunday, 1st round", "Round 1"],
)
def test_another_title_leaves_the_rules_redeals(title):
    with pytest.warns(UserWarning, match=f"^skipped '{title}'$"):
        assert MONTANA.setup(f"{title}\n{ROWS}", 0).redeals_left == 2


@pytest.mark.parametrize("style", [str, sheet, STYLES["csv without padding"], STYLES["wrapped"]])
def test_a_mistyped_cell_is_named_with_its_line_wherever_it_stands(default_rules, style):
    text = default_rules.deal(1).position()
    for card in (card for row in cells(text) for card in row if card != "--"):
        typed = style(re.sub(rf"\b{card}\b", "9X", text))
        line = typed[: typed.index("9X")].count("\n") + 1
        with pytest.raises(pz.ParseError, match=f"^line {line}: '9X' is not a card"):
            default_rules.setup(typed, 0)


@pytest.mark.parametrize("style", ["commas", "a comma after each cell", "spacing", "csv without padding"])
def test_a_forgotten_cell_is_never_made_up(default_rules, style):
    lines = played(default_rules.deal(3), 12).position().splitlines()
    for number, row in enumerate(cells("\n".join(lines))):
        for lost in range(len(row)):
            text = "\n".join([*lines[:number], " ".join(row[:lost] + row[lost + 1 :]), *lines[number + 1 :]])
            with pytest.raises(pz.ParseError):
                default_rules.setup(STYLES[style](text), 0)


def test_a_pyramid_may_be_staggered_in_a_sheet():
    text = played(ROMAN.deal(1), 9).position()
    rows = [";" * (5 - number) + ";;".join(row) for number, row in enumerate(cells(text))]
    assert ROMAN.setup("\n".join([*rows, *text.splitlines()[6:]]), 0).position() == text


@pytest.mark.parametrize(
    "line",
    [
        "Redeals left: 1",
        "redeals: 01",
        "1 redeal left",
        "redeals;1.0;;",
        "Shuffles left: 1",
        "1 reshuffle remaining",
        "Remaining shuffles = 1",
        "redeals_left: 1",
    ],
)
def test_the_redeals_have_several_spellings(line):
    assert MONTANA.setup(montana().replace("redeals: 0", line), 0).redeals_left == 1


@pytest.mark.parametrize("piles", ["stock:", "Waste: -\nStock: (empty)", "stock: none\nwaste:\nremoved:"])
def test_an_empty_pile_has_several_spellings(piles):
    assert ROMAN.setup(roman("KS").replace("stock:\nwaste:", piles), 0).position() == roman("KS")


def test_an_unknown_stock_is_the_same_however_it_is_typed():
    rows = "\n".join(ROMAN.deal(1).position().splitlines()[:6])
    loose = ROMAN.setup(f"{rows}\nRemoved: t♠\nSTOCK unknown", 4)
    assert loose.position() == ROMAN.setup(f"{rows}\nstock: ?\nwaste:\nremoved: 10S", 4).position()


ROWS = montana().removesuffix("redeals: 0")
LEFT_GAPS = montana(*(f"-- 2{suit}..K{suit}" for suit in "CSHD"))
REFUSED = {
    "prose": (MONTANA, "Dear diary", "no position found"),
    "json": (MONTANA, '{"position": 1}', "JSON"),
    "a replay": (ROMAN, pz.Replay.of(ROMAN.deal(1)).dumps(), "a replay, not a position"),
    "rows from the bottom up": (MONTANA, labelled(lambda number: str(5 - number))(montana()), "count up"),
    "a cell in the wrong list": (MONTANA, as_json(montana("2C..KC", "-- 2S..KS --"), indent=2), "12 cells"),
    "a stock and a waste without labels": (
        ROMAN,
        wrapped(re.sub("stock: |waste:", "", ROMAN.deal(3).position()), 25),
        "'stock:'",
    ),
    "too much text": (MONTANA, montana() + "\n" * 100_000, "100,000 characters"),
    "another game's rows": (MONTANA, trumps_row(), "^line 1: row 1 has 14 cells, but in montana it has 13"),
    "another game's label": (ROMAN, roman("KS") + "\nredeals: 1", "^line 9: roman has no 'redeals:'"),
    "a row in foreign letters": (MONTANA, re.sub(r"C\b", "K", montana()), "^line 1: '2K'"),
    "a mistyped row above a whole table": (MONTANA, "2C 3C 4X\n" + montana(), "^line 1: '4X'"),
    "words in the first row": (
        MONTANA,
        montana("2C..KC -- as on the table now, but for the one I lost"),
        "^line 1: 'on'",
    ),
    "a mistyped card of a pile above the rows": (
        ROMAN,
        "stock: 2C\n9X\n" + roman("KS").replace("stock:", ""),
        "^line 2: '9X'",
    ),
    "a peak in words": (ROMAN, roman("King of spades", "2C 3C"), "line 1 was read as a title"),
    "a mistyped peak in a sheet": (
        ROMAN,
        sheet(roman("KX", "2C --") + "\n").replace("stock", ",,\nstock"),
        "KX",
    ),
    "a row too many": (MONTANA, montana() + "\n" + ROWS, "^line 6: one row too many"),
    "a pyramid without its empty rows": (ROMAN, "KS\n2C 3C\nstock:", "^line 2: the rows end after 2"),
    "a short wrapped row": (
        MONTANA,
        wrapped(montana("2C..KC"), 8),
        "^line 1: row 1 has 12 cells up to line 2",
    ),
    "an empty cell at a line break": (
        MONTANA,
        sheet(wrapped(montana("2C..8C -- 9C..KC"), 8).replace("  ", ""), padded=False),
        "write --",
    ),
    "gaps or a margin": (MONTANA, each_line(sheet(LEFT_GAPS), "{},"), "gaps or a margin"),
    "a spreadsheet's error": (ROMAN, sheet(roman("KS", stock="2C #NAME? 3C")), "^line 7: '#NAME"),
    "a one for an ace or a ten": (ROMAN, roman("KS", "1H 2C"), "^line 2: '1H' is ambiguous"),
    "a remark below": (MONTANA, montana() + "\nGood luck", "^line 6: .*start it with #"),
    "a label twice": (MONTANA, montana() + "\nredeals: 1", "^line 6: .*twice.*line 5"),
    "a mistyped label": (ROMAN, roman("KS").replace("waste:", "wsate: 2C"), "^line 8: .*write 'waste:'"),
    "a mistyped label above": (MONTANA, "redaels: 1\n" + ROWS, "^line 1: .*redeals"),
    "redeals in the title": (MONTANA, "Sunday, no redeals left\n" + ROWS, "^line 1: .*redeals"),
    "redeals in words": (MONTANA, ROWS + "redeals: two", "^line 5: .*'two'"),
    "no stock": (ROMAN, roman("KS").replace("stock:", ""), "'stock:' line is missing"),
    "a waste without its label": (ROMAN, roman("KS", stock="2C").replace("waste:", "3C"), "^line 8: .*waste"),
    "a half-known stock": (ROMAN, roman("KS", stock="2C ?"), "^line 7: only a whole stock"),
    "an unknown waste": (ROMAN, roman("KS", waste="?"), "^line 8: only a whole stock"),
    "a gap in a pile": (ROMAN, roman("KS", stock="2C xx"), "^line 7: a pile has no gaps"),
    "a fault below a title": (MONTANA, "Sunday\n\n" + montana("2C..KC --", "2S..KS 5C"), "^line 4: .*5C"),
    "a fault in a label above": (MONTANA, "#\nredeals: 100\n" + ROWS, "^line 2: .*99"),
    "a fault before a wrap": (TRUMPS_ROW, wrapped(trumps_row(trumps="2C T2..FOOL"), 14), "^line 5: .*2C"),
    "a fault after a wrap": (TRUMPS_ROW, wrapped(trumps_row(trumps="T2..FOOL T2"), 14), "^line 6: .*T2"),
    "a cavallo written as a knight": (pz.Roman(deck=40), roman("ch"), r"^line 1: .*\('ch' is read as NH\)"),
}


@pytest.mark.parametrize(("rules", "text", "cause"), REFUSED.values(), ids=REFUSED)
def test_what_is_unclear_or_invalid_is_refused_with_the_users_line(engine, rules, text, cause):
    with pytest.raises(pz.ParseError, match=cause):
        engine.setup(rules, text, 0)


@pytest.mark.parametrize("value", [None, b"8S", ["8S"]])
def test_a_position_is_a_string(value):
    with pytest.raises(TypeError, match="string"):
        ROMAN.setup(value, 0)
