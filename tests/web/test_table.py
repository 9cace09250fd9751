"""The feel of the table: dragging, shortcuts, and a layout that stays still."""

import re
from importlib.resources import files

import pytest
from selenium.webdriver import ActionChains, Keys

import pazienza as pz
from boards import assert_shows, cell, find, find_all, has_moved, opened, place, press, saved, until
from positions import after

CENTRE = """
const { x, y, width, height } = arguments[0].getBoundingClientRect();
return [x + width / 2, y + height / 2];
"""
# Where these are in the document, so that scrolling does not count.
BOXES = """
return [".table", "[name=undo]", "[name=next]"].map((selector) => {
    const { x, y, width } = document.querySelector(selector).getBoundingClientRect();
    return [x, y + scrollY, width].map(Math.round);
});
"""


def drag_by_mouse(page, start, end):
    ActionChains(page, duration=0).drag_and_drop(place(page, start), place(page, end)).perform()


def drag_by_finger(page, start, end):
    first, last = (page.execute_script(CENTRE, place(page, name)) for name in (start, end))
    for kind, points in ("touchStart", [first]), ("touchMove", [last]), ("touchEnd", []):
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        page.execute_cdp_cmd("Input.dispatchTouchEvent", touch)


@pytest.mark.slow
@pytest.mark.parametrize(("drag", "width"), [(drag_by_mouse, 1200), (drag_by_finger, 390)])
def test_a_card_is_dragged_to_its_gap_and_goes_back_from_anywhere_else(serve, browse, drag, width):
    page = opened(browse(serve("montana --seed pysol:1").address, width=width))
    game = pz.Montana().deal("pysol:1")
    drag(page, cell(game.locate("QS")), cell(game.locate("6S")))
    assert_shows(page, game)
    drag(page, cell(game.locate("6S")), cell(game.destination("6S")))
    until(page, lambda: has_moved(page, 0))
    assert_shows(page, after(game, "6S"))
    assert saved(game.rules).moves == after(game, "6S").history


@pytest.mark.slow
def test_a_card_is_dragged_onto_its_partner_and_from_the_stock_to_the_waste(serve, browse):
    page, game = opened(browse(serve("pyramid --seed 7").address)), pz.Pyramid().deal(7)
    # A click on either of these would play a move.
    drag_by_mouse(page, cell(game.locate("2C")), cell(game.locate("4H")))
    drag_by_mouse(page, "stock", cell(game.locate("4H")))
    drag_by_mouse(page, cell(game.locate("2H")), cell(game.locate("JC")))
    assert_shows(page, after(game, "2H+JC"))
    drag_by_mouse(page, "stock", "waste")
    until(page, lambda: has_moved(page, 1))
    assert_shows(page, after(game, "2H+JC", "draw"))
    assert find(page, '.choices [value="draw"]').text == "Draw 10♣"


@pytest.mark.slow
@pytest.mark.parametrize("modifier", [Keys.CONTROL, Keys.META], ids=["control", "command"])
def test_ctrl_z_undoes_and_with_shift_redoes(serve, browse, modifier):
    page, game = opened(browse(serve("montana --seed pysol:1").address)), pz.Montana().deal("pysol:1")
    card = place(page, cell(game.locate("6S")))
    card.send_keys(Keys.ENTER)
    assert_shows(page, after(game, "6S"))
    card.send_keys(modifier, "z")
    assert_shows(page, game)
    card.send_keys(modifier, Keys.SHIFT, "z")
    assert_shows(page, after(game, "6S"))


@pytest.mark.slow
@pytest.mark.parametrize("width", [1440, 390])
@pytest.mark.parametrize("name", ["pyramid", "montana"])
def test_no_panel_moves_the_table_or_the_buttons(serve, browse, name, width):
    page = opened(browse(serve(f"{name} --seed 7").address, width=width))
    before = page.execute_script(BOXES)
    find_all(page, ".playable")[-1].send_keys(Keys.ENTER)
    for button, panel in ("chances", ".chances"), ("line", ".line"):
        press(page, button)
        until(page, find(page, panel).is_displayed)
        assert page.execute_script(BOXES) == before
    assert page.execute_script("return document.documentElement.scrollWidth") <= width
    assert find(page, ".table").size["width"] > 0.9 * find(page, ".felt").size["width"]


def test_the_board_uses_none_of_these_things_that_safari_16_lacks():
    for path in (files("pazienza._views") / "board").iterdir():
        text = path.read_text("utf-8")
        assert not re.search(r"groupBy|color-mix|field-sizing|\(\?<[=!]", text), path.name
        if path.name.endswith(".css"):
            without_at_rules = re.sub(r"@[^{]*\{", "", text)
            assert not re.search(r"\{[^}]*\{", without_at_rules), f"{path.name} nests a rule"
