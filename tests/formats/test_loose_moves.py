"""Moves and cards as people type them."""

import pytest

import pazienza as pz

ROMAN, MONTANA, TRUMPS_ROW = pz.Roman(), pz.Montana(), pz.TrumpsRow()

SPELLINGS = [
    (
        ROMAN,
        "3H+7C",
        ["3h 7c", "7C+3H", " 7♣ + 3♥\ufe0f ", "3h7c", "3h,7c", "3h-7c", "3 ♥ 7 ♣", "♥3 ♣7", "h3c7"],
    ),
    (ROMAN, "10H", ["th", "10♡", "\uff11\uff10\uff28", "10h.", "Xh", "H10"]),
    (ROMAN, "draw", ["DRAW", "Draw\r\n"]),
    (MONTANA, "2H@3", ["2h 3", "2h@3", "2♥ @ 3", "2h3", "H2@3", "h2 3"]),
    (MONTANA, "redeal", ["Redeal", "re-deal", "shuffle", "Reshuffle"]),
    (TRUMPS_ROW, "NH", ["ch", "KnH", "C♥"]),
    (TRUMPS_ROW, "FOOL", ["fool", "Skiz", "Sküs", "Sku\u0308s", "excuse", "Matto"]),
    (TRUMPS_ROW, "T10", ["t10"]),
    (TRUMPS_ROW, "T2", ["t2"]),
]


@pytest.mark.parametrize(("rules", "exact", "texts"), SPELLINGS, ids=[exact for _, exact, _ in SPELLINGS])
def test_a_move_has_many_spellings(rules, exact, texts):
    assert [str(rules.move(text)) for text in texts] == [exact] * len(texts)


def test_every_move_reads_in_lower_case_and_every_pair_backwards(default_rules):
    for move in default_rules.moves:
        typed = " ".join(reversed(str(move).lower().split("+"))).replace("@", " ")
        assert default_rules.move(typed) is move


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (ROMAN, "3h 9x", "'9x' is not a card"),
        (ROMAN, "1h 9c", "AH for the Ace or 10H for the Ten"),
        (ROMAN, "2h 3h 5h", "one card or two"),
        (ROMAN, "3h 8c", "(?i)3h.8c"),
        (ROMAN, "redeal", "redeal"),
        (ROMAN, "kh+", "a card is missing"),
        (ROMAN, ".", "empty"),
        (ROMAN, " ", "empty"),
        (ROMAN, "x" * 10_000, "at most 100 characters"),
        (ROMAN, "\x1b[2J\ud800", r"\\x1b"),
        (MONTANA, "2h", "number of its row, as in 2H@1"),
        (MONTANA, "2h 5", "2h.5|2H@5"),
        (MONTANA, "7h 3", "write 7H alone"),
        (MONTANA, "7h 6h", "only the card that moves"),
        (MONTANA, "ch", "(?i)[cn]h"),
        (TRUMPS_ROW, "t22", "'t22' is not a card"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_is_no_move_is_refused_with_its_cause(rules, text, cause):
    with pytest.raises(pz.ParseError, match=cause):
        rules.move(text)


def test_a_card_may_be_typed_loosely():
    assert ROMAN.value(" j♠ ") == 8
    with pytest.raises(pz.ParseError, match="'jx' is not a card"):
        ROMAN.value("jx")


@pytest.mark.parametrize("text", ["7 di coppe", "7 coppe", "7b"])
def test_an_italian_suit_is_not_taken_for_the_english_one_with_its_letter(text):
    with pytest.raises(pz.ParseError, match="is not a card"):
        pz.Roman(deck=40).deal(1).locate(text)
