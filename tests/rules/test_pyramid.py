"""Each sentence of Pyramid's rules, on both engines."""

import pytest

import pazienza as pz
from positions import FRENCH, cells, legal, pile, pyramid


@pytest.fixture
def at(engine):
    def game(*rows, clear="pyramid", **lines):
        return engine.setup(pz.Pyramid(clear=clear), pyramid(*rows, **lines), 0)

    return game


def test_the_deal_is_seven_rows_and_a_stock_of_the_other_cards(engine):
    text = engine.deal(pz.Pyramid(), 3).position()
    assert [len(row) for row in cells(text)] == [1, 2, 3, 4, 5, 6, 7]
    assert sorted([card for row in cells(text) for card in row] + pile(text, "stock:")) == sorted(FRENCH)
    assert text.endswith("\nwaste:\nredeals: 2")


@pytest.mark.parametrize("pair", ["AC+QH", "2S+JS", "3H+10C", "4D+9D", "5C+8S", "6H+7C"])
def test_two_free_cards_that_sum_to_thirteen_go_together_lower_value_first(at, pair):
    game = at("KC", " ".join(reversed(pair.split("+"))))
    assert legal(game) == [pair]
    game.play(pair)
    assert legal(game) == ["KC"]


@pytest.mark.parametrize("rows", [("KC", "3H 7C"), ("KC", "10C AC"), ("6H", "7C --")])
def test_no_other_sum_goes_nor_a_card_with_one_that_covers_it(at, rows):
    assert at(*rows).status == "lost"


def test_the_tops_of_the_stock_and_the_waste_are_free_and_may_pair(at):
    game = at("7D", stock="6C 6S", waste="6H 7C")
    assert legal(game) == ["6C+7C", "6C+7D", "draw"]
    game.play("6C+7C")
    assert legal(game) == ["6S+7D", "6H+7D", "draw"]


def test_a_draw_puts_the_top_of_the_stock_on_the_waste(at):
    game = at("AC", stock="KC 3C", waste="4C")
    game.play("draw")
    assert game.position() == pyramid("AC", stock="3C", waste="4C KC")


def test_a_redeal_turns_the_waste_over_unshuffled(at):
    game = at("AC", waste="2C 3C 4C", redeals=2)
    game.play("redeal")
    assert game.position() == pyramid("AC", stock="2C 3C 4C", redeals=1)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ({"stock": "2C", "waste": "3C", "redeals": 1}, "until the stock is empty"),
        ({"redeals": 1}, "the waste is empty"),
        ({"waste": "3C"}, "no redeal is left"),
    ],
)
def test_a_redeal_needs_an_empty_stock_a_waste_and_a_redeal_left(at, lines, cause):
    assert "redeal" not in legal(at("KC", **lines))
    with pytest.raises(pz.IllegalMoveError, match=cause):
        pz.Pyramid().setup(pyramid("KC", **lines)).play("redeal")


@pytest.mark.parametrize(
    ("clear", "status", "scores"), [("pyramid", "won", [27, 28]), ("deck", "playing", [49, 51])]
)
def test_the_score_counts_what_must_be_cleared(at, clear, status, scores):
    game = at("6C", stock="7C KH", clear=clear)
    before = game.score
    game.play("6C+7C")
    assert (game.status, [before, game.score], game.is_over) == (status, scores, status == "won")


def test_the_stock_is_hidden_below_its_top_until_the_first_redeal(at):
    game = at("6C", stock="7C 2H AD", redeals=2)
    assert list(map(str, game.unseen)) == ["2H", "AD"]
    assert (game.reveals("6C+7C"), game.reveals("draw")) == (True, True)
    game.play("draw", shown="AD")
    assert pile(game.position(), "stock:") == ["AD", "2H"]
    for move in "draw", "draw", "redeal":
        game.play(move)
    assert (game.unseen, game.reveals("draw")) == ((), False)


def test_only_the_seen_stock_is_shown_and_only_the_unseen_is_resampled():
    first, second = (pz.Pyramid().setup(pyramid("6C", stock="7C 2H AD 3S", redeals=left)) for left in (2, 1))
    assert (first.view()["stock"], second.view()["stock"]) == (["7C"], ["7C", "2H", "AD", "3S"])
    assert ("2H" in str(first), "2H" in str(second)) == (False, True)
    orders = [{game.resample(seed).position() for seed in range(60)} for game in (first, second)]
    assert list(map(len, orders)) == [6, 1]


def test_an_unknown_stock_is_its_top_card_and_a_question_mark(engine):
    dealt = pz.Pyramid().deal(1)
    rows = dealt.position().splitlines()[:7]
    text = engine.setup(dealt.rules, pyramid(*rows, stock=f"{dealt.stock[0]} ?", redeals=2), 5).position()
    assert text == dealt.resample(5).position() != dealt.position()
    for stock, redeals, cause in ("?", 2, "top card"), (f"{dealt.stock[0]} ?", 1, "has been seen"):
        with pytest.raises(pz.ParseError, match=f"line 8: .*{cause}"):
            engine.setup(dealt.rules, pyramid(*rows, stock=stock, redeals=redeals), 0)
