"""Where a labelled value starts and ends, and how the text that is skipped round it is quoted."""

import json
import re

import pytest

import pazienza as pz
from positions import cells, pile, roman

ROMAN, PYRAMID, MONTANA = pz.Roman(), pz.Pyramid(), pz.Montana()
ROWS = MONTANA.deal(1).position().removesuffix("redeals: 2")
PEAK = roman("KS").removesuffix("stock:\nwaste:")
PYRAMID_PEAK = PEAK + "-- -- -- -- -- -- --\n"


@pytest.mark.parametrize("stock", ["stock: 7♥", "stock: ♡7", "stock: [7 ♥]", "stock:\n7♥", "deck: 7♥"])
def test_one_card_with_a_suit_symbol_is_not_a_count(stock):
    assert ROMAN.setup(PEAK + stock, 0).position() == roman("KS", stock="7H")


@pytest.mark.parametrize("label", ["stock: ", "stock:\n", "stock: \n", "stock:,,\n"])
def test_a_number_may_count_the_stock_below_its_label_too(label):
    joined_ranks = "\n".join(re.sub("[CSHD]", "", "".join(row)) for row in cells(ROMAN.deal(1).position()))
    for text, number in (PEAK.replace("KS", "K"), 12), (joined_ranks + "\n", 20):
        with pytest.raises(pz.ParseError, match=f"'{number}' may count the stock"):
            ROMAN.setup(f"{text}{label}{number}", 0)


@pytest.mark.parametrize(
    "lines",
    [
        "Stock: 7C\nWaste: 3D  Redeals left: 1",
        "Stock: 7C\nWaste: 3D Redeals left 1",
        "Stock: 7C\nWaste: 3D, 1 redeal left",
        "Stock: 7C\nWaste: 3♦ | Remaining shuffles = 1",
        "Waste: 3D  Stock pile: 7C  Re-deals: 1",
        "Waste: 3D  Stock (1 card): 7C\nRedeals: 1",
        "Stock: 7C  Cards left: 1  Waste pile: 3D  Time used: 9  Redeals: 1",
    ],
)
def test_a_pile_ends_before_a_label_of_several_words(lines):
    assert (
        PYRAMID.setup(PYRAMID_PEAK + lines, 0).position() == f"{PYRAMID_PEAK}stock: 7C\nwaste: 3D\nredeals: 1"
    )


@pytest.mark.parametrize("word", ["queen", "khqx"])
def test_a_mistyped_card_is_not_taken_for_part_of_the_next_key(word):
    with pytest.raises(pz.ParseError, match=f"'{word}' is not a card"):
        ROMAN.setup(f"{PEAK}stock: 7C  {word} Time: 9\nwaste:", 0)


@pytest.mark.parametrize("waste", ["", "\nwaste:"])
def test_a_labels_count_covers_all_the_lines_of_its_pile(waste):
    text = PEAK + "stock ({} cards): 2C 3C\n4C 5C" + waste
    assert ROMAN.setup(text.format(4), 0).position() == roman("KS", stock="2C 3C 4C 5C")
    with pytest.raises(pz.ParseError, match=r"^line 7: the stock has 2 cards"):
        ROMAN.setup(text.format(2), 0)


@pytest.mark.parametrize("width", [13, 52])
def test_a_count_may_be_that_of_a_whole_deal(width):
    deal = PYRAMID.deal(1).position()
    cards = [card for row in cells(deal) for card in row] + pile(deal, "stock:")
    lines = "\n".join(" ".join(cards[start : start + width]) for start in range(0, 52, width))
    assert PYRAMID.setup(f"Deck (52 cards):\n{lines}", 0).position() == deal
    with pytest.raises(pz.ParseError, match="the deck has 51 cards"):
        PYRAMID.setup(f"Deck (51 cards):\n{lines}", 0)


@pytest.mark.parametrize("count", [4, 30])
def test_removed_cards_wrap_only_beside_a_waste_line(count):
    gone = pile(ROMAN.deal(1).position().replace("KS", ""), "stock:")[:count]
    text = f"{PEAK}stock:\nremoved: {' '.join(gone[: count // 2])}\n{' '.join(gone[count // 2 :])}"
    with pytest.raises(pz.ParseError, match="may be the waste: add a 'waste:' line"):
        ROMAN.setup(text, 0)
    assert ROMAN.setup(text + "\nwaste:", 0).position() == roman("KS")


@pytest.mark.parametrize("pattern", ["{}:", "Row {}:", "{})"])
def test_the_seven_rows_of_pyramid_may_have_letters(pattern):
    deal = PYRAMID.deal(1).position()
    lines = deal.splitlines()
    rows = [f"{pattern.format(letter)} {line}" for letter, line in zip("abcdefg", lines, strict=False)]
    assert PYRAMID.setup("\n".join(rows + lines[7:]), 0).position() == deal


def test_a_rows_number_may_have_a_number_sign():
    rows = "".join(f"Row #{number}: {row}\n" for number, row in enumerate(ROWS.splitlines(), 1))
    assert MONTANA.setup(rows, 0).key == MONTANA.deal(1).key


@pytest.mark.parametrize("line", ["2 redeals", "Redeals: 2", "Redeals: 2.0"])
def test_a_count_beside_the_redeals_used_must_say_that_it_is_of_those_left(line):
    with pytest.raises(pz.ParseError, match="'redeals:'"):
        MONTANA.setup(f"{ROWS}{line}\nused: 1", 0)
    assert MONTANA.setup(f"{ROWS}{line} left\nused: 1", 0).redeals_left == 2


@pytest.mark.parametrize("write", [json.dumps, repr])
@pytest.mark.parametrize("name", ["# one", "a // b", 'a 5" card # b', 'Bob\'s "#"'])
def test_a_string_holds_no_comment(write, name):
    for record in {"name": name, "rows": cells(ROWS)}, {"rows": cells(ROWS), "name": name}:
        assert MONTANA.setup(write(record | {"redeals": 1}) + "  # Bob's", 0).redeals_left == 1


@pytest.mark.parametrize("title", ["Game #24", "No. # 7", "Bob's game", "Game #24: easy"])
def test_a_skipped_title_is_quoted_as_it_was_typed(title):
    with pytest.warns(UserWarning, match=f"^skipped {re.escape(repr(title))}$"):
        MONTANA.setup(f"{title}  # a comment\n{ROWS}", 0)


def test_so_is_a_refused_one():
    with pytest.raises(pz.ParseError, match="'Deal #3 of 3' may be about the redeals"):
        MONTANA.setup(f"Deal #3 of 3\n{ROWS}", 0)
