"""Facts that no release may change: users store seeds and move ids."""

import pytest

import pazienza as pz

DEALS = [
    (
        pz.Roman(),
        42,
        "KH\n9C AS\n4S 2C 2D\nJC JH 2S AH\nQD 8S 8D AD KS\n8C 4C 5S 10H 10S 5H\nstock: 3C 9H 4H 6H 6D ",
        8,
    ),
    (pz.Roman(deck=40), 42, "KH\n7C AS\n3S 2C AD\nJC 7H JD KS\nQD 5S QH JH JS\n6C 3C 2S 4H 3D 5D\n", 1),
    (pz.Montana(), 42, "KH 9C -- 4S 2C 2D JC JH 2S -- QD 8S 8D\n-- KS 8C 4C 5S ", 2431),
    (pz.Montana(), "pysol:1", "JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S --\nQC KH 3H 2S KS ", 440),
    (pz.Pyramid(), "pysol:12370", "6D\n7H QS\n10H 4C 2C\nKC 7D QD AC\n2H 9S 5S 2S 7C\n3H AS 6C ", 172),
    (pz.Pyramid(), 42, "KH\n9C AS\n4S 2C 2D\nJC JH 2S AH\nQD 8S 8D AD KS\n8C 4C 5S 10H 10S 5H\n3C 9H ", 1286),
    (pz.Addiction(), 42, "KH 9C -- 4S 2C 2D JC JH 2S -- QD 8S 8D\n-- KS 8C 4C 5S ", 5392),
    (pz.TrumpsRow(), 42, "T2 QC 8S NS 3C T8 2S -- 10S -- KC 6H T11 T10\nT13 T21 7C ", 4409),
    (pz.TrumpsRow(), "pysol:1", "KH T9 QS NS 4C 2H 3H 8H QC JH T6 6C 8D T2\nFOOL 9D 6S ", 697),
    (pz.TrumpsRow(), f"pysol:{10**20}", "2C KH 3D ND T2 10D T18 T5 QD KC 4S T19 KS NH\nQH NC 8C ", 12389),
]


@pytest.mark.parametrize(("rules", "seed", "start"), [deal[:3] for deal in DEALS])
def test_a_seed_gives_its_deal(engine, rules, seed, start):
    assert engine.deal(rules, seed).position().startswith(start)


@pytest.mark.parametrize(("rules", "seed", "sequences"), [(*deal[:2], deal[3]) for deal in DEALS])
def test_a_deal_has_its_number_of_five_move_openings(rules, seed, sequences):
    assert rules.deal(seed).perft(5) == sequences


@pytest.mark.parametrize(
    ("rules", "ids"),
    [
        (pz.Roman(), {"10C": 0, "KD": 7, "AC+9C": 8, "5C+5S": 32, "3H+7C": 75, "5D+5H": 109, "draw": 110}),
        (pz.TrumpsRow(), {"2C@1": 0, "3C": 4, "NC": 13, "2H@3": 34, "T2": 64, "FOOL": 84, "redeal": 85}),
        (pz.Montana(), {"2C@1": 0, "3C": 4, "QC": 13, "2H@3": 32, "KD": 59, "redeal": 60}),
        (pz.Addiction(), {"2C@1": 0, "3C": 4, "QC": 13, "2H@3": 32, "KD": 59, "redeal": 60}),
        (pz.Pyramid(), {"KC": 0, "KD": 3, "AC+QC": 4, "AC+QS": 5, "6D+7D": 99, "draw": 100, "redeal": 101}),
    ],
)
def test_a_move_has_its_id(rules, ids):
    assert {text: rules.move(text).id for text in ids} == ids
    assert len(rules.moves) == max(ids.values()) + 1


def test_a_text_gives_its_seed():
    assert pz.seed_from_text("2026-12-25") == 0xCDB5FA473E748CE9
    assert pz.seed_from_text("é") == 0x4A99557E4033C353
