"""A game as a web page. The engine plays it here; `player.js` only shows the frames that it is given."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import TYPE_CHECKING

from pazienza._base.errors import escaped
from pazienza._base.limits import MOST_PAGE_MOVES
from pazienza._core import Card, Game, PazienzaError
from pazienza._views import shapes, view_of
from pazienza._views import steps as words
from pazienza._views.view import Scene, title

if TYPE_CHECKING:
    from jinja2 import Environment

_LONGEST_META = 2000


def page(game: Game, body: str) -> str:
    """A whole document round a `player`."""
    return _templates().get_template("page.html").render(title=title(game), body=body) + "\n"


def player(game: Game, meta: object, steps: Sequence[words.ReviewStep] = ()) -> str:
    """The history of `game` in ASCII, with a chart of the `steps` of its review."""
    refuse_long_page(len(game.history))
    view = view_of(game)
    scenes = ((view.scene(position), view.caption(position)) for position in _positions(game))
    first, caption = opening = next(scenes)
    film = _film(chain([opening], scenes))
    markup = (
        _templates()
        .get_template("player.html")
        .render(film, title=title(game), first=first, caption=caption, steps=steps, meta=_meta_text(meta))
    )
    return markup.encode("ascii", "xmlcharrefreplace").decode()


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Only pages wait for this import.

    loader = PackageLoader("pazienza._views")
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    templates.globals.update(shapes=shapes, words=words)
    return templates


def refuse_long_page(moves: int) -> None:
    if moves > MOST_PAGE_MOVES:
        raise PazienzaError(f"a page shows at most {MOST_PAGE_MOVES:,} moves, and this game has {moves:,}")


def _positions(game: Game) -> Iterator[Game]:
    game, history, shown = game.copy(), game.history, game._shown
    for _ in history:
        game.undo()
    yield game
    for index, move in enumerate(history):
        game.play(move, shown.get(index))
        yield game


def _film(scenes: Iterable[tuple[Scene, str]]) -> dict[str, object]:
    """The `cards` in the order in which they show, so that a pile's later card lies on top, and the `frames`.

    A frame has the cards that changed, the `layers` under and over them by number, and the caption. It
    becomes JSON at once, because a scene takes a hundred times the memory.
    """
    from jinja2.utils import htmlsafe_json_dumps

    numbers: dict[Card, int] = {}
    known: dict[str, int] = {}
    frames, before = [], Scene((0, 0))
    for scene, caption in scenes:
        shown = [
            [numbers.setdefault(card, len(numbers)), *at, paper]
            for card, (at, paper) in scene.cards.items()
            if before.cards.get(card) != (at, paper)
        ]
        hidden = [[numbers[card]] for card in before.cards if card not in scene.cards]
        layers = [
            [known.setdefault(shape, len(known)) for shape in layer] for layer in (scene.under, scene.over)
        ]
        frames.append(htmlsafe_json_dumps([shown + hidden, *layers, caption], separators=(",", ":")))
        before = scene
    return {"cards": list(numbers), "layers": list(known), "frames": frames}


def _meta_text(meta: object) -> str | None:
    if meta is None:
        return None
    text = meta if isinstance(meta, str) else json.dumps(meta, ensure_ascii=False)
    return escaped(text[:_LONGEST_META]) + ("..." if len(text) > _LONGEST_META else "")
