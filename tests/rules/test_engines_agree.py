"""The two engines against each other on arbitrary input, errors included."""

from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pazienza as pz
from pazienza import _core, reference
from pazienza._core import PositionFault
from pazienza._text.position import read_position
from positions import TAROCK, fresh_deck, played, view
from variants import DEFAULTS, GAPS_VARIANTS, VARIANTS

EVERY_MOVE = [move for rules in DEFAULTS for move in rules.moves]
WORDS = [*TAROCK, "--", "?", "0", "99", "100", "stock:", "waste:", "removed:", "redeals:", "1C", "T22"]

variants = st.sampled_from(VARIANTS)
integer_seeds = st.integers(0, 2**64 - 1)
pysol_seeds = st.one_of(
    st.integers(1, 40_000).map("pysol:{}".format),
    st.integers(1, 10**20).map("pysol:{}".format),
    st.integers(1, 2**33 - 1).map("pysol:ms{}".format),
)
arbitrary_moves = st.one_of(
    st.sampled_from(EVERY_MOVE).map(str),
    st.integers(-2, 120),
    st.integers(),
    st.lists(st.sampled_from([*TAROCK, "+", "@", "1", "5", " "]), max_size=3).map("".join),
    st.text(max_size=5),
    st.sampled_from([None, 1.0, True, b"draw", ("KS",)]),
)
more_examples = settings(max_examples=2 * settings().max_examples)


def outcome(action, *arguments):
    """What the call gave, or the kind of its error."""
    try:
        return action(*arguments)
    except (pz.PazienzaError, TypeError) as error:
        return type(error)


def assert_same_to_the_end(native, model):
    while not model.is_over:
        assert view(native) == view(model)
        move = model.legal_moves()[0]
        native.play(move)
        model.play(move)
    assert view(native) == view(model)


@st.composite
def mutated_positions(draw):
    """Rules, and the text of a position from a game with a few words or lines changed."""
    rules = draw(variants)
    text = played(rules.deal(draw(st.integers(0, 99))), draw(st.integers(0, 60))).position()
    lines = [line.split() for line in text.splitlines()]
    if rules.name == "roman" and draw(st.booleans()):
        lines[6] = ["stock:", "?"]
        lines.append(["removed:", *(card for card in fresh_deck(rules) if card not in text.split())])

    def a_place():
        line = draw(st.sampled_from([line for line in lines if line]))
        return line, draw(st.integers(0, len(line) - 1))

    for change in draw(st.lists(st.sampled_from(["swap", "swap", "put", "add", "drop", "line"]), max_size=3)):
        line, place = a_place()
        if change == "swap":
            other_line, other_place = a_place()
            line[place], other_line[other_place] = other_line[other_place], line[place]
        elif change == "put":
            line[place] = draw(st.just("--") | st.sampled_from(WORDS))
        elif change == "add":
            line.insert(place, draw(st.sampled_from(WORDS)))
        elif change == "drop":
            del line[place]
        else:
            lines.remove(line)
    return rules, "\n".join(" ".join(line) for line in lines if line)


@given(variants, integer_seeds | pysol_seeds)
def test_deals_agree(rules, seed):
    assert outcome(lambda: view(rules.deal(seed))) == outcome(lambda: view(reference.deal(rules, seed)))


@settings(max_examples=settings().max_examples // 4)
@given(st.sampled_from(GAPS_VARIANTS), pysol_seeds)
def test_the_redeals_of_pysol_seeds_agree(rules, seed):
    assert_same_to_the_end(rules.deal(seed), reference.deal(rules, seed))


@pytest.mark.parametrize("seed", [1, "pysol:1", "pysol:32000"])
def test_a_game_of_99_redeals_agrees_forwards_and_backwards(seed):
    # The Mersenne Twister refills its state many times on the way.
    rules = pz.TrumpsRow(redeals=99, redeal="any_time")
    native, model = rules.deal(seed), reference.deal(rules, seed)
    for step in ["play"] * 99 + ["undo"] * 60 + ["play"] * 60:
        for game in native, model:
            game.play("redeal") if step == "play" else game.undo()
        assert view(native) == view(model)


@more_examples
@given(variants, integer_seeds, st.integers(0, 40), st.lists(st.just("undo") | arbitrary_moves, max_size=12))
def test_arbitrary_moves_have_the_same_effect_or_the_same_kind_of_error(rules, seed, depth, moves):
    native, model = played(rules.deal(seed), depth), played(reference.deal(rules, seed), depth)
    for move in moves:
        if move == "undo":
            assert str(outcome(native.undo)) == str(outcome(model.undo))
        else:
            assert outcome(native.play, move) == outcome(model.play, move)
        assert view(native) == view(model)


def strictly(shape, text, parse_strict):
    try:
        return parse_strict(text)
    except PositionFault as fault:
        raise pz.ParseError(fault.args[0]) from None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tidy", "reader"), [(_core.tidy_position, read_position), (str, strictly)], ids=["loose", "strict"]
)
@more_examples
@given(position=mutated_positions(), seed=integer_seeds)
def test_a_mutated_position_is_refused_by_both_or_plays_the_same(tidy, reader, position, seed):
    """The loose reader refuses much by itself, so the engines' own parsers are also tried without it."""
    rules, text = position
    with (
        patch.object(_core, "tidy_position", tidy),
        patch("pazienza._text.position.read_position", reader),
        patch.object(reference, "read_position", reader),
    ):
        native, model = outcome(rules.setup, text, seed), outcome(reference.setup, rules, text, seed)
    if pz.ParseError in (native, model):
        assert native is model
    else:
        assert_same_to_the_end(native, model)


@given(variants, integer_seeds, st.integers(0, 30))
def test_perft_agrees(rules, seed, moves):
    native, model = played(rules.deal(seed), moves), played(reference.deal(rules, seed), moves)
    assert native.perft(2) == model.perft(2)
