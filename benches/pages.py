"""Putting measured tables into the docs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def write_table(page: str, name: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(cells)} |" for cells in (header, *rows)]
    lines.insert(1, "|---" + "|--:" * (len(header) - 1) + "|")
    write_text(page, name, "\n".join(lines))


def write_text(page: str, name: str, new: str) -> None:
    """Replace what stands between `<!-- name -->` and `<!-- end -->`, and show it."""
    print(new, end="\n\n")
    path, place = DOCS / page, re.compile(f"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    text, found = place.subn(lambda match: f"{match[1]}{new}\n{match[2]}", path.read_text("utf-8"))
    if not found:
        raise SystemExit(f"{path} has no place for {name!r}")
    path.write_text(text, "utf-8")
