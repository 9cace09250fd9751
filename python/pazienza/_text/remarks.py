"""Titles and status lines are skipped, so none may be the only text that tells of a part of the game."""

import difflib
import re

from pazienza._base.errors import at_line, quoted
from pazienza._core import card_named
from pazienza._text.scanner import Cell
from pazienza._text.sections import Sections
from pazienza._text.words import CARD

_ROUND = r"(?:re-?)?(?:round|deal|pass|try|trie|go|attempt|stage|phase|chance|li[fv]e|cycle|mix)(?:e?s)?"
# A deal's own number is mostly longer.
_FEW = r"(?:0?[0-9](?:st|nd|rd|th)?|one|two|three|four|five|ii+|iv|second|third|fourth|fifth|last|final)"
_AGAIN = rf"(?:{_FEW}(?:\ times?|(?!\ ?[\w./-]))|\dx|x\d|once|twice|thrice|again|already|true|yes)"
_DEALT = r"(?:shuffl(?:ed|ing)|dealt|mixed|gathered|collected|laid(?:\ out)?|re[a-z]{3,9}ed)"
_SPENT = r"(?:used|made|done|taken|spent|played|completed|left|remaining)"
_FIRST_ROUND = re.compile(r"\b(?:(?:first|1st) (?:round|deal)|(?:round|deal) +(?:1|one|i))\W*+$")
_ABOUT = {
    "redeals": rf"""re-?(?:deal|shuffl) | shuffles?\b | \bround\W*+(?:[0-9]|$) | ^\W*+{_SPENT}\W++\d\b
        | \b(?:{_DEALT}\W++(?:(?:a|for\ the)\ )?{_AGAIN} | {_AGAIN}\ {_DEALT} | re[a-z]+s\ {_SPENT})\b
        | \b(?:{_FEW}|no|{_SPENT})\ (?:more\ )?(?:{_ROUND}|time\ through)\b
        | \b{_ROUND}\W*+(?:(?:no|nr|num|number|count|index|is|so\ far)\W*+)?(?:{_FEW}|{_SPENT})\b
        | \b(?:hand|turn|layout|level)\W++[1-4]\ ?(?:of|/)\ ?[2-4]\b | \bre(?:set|start)s\W++[1-9]""",
    "waste": r"""\b(?:waste|discard\w*+|turned|showing|face.?up)\b.{0,20}(?:[:=]|\b\d\d?(?!\d)|\b.$|first)
        | (?:card|^top|^current|^hand|^open|^pile|^next)(?:\ ?[:=]|(?:\ is)?\ \w\w?$) | :\W?\W?[jqk]\W*+$
        | (?::\ \w+\ of|^\w+\ of(?=\ \w+\ (?:is|on)\b))\ (?:clubs|spades|hearts|diamonds)""",
    "stock": r"\b(?:stock|talon|drawn|draws|draw\ pile)\b.{0,20}(?:[:=]|\b\d\d?(?!\d)|top|bottom|revers)",
}
_VALUES = "40|52|any time|when stuck|true|false|deck|pyramid"
_OPTION = re.compile(rf"\b(deck|draw|redeal|fixed suits|locked|clear(?=\W*[:=]))\W++({_VALUES})\b")
_LIKE_A_CARD = re.compile(r"\b(?:[Aa][sh]|[HhDd]a|[DS]r)(?= [A-Za-z]{2})|(?:\dm|[Tt]ime|lapsed)[:= ]*+\d+s")


def check_remarks(found: Sections, cards: set[str]) -> None:
    """`cards` are those that the position holds, as they were typed and as they are read."""
    for number, text in found.remarks:
        words = re.sub("(?<=[a-z])(?=[A-Z])|_", " ", text).lower().strip()  # As in reshufflesUsed.
        for option, value in _OPTION.findall(words):
            ours = str(found.shape.options.get(option.replace(" ", "_"), value)).lower()
            if ours.replace("_", " ") != value:
                raise at_line(number, f"the position has {option} {value}, but the rules have {ours}")
        is_below = bool(found.rows) and number > found.rows[0][0].line
        labels = _labels_meant(found, _FIRST_ROUND.sub("", _OPTION.sub("", words)))
        # A card that stands nowhere else would count as removed, or go into an unknown stock.
        named = filter(CARD.fullmatch, re.findall(r"[\w♠-♧]+", _LIKE_A_CARD.sub("", text)))
        if is_below or ":" in text or "waste" not in found.values:
            labels += ["waste" for word in named if not {word, card_named(word)} & cards]
        if found.values.get("stock") in ([Cell("", number)], [Cell("", number - 1)]):
            labels.append("stock")  # The label has nothing after it but this, such as "count: 24".
        for label in labels:
            if label in found.shape.labels and not (label == "redeals" and _settles_redeals(found, words)):
                advice = f"write '{label}:' with {'the number left' if label == 'redeals' else 'its cards'}"
                raise at_line(number, f"{quoted(text.strip())} may be about the {label}: {advice}")
        if is_below and not re.search(r"[:=]|>$|[a-z]{3} +\d", words):
            raise at_line(number, f"cannot read {quoted(text.strip())}: a remark starts with #")


def _labels_meant(found: Sections, words: str) -> list[str]:
    key = "".join(re.findall(r"^\D{1,20}+(?=\d\b)|^\W*+\w{1,20}+(?= ?[:=])", words))
    mistyped = difflib.get_close_matches(re.sub(r"\W", "", key), found.shape.labels, cutoff=0.75)
    return mistyped + [label for label, pattern in _ABOUT.items() if re.search(pattern, words, re.VERBOSE)]


def _settles_redeals(found: Sections, words: str) -> bool:
    """A 'redeals:' line does, unless it may give the rules' total, as in "Redeals: 2, used: 1"."""
    value, fewer = found.values.get("redeals", []), map(str, range(found.shape.options["redeals"] or 1))
    may_be_total = len(value) == 2 and value[1].text not in fewer
    return bool(value) and not (may_be_total and re.search(rf"\b{_SPENT}\W++[1-9]\b", words))
