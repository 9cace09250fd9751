"""Reading and working the board in a browser."""

import re
from xml.etree import ElementTree

from selenium.common import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

import pazienza as pz
from pazienza._views import view_of

HOSTILE = '</script><img src=x onerror="document.title=1"><b>'
# The text of each card that shows, with the place where the browser has drawn it.
TABLE = """
const table = (root) => {
    const unplace = root.querySelector(".table svg").getScreenCTM().inverse();
    return Object.fromEntries([...root.querySelectorAll(".cards > g")].map((card) => {
        const { e, f } = unplace.multiply(card.getScreenCTM());
        return [card.querySelector("title").textContent, [Math.round(e), Math.round(f)]];
    }));
};
"""
# A slow connection: the reply to the page's next request arrives only once `release()` is called.
HOLD_NEXT_REPLY = """
const realFetch = fetch;
const released = new Promise((resolve) => { window.release = resolve; });
window.fetch = async (...given) => {
    window.fetch = realFetch;
    const response = await realFetch(...given);
    const text = await response.text();
    window.isHeld = true;
    await released;
    return { ok: response.ok, status: response.status, text: async () => text };
};
"""


def find(page, selector):
    return page.find_element("css selector", selector)


def find_all(page, selector):
    return page.find_elements("css selector", selector)


def press(page, name):
    find(page, f"[name={name}]").click()


def until(page, condition):
    wait = WebDriverWait(page, 60, 0.005, [StaleElementReferenceException])
    return wait.until(lambda _: condition())


def cards_on_board(page):
    return page.execute_script(f"{TABLE} return table(document)")


def cards_in_picture(game):
    faces = ElementTree.fromstring(game.svg()).findall("{*}g")
    return {face[0].text: [int(n) for n in re.findall(r"\d+", face.get("transform"))] for face in faces}


def framed(page, arrow):
    """The corners of the places that an arrow joins."""
    frames = find_all(page, f".arrows .{arrow} rect")
    return [[int(frame.get_dom_attribute(axis)) for axis in "xy"] for frame in frames]


def corners(game, move):
    """Where the cards of a move in a gap game lie before it, and after it."""
    later = game.copy()
    later.play(move)
    return [cards_in_picture(position)[str(card)] for card in move.cards for position in (game, later)]


def words_of(game, move):
    return view_of(game).move_words(game, move)


def opened(page):
    """The page, once it has drawn its table."""
    until(page, lambda: page.execute_script("return document.querySelector('.places button') !== null"))
    return page


def on_start_screen(page):
    """The page, once it has the rules of the chosen game."""
    until(page, lambda: page.execute_script("return document.querySelector('.start .rules p') !== null"))
    return page


def choose(page, name):
    find(page, f'.games label:has([value="{name}"])').click()


def place(page, name):
    return find(page, f'.places [aria-label$=", {name}"]')


def cell(at):
    return f"row {at[0] + 1}, column {at[1] + 1}"


def point(page, game, move):
    """Clicks the places of a move until the board takes it. Where they leave a choice, it has a button."""
    names = [
        cell(at) if (at := game.locate(card)) else "waste" if card in game.waste else "stock"
        for card in move.cards
    ]
    names += [cell(at) for at in [game.destination(move)] if at] + ["stock"] * (move.kind == "draw")
    count = len(game.history)
    for name in names:
        chosen = len(find_all(page, ".places .chosen"))
        place(page, name).click()
        until(page, lambda: has_moved(page, count) or len(find_all(page, ".places .chosen")) > chosen)  # noqa: B023
        if has_moved(page, count):
            return
    find(page, f'.choices [value="{move}"]').click()
    until(page, lambda: has_moved(page, count))


def has_moved(page, count):
    moves = "document.querySelector('[type=range]').max"
    return page.execute_script(f"return !document.querySelector('.entry').hidden || {moves} > {count}")


def assert_shows(page, game):
    until(
        page,
        lambda: cards_on_board(page) == cards_in_picture(game) and not find(page, ".entry").is_displayed(),
    )


def saved(rules, suffix=""):
    return pz.Replay.load(f"pazienza-{rules.name}{suffix}.json")


def type_in(page, text):
    page.execute_script("arguments[0].value = arguments[1]", find(page, "textarea"), text)
    find(page, "textarea").send_keys(Keys.ENTER)
