"""The board of `board/` as one piece of HTML: for a saved game, for a notebook, or for live play."""

import json
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

import msgspec

from pazienza._base.errors import escaped
from pazienza._base.limits import MOST_PAGE_MOVES
from pazienza._core import Game, PazienzaError
from pazienza._views.steps import ReviewStep
from pazienza._views.timeline import Timeline
from pazienza._views.view import title

if TYPE_CHECKING:
    from jinja2 import Environment

_LONGEST_META = 2000
_IMPORT = re.compile(r'^import .* from "\./(.*)";$', re.M)


def page(game: Game, meta: object, steps: Sequence[ReviewStep] = ()) -> str:
    return _saved("page.html", game, meta, steps)


def fragment(game: Game, meta: object, steps: Sequence[ReviewStep] = ()) -> str:
    return _saved("board.html", game, meta, steps)


def live_page(name: str) -> str:
    """It gets its game from the address that it was loaded from."""
    return rendered("page.html", title=name, script=live_script("live.js"), saved=None)


def live_script(module: str) -> str:
    """The script of a page that needs the server. Its template must include `offline.html`."""
    return _script("offline.js", module)


def refuse_long_page(moves: int) -> None:
    if moves > MOST_PAGE_MOVES:
        raise PazienzaError(f"a page shows at most {MOST_PAGE_MOVES:,} moves, and this game has {moves:,}")


def _saved(template: str, game: Game, meta: object, steps: Sequence[ReviewStep]) -> str:
    refuse_long_page(len(game.history))
    timeline = Timeline(game)
    saved = msgspec.to_builtins(timeline.data(timeline.review(steps)))
    told = {"title": title(game.rules.name), "meta": _meta_text(meta), "end": str(game)}
    return rendered(template, script=_script("saved.js"), saved=saved, **told)


def rendered(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values).encode("ascii", "xmlcharrefreplace").decode()


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Only pages wait for this import.

    loader = PackageLoader("pazienza._views", "board")
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


@cache
def _script(*modules: str) -> str:
    """Each module after those that it imports, because a page that is one file cannot load them."""
    sources = dict.fromkeys(source for module in modules for source in _sources(module))
    return re.sub("(?m)^export ", "", _IMPORT.sub("", "".join(sources)))


def _sources(module: str) -> list[str]:
    source = (files("pazienza._views") / "board" / module).read_text("utf-8")
    return [*(text for name in _IMPORT.findall(source) for text in _sources(name)), source]


def _meta_text(meta: object) -> str | None:
    if meta is None:
        return None
    text = meta if isinstance(meta, str) else json.dumps(meta, ensure_ascii=False)
    return escaped(text[:_LONGEST_META]) + ("..." if len(text) > _LONGEST_META else "")
