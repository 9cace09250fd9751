"""Checks the remarks of a position: its titles, status lines and unknown JSON keys.

A remark is skipped, and an assumption quotes it so that the user can tell if it mattered. It is refused
instead if it plainly does matter, which is when it:
- names a rule that differs from those in force;
- speaks of the redeals, and no "redeals:" line settles their number;
- speaks of a pile, or names a card that appears nowhere else;
- starts with a mistyped label, such as "stok:";
- comes after the first row and is not a status line, so that it may be a mistyped row.
"""

import difflib
import re

from pazienza._base.errors import quoted
from pazienza._core import card_named
from pazienza._text.findings import Assumption, Fault, Kind, listed
from pazienza._text.lines import Line
from pazienza._text.sections import Sections
from pazienza._text.shape import Shape

# What divides the words of "reshufflesUsed", "fixed_suits" or "Deal #3". It is replaced by a space.
_WORD_BREAK = re.compile("(?<=[a-z])(?=[A-Z])|[_#]")
# A rule with its value, as in "deck: 40" or "--draw any_time". A bare "clear pyramid" only states the aim.
# The rule "redeal" says when one may redeal. How many are left is a matter for the "redeals:" line.
_OPTION = re.compile(
    r"""\b (?P<name> deck | draw | redeal | (?<=--)clear | clear(?=\W*+[:=]) ) \W++
        (?P<value> 40 | 52 | any\ time | when\ stuck | deck | pyramid ) \b""",
    re.VERBOSE,
)
# A rule that is on when it is named, unless a word before or after it says no.
_FLAG = re.compile(
    r"""(?P<no_before> \b(?:no|not|non|without)[ -] )?
        \b (?P<name> fixed[ -]suits | locked ) \b
        (?P<no_after> \W++(?:false|no|off|0|null|none)\b )?""",
    re.VERBOSE,
)
# A word for a redeal, or a count of rounds such as "Deal 3", "round 1 of 3" or "last pass".
_ABOUT_REDEALS = re.compile(
    r"""re-?(?:deal|shuffl) | shuffles?\b
        # One digit may count the rounds, while "Deal 31999" names a deal. A plain 1 means no redeal yet.
      | \b(?:round|deal|pass) \W*+ (?: [2-9]\b | 1\ ?(?:of|/) )
      | \b(?:2nd|3rd|second|third|last|final) \ (?:round|deal|pass)\b""",
    re.VERBOSE,
)
# A count of the redeals that have been made, as in "used: 1" or "shuffles taken 2".
_REDEALS_USED = re.compile(r"(?:^\W*+|deals? |shuffles? )(?:used|made|done|taken|spent)\W++[1-9]\b")
# A pile's name alone may be part of a title, as in "Waste of time". It is taken to mean the pile only if a
# colon, an arrow, a small number or a word for an order follows it closely.
_THEN_ITS_CONTENTS = r"\b.{0,20}(?:[:=]|->|\b\d\d?(?!\d)|\b(?:first|top|bottom|reversed?)\b)"
_ABOUT_STOCK = re.compile(rf"\b(?:stock|talon|drawn|draw pile){_THEN_ITS_CONTENTS}")
_ABOUT_WASTE = re.compile(rf"\b(?:waste|discard\w*+|top card){_THEN_ITS_CONTENTS}")
_WORD = re.compile(r"[\w♠-♧]+")  # The range is the suit symbols, so that "7♥" is one word.
_ONLY_LOOKS_LIKE_A_CARD = re.compile(
    r"""\b (?: As | as | Ah | ah | Ha | ha | Da | da ) (?=\ [A-Za-z]{2})  # Not an Ace: "As dealt".
      | (?: \dm | [Tt]ime | [Ee]lapsed ) [:=\ ]*+ \d+s  # Not a spade: "1m 3s", "Time: 5s".""",
    re.VERBOSE,
)
# What comes before the first digit, or the first word before a colon: perhaps a mistyped label.
_KEY = re.compile(r"\D{1,20}+(?=\d\b)|\W*+\w{1,20}+(?= ?[:=])")
_LEAST_LIKENESS = 0.75  # From 0 to 1. It takes "stok" for "stock", but not "score".
# A key with a value ("Moves: 3", "Score 12"), or a prompt (">").
_STATUS = re.compile(r"[:=]|>$|[a-z]{3} +\d")
_MOST_QUOTED = 3


def check_remarks(sections: Sections, cards: set[str]) -> None:
    """`cards` are those that the position holds. The remarks that pass are quoted in an assumption."""
    for remark in sections.remarks:
        text = _WORD_BREAK.sub(" ", remark.text).lower().strip()
        _check_rules(sections.shape, remark, text)
        label = _label_meant(sections, remark, _OPTION.sub("", text), cards)
        if label is not None:
            value = "the number left" if label == "redeals" else "its cards"
            raise _fault(remark, f"may be about the {label}: write '{label}:' with {value}")
        if _is_below_first_row(sections, remark) and not _STATUS.search(text):
            raise _fault(remark, "cannot be read: if it is a comment, start it with #")
    if sections.remarks:
        quotes = listed([quoted(remark.text.strip()) for remark in sections.remarks], _MOST_QUOTED)
        # If the "waste:" or "redeals:" line is absent, a remark may have been the user's way to give it.
        optional_labels = {"waste", "redeals"}.intersection(sections.shape.labels)
        lacks_a_line = not optional_labels.issubset(sections.values)
        sections.assumptions.append(Assumption(f"skipped {quotes}", is_doubtful=lacks_a_line))


def _check_rules(shape: Shape, remark: Line, text: str) -> None:
    stated = {option["name"]: option["value"] for option in _OPTION.finditer(text)}
    for flag in _FLAG.finditer(text):
        is_off = flag["no_before"] or flag["no_after"]
        stated[flag["name"].replace("-", " ")] = "false" if is_off else "true"
    for name, value in stated.items():
        option = name.replace(" ", "_")
        if option not in shape.options:
            continue  # It is a rule of another game.
        in_force = str(shape.options[option]).lower()
        if in_force.replace("_", " ") != value:
            advice = "choose that rule, or start the line with #"
            raise _fault(remark, f"gives {name} {value}, but the rules have {in_force}: {advice}")


def _label_meant(sections: Sections, remark: Line, text: str, cards: set[str]) -> str | None:
    """The label, if any, of the line that the user should write in place of this remark."""
    labels, mistyped = sections.shape.labels, _mistyped_label(sections.shape, text)
    if "redeals" in labels and _puts_redeals_in_doubt(sections, text, mistyped):
        return "redeals"
    if "stock" not in labels:
        return None
    if mistyped not in (None, "redeals"):
        return mistyped
    if _ABOUT_STOCK.search(text) or _follows_empty_stock(sections, remark):
        return "stock"
    if _ABOUT_WASTE.search(text):
        return "waste"
    if _names_another_card(sections, remark, cards):
        return "waste" if "stock" in sections.values else "stock"
    return None


def _mistyped_label(shape: Shape, text: str) -> str | None:
    key = _KEY.match(text)
    letters = "".join(_WORD.findall(key[0])) if key else ""
    similar = difflib.get_close_matches(letters, shape.labels, cutoff=_LEAST_LIKENESS)
    return similar[0] if similar else None


def _puts_redeals_in_doubt(sections: Sections, text: str, mistyped: str | None) -> bool:
    value = sections.values.get("redeals")
    if value is None:
        return mistyped == "redeals" or bool(_ABOUT_REDEALS.search(text))
    # In "Redeals: 2, used: 1" the first number may be all that the rules give, and not those left.
    total = sections.shape.options["redeals"]
    may_be_total = re.fullmatch(rf"0*{total}(?:\.0*)?", " ".join(cell.text for cell in value.cells))
    return bool(may_be_total) and not value.says_left and bool(_REDEALS_USED.search(text))


def _follows_empty_stock(sections: Sections, remark: Line) -> bool:
    """In "stock: {size: 24}" the remark is all that is said of the stock, which is therefore not empty."""
    stock = sections.values.get("stock")
    return stock is not None and not stock.cells and remark.number - stock.line in (0, 1)


def _names_another_card(sections: Sections, remark: Line, cards: set[str]) -> bool:
    """Whether the remark names a card that is not in the position, which would silently count as removed.

    A title is allowed to name one if there is a "waste:" line, since the card cannot then be the waste.
    """
    is_title = ":" not in remark.text and not _is_below_first_row(sections, remark)
    if is_title and "waste" in sections.values:
        return False
    named = map(card_named, _WORD.findall(_ONLY_LOOKS_LIKE_A_CARD.sub("", remark.text)))
    return any(card in sections.shape.deck and card not in cards for card in named)


def _is_below_first_row(sections: Sections, remark: Line) -> bool:
    return bool(sections.rows) and remark.number > sections.rows[0][0].line


def _fault(remark: Line, complaint: str) -> Fault:
    return Fault(Kind.REMARK, f"{quoted(remark.text.strip())} {complaint}", remark.number)
