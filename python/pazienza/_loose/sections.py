"""The lines of a position, sorted into a title, rows and labelled lines."""

import re
from dataclasses import dataclass, field

from pazienza._loose.lines import Line, Shape, cells_in, contents, is_mostly_cells
from pazienza._loose.words import EMPTY_PILE, UNKNOWN_PILE, cell_named

_REDEAL = "(?:re-?deal|(?:re-?)?shuffle)s?"
_REDEALS_LEFT = rf"{_REDEAL}[ _]*(?:left|remaining)|remaining[ _]*{_REDEAL}"
_LABEL = re.compile(
    rf"[\s,;|]*(?:{_REDEALS_LEFT}|(stock|waste|removed|re-?deals?)(?: +(?:left|remaining))?)\b *([:=]?)",
    re.I | re.A,
)
_COUNT_FIRST = re.compile(rf"[\s,;|]*([0-9]+|no) +(?:{_REDEALS_LEFT}|re-?deals?)[\s,;|.]*", re.I | re.A)


@dataclass
class Sections:
    """The lines of a position by their part in it."""

    title: list[Line] = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)
    # Lines of empty cells below the first row: a sheet's spacing, or rows with no card left.
    blanks: list[Line] = field(default_factory=list)
    labelled: dict[str, list[Line]] = field(default_factory=dict)


def sections(shape: Shape, text: str) -> Sections:
    found = Sections()
    open_pile: list[Line] | None = None
    for number, content in contents(shape, text):
        label, rest = _label(content)
        line = Line(number, cells_in(rest))
        if label:
            if label in found.labelled:
                first = found.labelled[label][0].number
                raise line.fault(f"'{label}:' stands twice, here and in line {first}")
            found.labelled[label] = [line]
            # Above the rows a pile cannot go on in the next line, which may be the peak.
            open_pile = found.labelled[label] if found.rows and label != "redeals" else None
        elif not line.words:
            if found.rows and len(line.cells) > 1 and open_pile is None:
                found.blanks.append(line)
        elif open_pile is not None:
            open_pile.append(line)
        elif found.rows or is_mostly_cells(content) or (found.labelled and not line.words[-1].endswith(":")):
            found.rows.append(line)
        else:
            found.title.append(line)
    return found


def _label(content: str) -> tuple[str | None, str]:
    if match := _COUNT_FIRST.fullmatch(content):
        return "redeals", match[1] if match[1].isdigit() else "0"
    match = _LABEL.match(content)
    if match is None:
        return None, content
    name, rest = (match[1] or "redeals").lower().replace("-", ""), content[match.end() :]
    if not match[2]:
        # Without a colon, "Stock market game" is a title, and "Redeal 2" may well be the second one.
        word = next(filter(None, cells_in(rest)), "")
        is_content = cell_named(word) or EMPTY_PILE.fullmatch(word) or UNKNOWN_PILE.fullmatch(word)
        if name == "redeal" or (word.isalpha() and not is_content):
            return None, content
    return ("redeals" if name == "redeal" else name), rest
