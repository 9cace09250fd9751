"""What the Python layer relies on in the native module, and no public name shows."""

import pytest

import pazienza as pz
from pazienza._core import NativeVectorEnv, PositionFault
from pazienza._rules import engine_of

PYRAMID = """AC
2C 3C
4C 5C 6C
7C JC QC KC
AS 2S 3S 4S 5S
6S 7S JS QS KS AH
stock: 2H
waste:"""


@pytest.mark.parametrize(
    ("old", "new", "fields"),
    [
        ("2H", "5C", ("5C stands twice", 7, "5C")),
        ("6C", "8C", ("8C is not in the Italian deck", 3, "8C")),
        ("3C", "--", ("card 2 of row 2 is removed, but 5C still covers it", 2, "5C")),
        (" KC", "", ("row 4 has 3 cells, but needs 4", 4, None)),
        ("waste:", "waste:\nmore", ("unexpected text 'more'", 9, None)),
        ("\nwaste:", "", ("the line 'waste:' is missing", None, None)),
    ],
)
def test_a_fault_in_a_position_has_its_line_and_its_card_as_fields(old, new, fields):
    rules = pz.Roman(deck=40)
    with pytest.raises(PositionFault) as caught:
        engine_of(rules).setup(rules, PYRAMID.replace(old, new), 0)
    assert caught.value.args == fields


def test_a_saved_action_that_is_no_move_is_refused():
    with pytest.raises(pz.PazienzaError, match="action 200 of game 1 is no move"):
        NativeVectorEnv(
            engine_of(pz.Roman()),
            [(0, b"", False, None, None), (1, bytes([200]), False, None, None)],
            None,
            False,
        )
