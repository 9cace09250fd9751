"""Cards, cells and labels as SVG.

Nothing has an id or a class: a notebook puts all its pictures in one document, where those would clash.
"""

from functools import cache
from html import escape
from typing import TypeAlias

from pazienza._core import Card

Point: TypeAlias = tuple[int, int]

WIDTH, HEIGHT = 44, 60
MARGIN, LINE_HEIGHT = 16, 20
WHITE, GREY, CREAM = "#ffffff", "#d5dad6", "#fdf0bd"
_MARK = "#ff8a1f"
_BLACK, _RED, _BLUE = "#1d2228", "#c4222e", "#3d3a9e"

# Each suit's colour, and its shape in a square from -10 to 10.
_SUITS = {
    "C": (
        _BLACK,
        "M-3-2a4.7 4.7 0 1 1 6 0a4.7 4.7 0 1 1-2 6.5q0 4 3 5.5h-8q3-1.5 3-5.5a4.7 4.7 0 1 1-2-6.5z",
    ),
    "S": (_BLACK, "M0-10c3 5 9 7.5 9 12c0 5-6 5.5-8 2q0 4.5 3 6h-8q3-1.5 3-6c-2 3.5-8 3-8-2c0-4.5 6-7 9-12z"),
    "H": (_RED, "M0 10c-3-5-9.5-9-9.5-14c0-6 8-7 9.5-1c1.5-6 9.5-5 9.5 1c0 5-6.5 9-9.5 14z"),
    "D": (_RED, "M0-10l8 10l-8 10l-8-10z"),
    "T": (_BLUE, "M0-10l2.6 6.6l7.2 .4l-5.6 4.6l1.9 7l-6.1-4l-6.1 4l1.9-7l-5.6-4.6l7.2-.4z"),
}

# Ranks are strokes, 6 wide and 10 high, because some programs draw no text, and some machines have no font.
_OVAL = "m3 0q3 0 3 5t-3 5t-3-5t3-5z"
_LETTERS = {
    "0": _OVAL,
    "1": "m1 2l3-2v10",
    "2": "m0 2.5q.5-2.5 3-2.5t3 2.5q0 2-6 7.5h6",
    "3": "m.3 1.5q1-1.5 2.7-1.5c3.5 0 3.5 4.6-.5 4.6c4.8 0 4.5 5.4 .4 5.4q-2 0-2.9-1.7",
    "4": "m4.7 10v-10l-4.9 7.2h6.6",
    "5": "m5.5 0h-4.6l-.6 4.6c7.2-3 7.4 5.4 2.4 5.4q-1.8 0-2.7-1.5",
    "6": "m5.3 .8q-5.3-2.8-5.3 6a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "7": "m0 0h6q-3.5 4.5-4 10",
    "8": "m3 4.6a2.6 2.3 0 1 1 0-4.6a2.6 2.3 0 1 1 0 4.6a3 2.7 0 1 0 0 5.4a3 2.7 0 1 0 0-5.4",
    "9": "m.7 9.2q5.3 2.8 5.3-6a3 3 0 1 0-6 0a3 3 0 1 0 6 0",
    "A": "m-.5 10l4-10l4 10m-1.2-3h-5.6",
    "F": "m6 0h-5.5v10m0-5.2h4.5",
    "J": "m5.5 0v7a2.7 3 0 0 1-5.4 0",
    "K": "m0 0v10m6.3-10l-6.3 6m2.2-2l4.5 6",
    "L": "m.5 0v10h5.5",
    "N": "m0 10v-10l6.5 10v-10",
    "O": _OVAL,
    "Q": "m4 0a4 5 0 0 1 0 10a4 5 0 0 1 0-10m.5 7l3.7 4",
}
_LETTER_STEP = 9
# resvg takes `sans-serif` to mean Arial and draws no text without it, so Linux's usual fonts are named too.
_FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, Noto Sans, sans-serif"
_FONT_SIZE = 13
# A caption's mean width of a character in DejaVu Sans, the widest of those fonts, as a share of the size.
_CHARACTER_WIDTH = 0.52


def table(width: int, height: int, name: str) -> str:
    """The start of a picture: all but its contents and its end tag."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" role="img" '
        f'font-family="{_FONTS}" font-weight="bold">\n<title>{escape(name)}</title>\n'
        f'<rect width="{width}" height="{height}" rx="8" fill="#256b4a"/>'
    )


@cache
def face(card: Card, at: Point, paper: str) -> str:
    """A card face up."""
    colour, shape = _SUITS[card.suit]
    # The rank is large, so that it can be read where a phone shows fourteen cards in a row.
    width = _LETTER_STEP * len(card.rank) - 3
    scale = min(2, (WIDTH - 8) / width)
    return (
        f'<g transform="translate({at[0]} {at[1]})" fill="{colour}"><title>{card}</title>'
        + _box((0, 0), f'fill="{paper}" stroke="#17352a"')
        + _rank(card, (WIDTH - scale * width) / 2, scale)
        + f'<path d="{shape}" transform="translate(22 43) scale(1.15)"/></g>'
    )


def _rank(card: Card, left: float, scale: float) -> str:
    strokes = "".join(f"M{_LETTER_STEP * at} 0{_LETTERS[letter]}" for at, letter in enumerate(card.rank))
    return (
        f'<path d="{strokes}" transform="translate({left:.1f} 6.5) scale({scale:.2g} 2)" fill="none" '
        f'stroke="{_SUITS[card.suit][0]}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def back(at: Point) -> str:
    """A card face down."""
    x, y = at
    return _box(at, f'fill="{WHITE}" stroke="#17352a"') + (
        f'<rect x="{x + 4}" y="{y + 4}" width="{WIDTH - 8}" height="{HEIGHT - 8}" rx="2" fill="#35589c"/>'
        f'<path d="{_SUITS["D"][1]}" transform="translate({x + WIDTH // 2} {y + HEIGHT // 2}) scale(1.6)" '
        f'fill="none" stroke="{WHITE}"/>'
    )


@cache
def gap(at: Point) -> str:
    """A place without a card."""
    return _box(at, 'fill="#1b5238"')


def turn(at: Point) -> str:
    """A hooked arrow in the place before a row goes on in a second line."""
    return (
        f'<path d="M{at[0] + 16} {at[1] + 8}v16q0 6 6 6h14m-6-6l6 6l-6 6" fill="none" stroke="{WHITE}" '
        'stroke-width="2.5" stroke-linecap="round" stroke-linejoin="round" opacity=".7"/>'
    )


def arrival(at: Point) -> str:
    """A frame round the card that the last move put here."""
    return _box(at, f'fill="none" stroke="{_MARK}" stroke-width="4"')


def departure(at: Point) -> str:
    """A broken frame where the last move took a card away."""
    return _box(at, f'fill="none" stroke="{_MARK}" stroke-width="2.5" stroke-dasharray="6 4"')


def label(text: str, at: Point, anchor: str, size: int = _FONT_SIZE) -> str:
    return (
        f'<text x="{at[0]}" y="{at[1]}" text-anchor="{anchor}" font-size="{size}" font-weight="normal" '
        f'fill="{WHITE}">{escape(text)}</text>'
    )


def caption(text: str, width: int, height: int) -> str:
    """The line at the foot of a picture of this size. A long one is set smaller, so that it fits."""
    fitting_size = int((width - 2 * MARGIN) / (len(text) * _CHARACTER_WIDTH))
    return label(text, (MARGIN, height - MARGIN + 2), anchor="start", size=min(_FONT_SIZE, fitting_size))


def pile_label(text: str, at: Point) -> str:
    return label(text, (at[0] + WIDTH // 2, at[1] + HEIGHT + LINE_HEIGHT), anchor="middle")


def _box(at: Point, paint: str) -> str:
    return f'<rect x="{at[0]}" y="{at[1]}" width="{WIDTH}" height="{HEIGHT}" rx="4" {paint}/>'
