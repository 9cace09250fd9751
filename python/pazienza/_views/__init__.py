"""The games as people see them: as text, as a picture and in words. No view shows a hidden card."""

from typing import Any

from pazienza._core import Game
from pazienza._views.gaps import ADDICTION, MONTANA, TRUMPS_ROW
from pazienza._views.pyramids import PyramidView, RomanView
from pazienza._views.view import View

VIEWS: dict[str, View[Any]] = {
    "roman": RomanView(),
    "trumps-row": TRUMPS_ROW,
    "montana": MONTANA,
    "addiction": ADDICTION,
    "pyramid": PyramidView(),
}


def view_of(game: Game) -> View[Any]:
    return VIEWS[game.rules.name]
