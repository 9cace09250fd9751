"""Seeds, generators and the shuffle, on both engines."""

import random

import pytest

import pazienza as pz
from pazienza.reference._shuffle import SplitMix64
from positions import FRENCH, FRENCH_RANKS, TAROCK, cells, fresh_deck, montana, pile, roman


def splitmix(seed):
    return SplitMix64(seed).below


def twister(number):
    generator = random.Random(number)
    return lambda n: int(generator.random() * n)


def microsoft(number, output):
    state = number

    def below(n):
        nonlocal state
        state = (state * 214013 + 2531011) & 0xFFFFFFFF
        return output(state >> 16) % n

    return below


def dealt(cards, below):
    """Each step of the shuffle settles the card that is dealt next."""
    cards, order = list(cards), []
    while len(cards) > 1:
        place = below(len(cards))
        order.append(cards[place])
        cards[place] = cards[-1]
        cards.pop()
    return order + cards


def laid_out(game):
    return [card for row in cells(game.position()) for card in row]


def without_aces(cards):
    return ["--" if card[0] == "A" or card == "T1" else card for card in cards]


def test_splitmix64_gives_its_known_outputs():
    below = splitmix(0)
    assert [below(2**64) for _ in range(3)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


@pytest.mark.parametrize("seed", [0, 1, 2**63, 2**64 - 1])
@pytest.mark.parametrize("deck", [52, 40])
def test_roman_deals_from_the_end_peak_first_and_the_stock_goes_on_in_that_order(engine, deck, seed):
    rules = pz.Roman(deck=deck)
    game = engine.deal(rules, seed)
    assert laid_out(game) + pile(game.position(), "stock:") == dealt(fresh_deck(rules), splitmix(seed))


@pytest.mark.parametrize("number", [32000, 2**32 - 1, 2**32, 2**64, 10**20])
@pytest.mark.parametrize("rules", [pz.Montana(), pz.TrumpsRow()], ids=["montana", "trumps-row"])
def test_a_large_pysol_number_uses_pythons_random(engine, rules, number):
    game = engine.deal(rules, f"pysol:{number}")
    assert laid_out(game) == without_aces(dealt(fresh_deck(rules), twister(number)))


@pytest.mark.parametrize(
    ("seeds", "output"),
    [
        (["1", "31999", "ms1", "ms32000", f"ms{2**31 - 1}"], lambda high: high & 0x7FFF),
        ([f"ms{2**31}", f"ms{2**32 - 1}"], lambda high: high | 0x8000),
        ([f"ms{2**32}", f"ms{2**33 - 1}"], lambda high: high + 1),
    ],
    ids=["low", "middle", "high"],
)
def test_the_microsoft_generator_shuffles_a_french_deck_that_is_in_order_by_rank(engine, seeds, output):
    by_rank = [rank + suit for rank in FRENCH_RANKS for suit in "CDHS"]
    for seed in seeds:
        for rules, deck in (pz.Montana(), by_rank), (pz.TrumpsRow(), TAROCK):
            below = microsoft(int(seed.removeprefix("ms")), output)
            assert laid_out(engine.deal(rules, f"pysol:{seed}")) == without_aces(dealt(deck, below))


@pytest.mark.parametrize(("seed", "generator"), [(1, splitmix), ("pysol:40000", lambda _: twister(40000))])
def test_each_redeal_goes_on_where_the_last_shuffle_stopped(engine, seed, generator):
    below = generator(seed)
    game = engine.deal(pz.Montana(redeal="any_time"), seed)
    dealt(FRENCH, below)
    assert game.score == 0
    for _ in range(2):
        loose = [card for card in laid_out(game) if card != "--"]
        game.play("redeal")
        assert [card for card in laid_out(game) if card != "--"] == dealt(loose, below)


def test_a_set_up_games_generator_is_fresh_and_shuffles_only_the_cards_outside_sequences(engine):
    game = engine.setup(pz.Montana(), montana("2C..9C KC -- QC..10C", "2S..JS KS -- QS", redeals=1), 5)
    game.play("redeal")
    first, second, *_ = cells(game.position())
    assert first[9:] + second[11:] == dealt(["KC", "QC", "JC", "10C", "KS", "QS"], splitmix(5))


def test_an_unknown_stock_is_the_unnamed_cards_shuffled_and_dealt(engine):
    unnamed = FRENCH[5:25]
    text = roman("AC", stock="?", waste="2C") + "\nremoved: " + " ".join(FRENCH[2:5] + FRENCH[25:])
    game = engine.setup(pz.Roman(), text, 9)
    assert game.position() == roman("AC", stock=" ".join(dealt(unnamed, splitmix(9))), waste="2C")


def test_a_hash_and_leading_zeros_are_dropped(engine):
    rules = pz.Montana()
    assert engine.deal(rules, "pysol:#00024").position() == engine.deal(rules, "pysol:24").position()


def test_roman_refuses_pysol_seeds(engine):
    with pytest.raises(pz.ParseError, match="PySolFC"):
        engine.deal(pz.Roman(), "pysol:1")


def test_setup_refuses_pysol_seeds(engine):
    with pytest.raises(pz.ParseError, match="PySolFC"):
        engine.setup(pz.Montana(), montana(), "pysol:1")
