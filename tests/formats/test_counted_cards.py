"""A card that is skipped, doubled or mistyped never gives another game without a word."""

import re
import warnings
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pazienza as pz
from command_line import refusal, run
from copies import unpickled
from positions import cells, fresh_deck, pile, played, random_walk, roman
from variants import DEFAULTS

PYRAMIDS = [pz.Roman(), pz.Roman(deck=40), pz.Pyramid()]
DEAL = pz.Pyramid().deal(1).position()


def without(text, *cards):
    return re.sub(rf" (?:{'|'.join(cards)})\b", "", text)


def in_stock(text, rank):
    return next(card for card in pile(text, "stock:") if card[:-1] == rank)


@pytest.mark.parametrize("rules", PYRAMIDS, ids=repr)
def test_a_whole_pyramid_that_lacks_a_card_is_refused_unless_it_is_listed_as_removed(engine, rules):
    text = rules.deal(1).position()
    card = in_stock(text, "3")
    with pytest.raises(pz.ParseError, match=f"a card is missing.*: {card};"):
        engine.setup(rules, without(text, card), 0)
    with pytest.warns(UserWarning, match=f"^{card} cannot have been removed"):
        game = engine.setup(rules, without(text, card).replace("waste:", f"waste:\nremoved: {card}"), 0)
    assert game.position() == without(text, card)


def test_a_card_whose_partner_is_listed_as_removed_is_not_blamed():
    three, ten, five = (in_stock(DEAL, rank) for rank in ("3", "10", "5"))
    text = f"{without(DEAL, three, ten, five)}\nremoved: {three}"
    with pytest.raises(pz.ParseError, match=f"removed it: {five};"):
        pz.Pyramid().setup(text, 0)
    with pytest.warns(UserWarning, match=f"^{five} cannot have been removed"):
        pz.Pyramid().setup(f"{text} {five}", 0)


def test_a_missing_rank_is_named_without_a_made_up_suit():
    with pytest.raises(pz.ParseError, match=r"removed it: 3;"):
        pz.Pyramid().setup(re.sub(r"[CSHD]\b", "", without(DEAL, in_stock(DEAL, "3"))))


def test_a_stock_that_is_mostly_missing_is_told_to_be_unknown():
    text = re.sub(r"(stock: \S+).*", r"\1", DEAL)
    assert re.search(
        r"23 cards are missing.*'stock: 7C \?'", refusal("solve pyramid --position -", stdin=text)
    )


def test_a_whole_pyramid_may_lack_a_pair_or_a_king_and_the_commands_say_so():
    gone = [in_stock(DEAL, rank) for rank in ("3", "10", "K")]
    result = run("deal pyramid --position -", stdin=without(DEAL, *gone))
    assert (result.exit_code, set(re.findall(r"\w+[CSHD]\b", result.stderr))) == (0, set(gone))


@pytest.mark.parametrize(("kept", "odd"), [("5C", "5S, 5H, 5D"), ("3H", "7C, 7S, 7H, 7D")])
def test_part_of_a_pyramid_is_read_and_its_odd_cards_are_named(kept, odd):
    with pytest.warns(UserWarning, match=f"^{odd} cannot all have been removed"):
        assert pz.Roman(deck=40).setup(roman(kept), 0).position() == roman(kept)


@pytest.mark.parametrize("rules", PYRAMIDS, ids=repr)
@pytest.mark.filterwarnings("error")
def test_what_play_reaches_is_set_up_without_a_word(rules):
    for seed in range(10):
        for game in random_walk(rules.deal(seed), seed):
            text = game.position()
            assert rules.setup(text).position() == rules.setup(text.lower()).position() == text


@pytest.mark.parametrize("style", [str, str.lower])
@pytest.mark.filterwarnings("error")
def test_a_stored_game_opens_whatever_its_cards_count(style):
    text = without(DEAL, in_stock(DEAL, "3"))
    replay = pz.Replay(rules=pz.Pyramid(), seed=0, start=style(text), moves=[])
    assert unpickled(pz.Replay.loads(replay.dumps()).game()).position() == text


def could_be_reached(rules, text):
    """Whether the cards that are gone can be removed by the game's own moves."""
    gone = Counter(card[:-1] for card in set(fresh_deck(rules)) - set(text.split()))
    for move in rules.moves:
        ranks = Counter(card.rank for card in move.cards)
        while move.kind == "remove" and ranks <= gone:
            gone -= ranks
    return not gone or rules.name not in ("roman", "pyramid")


@settings(max_examples=600)
@given(st.sampled_from([*DEFAULTS, pz.Roman(deck=40)]), st.integers(0, 99), st.integers(0, 40), st.data())
def test_one_wrong_card_gives_a_message_or_a_position_that_play_could_reach(rules, seed, moves, data):
    text = played(rules.deal(seed), moves).position()
    words = re.split(r"(\s)", text)
    cards = [index for index, word in enumerate(words) if word in fresh_deck(rules)]
    at, other = data.draw(st.sampled_from(cards)), data.draw(st.sampled_from(cards))
    swapped_in = data.draw(st.sampled_from(fresh_deck(rules)))
    mistakes = [
        {at: ""},
        {at: f"{words[at]} {words[at]}"},
        {at: swapped_in},
        {at: words[other], other: words[at]},
    ]
    changes = data.draw(st.sampled_from(mistakes))
    typed = "".join(changes.get(index, word) for index, word in enumerate(words))
    typed = re.sub(r"(?m)^ | $| (?= )", "", typed)
    with warnings.catch_warnings(record=True, action="always") as said:
        try:
            found = rules.setup(typed, 0).position()
        except pz.ParseError:
            return
    assert said or found == text or (cells(found) == cells(typed) and could_be_reached(rules, found))
