"""Reading and working the board in a browser."""

import re
from xml.etree import ElementTree

from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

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
