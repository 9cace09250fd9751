"""The checks of the Python fuzz target, run briefly on damaged examples."""

import runpy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paths import ROOT

TARGET = runpy.run_path(str(ROOT / "fuzz" / "python_parsers.py"))
EXAMPLES = TARGET["examples"]()
MARKS = [*' \t\r\n,;|:#"\\{}[]-?@+0♥\0\ufeff', "--", "stock:", "redeals", "null", "1e999", '"meta":']
PATCHES = st.sampled_from(MARKS).map(str.encode) | st.binary(max_size=4)


@pytest.mark.parametrize("check", TARGET["CHECKS"], ids=lambda check: check.__name__)
@settings(max_examples=200)
@given(data=st.data())
def test_damaged_input_is_read_consistently_or_refused_briefly(check, data):
    its_own = [one for one in EXAMPLES if TARGET["CHECKS"][one[0] // len(TARGET["RULES"])] is check]
    damaged = bytearray(data.draw(st.sampled_from(its_own)))
    for _ in range(data.draw(st.integers(0, 3))):
        start = data.draw(st.integers(1, len(damaged)))
        damaged[start : start + data.draw(st.integers(0, 8))] = data.draw(PATCHES)
    TARGET["fuzz"](bytes(damaged))
