"""A game as a web page. The engine plays it here; `player.js` only shows the frames that it is given."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from itertools import chain

from pazienza._core import Card, Game
from pazienza._errors import PazienzaError
from pazienza._limits import MOST_PAGE_MOVES
from pazienza._messages import escaped
from pazienza._views import shapes, view_of
from pazienza._views.view import Scene, title

_LONGEST_META = 2000
_BUTTONS = {"first": "|&lt;", "previous": "&lt;", "play": "Play", "next": "&gt;", "last": "&gt;|"}


def page(game: Game, body: str) -> str:
    """A whole document, which the browser lets ask for nothing else."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<title>{title(game)}</title></head>\n<body class="pazienza-page">{body}</body></html>\n'
    )


def player(game: Game, meta: object, below: str = "") -> str:
    """The history of `game` as ASCII without ids, so that several can stand in one document."""
    view, moves = view_of(game), len(game.history)
    refuse_long_page(moves)
    scenes = ((view.scene(position), view.caption(position)) for position in _positions(game))
    first, caption = opening = next(scenes)
    cards, film = _film(chain([opening], scenes))
    parts = [
        f'<div class="pazienza-replay" tabindex="0"><style>{_resource("player.css")}</style>',
        shapes.table(first.corner, first.corner[1] + shapes.MARGIN, title(game)),
        f'<g class="under">{"".join(first.under)}</g><g class="cards">',
        *(_sliding_card(card, first) for card in cards),
        f'</g><g class="over">{"".join(first.over)}</g></svg><div class="controls">',
        *(f'<button name="{name}" aria-label="{name}">{label}</button>' for name, label in _BUTTONS.items()),
        f'<input type="range" min="0" max="{moves}" value="0" aria-label="Moves played"></div>',
        f'<p class="caption" aria-live="polite">{escape(caption)}</p>{below}{_meta(meta)}',
    ]
    markup = "".join(parts).encode("ascii", "xmlcharrefreplace").decode()
    script = _resource("player.js")
    return f'{markup}<script type="application/json">{film}</script><script>{script}</script></div>'


def refuse_long_page(moves: int) -> None:
    if moves > MOST_PAGE_MOVES:
        raise PazienzaError(f"a page shows at most {MOST_PAGE_MOVES:,} moves, and this game has {moves:,}")


def _positions(game: Game) -> Iterator[Game]:
    game, history = game.copy(), game.history
    for _ in history:
        game.undo()
    yield game
    for move in history:
        game.play(move)
        yield game


def _film(scenes: Iterable[tuple[Scene, str]]) -> tuple[list[Card], str]:
    """The cards in the order in which they show, so that a pile's later card lies on top; and the JSON.

    A frame has the cards that changed, the shapes under and over them by number, and the caption. It becomes
    text at once, because a scene takes a hundred times the memory.
    """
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
        frames.append(_script_json([shown + hidden, *layers, caption]))
        before = scene
    return list(numbers), f'{{"shapes":{_script_json(list(known))},"frames":[{",".join(frames)}]}}'


def _script_json(value: object) -> str:
    # No text can end the script element, once every "<" is an escape.
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _sliding_card(card: Card, first: Scene) -> str:
    (x, y), paper = first.cards.get(card, (first.entrance, shapes.WHITE))
    hidden = "" if card in first.cards else ' class="hidden"'
    face = shapes.face(card, (0, 0), "currentColor")
    return f'<g style="transform:translate({x}px,{y}px);color:{paper}"{hidden}>{face}</g>'


def _meta(meta: object) -> str:
    if meta is None:
        return ""
    text = meta if isinstance(meta, str) else json.dumps(meta, ensure_ascii=False)
    more = "..." if len(text) > _LONGEST_META else ""
    return f'<p class="meta">{escape(escaped(text[:_LONGEST_META]))}{more}</p>'


def _resource(name: str) -> str:
    return files("pazienza._views").joinpath(name).read_text("utf-8")
