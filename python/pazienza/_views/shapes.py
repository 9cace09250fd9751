"""Cards, cells and labels as SVG.

Nothing has an id or a class: a notebook puts all its pictures in one document, where those would clash.
"""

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


def table(corner: Point, height: int, name: str) -> str:
    """The start of a picture whose cards reach to `corner`: all but its contents and its end tag."""
    width = corner[0] + MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" role="img" '
        f'font-family="Helvetica, Arial, sans-serif" font-weight="bold">\n<title>{escape(name)}</title>\n'
        f'<rect width="{width}" height="{height}" rx="8" fill="#256b4a"/>'
    )


def face(card: Card, at: Point, paper: str) -> str:
    """A card face up."""
    colour, shape = _SUITS[card.suit]
    is_trump = card.suit == "T"
    if is_trump:
        size = 12 if card.rank == "FOOL" else 16
        index = f'<text x="22" y="19" font-size="{size}" text-anchor="middle">{card.rank}</text>'
    else:
        index = (
            f'<text x="4" y="19" font-size="16">{card.rank}</text>'
            f'<path d="{shape}" transform="translate(35 13) scale(.55)"/>'
        )
    return (
        f'<g transform="translate({at[0]} {at[1]})" fill="{colour}"><title>{card}</title>'
        + _box((0, 0), f'fill="{paper}" stroke="#17352a"')
        + f'{index}<path d="{shape}" transform="translate(22 41) scale(1.2)"/></g>'
    )


def back(at: Point) -> str:
    """A card face down."""
    x, y = at
    return _box(at, f'fill="{WHITE}" stroke="#17352a"') + (
        f'<rect x="{x + 4}" y="{y + 4}" width="{WIDTH - 8}" height="{HEIGHT - 8}" rx="2" fill="#35589c"/>'
        f'<path d="{_SUITS["D"][1]}" transform="translate({x + WIDTH // 2} {y + HEIGHT // 2}) scale(1.6)" '
        f'fill="none" stroke="{WHITE}"/>'
    )


def gap(at: Point) -> str:
    """A place without a card."""
    return _box(at, 'fill="#1b5238"')


def arrival(at: Point) -> str:
    """A frame round the card that the last move put here."""
    return _box(at, f'fill="none" stroke="{_MARK}" stroke-width="4"')


def departure(at: Point) -> str:
    """A broken frame where the last move took a card away."""
    return _box(at, f'fill="none" stroke="{_MARK}" stroke-width="2.5" stroke-dasharray="6 4"')


def label(text: str, at: Point, anchor: str) -> str:
    return (
        f'<text x="{at[0]}" y="{at[1]}" text-anchor="{anchor}" font-size="13" font-weight="normal" '
        f'fill="{WHITE}">{escape(text)}</text>'
    )


def _box(at: Point, paint: str) -> str:
    return f'<rect x="{at[0]}" y="{at[1]}" width="{WIDTH}" height="{HEIGHT}" rx="4" {paint}/>'
