"""Our own text in another case or spacing skips the reader of loose text, and must give the same game."""

import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pazienza as pz
from pazienza._rules import setup_with_note
from variants import VARIANTS

CHANGES = {
    "a last newline": lambda text: text + "\n",
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n") + "\n\n",
    "indents": lambda text: "  " + text.replace("\n", " \n    "),
    "wide spaces": lambda text: text.replace(" ", "   "),
    "lower case": str.lower,
    "upper case": str.upper,
    "title case": str.title,
    "a comment": lambda text: "# montana --seed 1\n" + text,
}
NOISE = st.sampled_from(
    [*" \t\n\r\x0b\x1c\x85#:?-,", "# ", "\n# ", "\n# redeals: 0", "\n#N/A", "\n# a\x0c2C"]
)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_the_reader_of_loose_text_is_not_needed(variant, change, monkeypatch):
    monkeypatch.delattr("pazienza._text.position.read_position")
    text = variant.deal(5).position()
    assert variant.setup(change(text), 1).position() == text


def outcome(setup):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return setup().position()
        except pz.ParseError as error:
            return str(error)


@pytest.mark.slow
@settings(max_examples=max(1000, settings().max_examples))
@given(
    st.sampled_from(VARIANTS),
    st.integers(0, 10**6),
    st.lists(st.sampled_from(list(CHANGES)), max_size=3),
    st.lists(st.tuples(st.integers(0, 400), NOISE), max_size=2),
)
def test_both_readers_agree(rules, seed, changes, insertions):
    replay = pz.simulate(rules, [seed]).replay(0)
    text = replay.at(seed % (len(replay.moves) + 1)).position()
    for name in changes:
        text = CHANGES[name](text)
    for place, noise in insertions:
        text = text[:place] + noise + text[place:]
    loosely = outcome(lambda: setup_with_note(rules, text, 1, is_real=False)[0])
    assert outcome(lambda: rules.setup(text, 1)) == loosely
