"""A game as the board in the browser gets it: frames to draw, and nothing of the rules."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from pazienza import _core
from pazienza._core import Card, Description, Game, Move
from pazienza._rules import description_of
from pazienza._views import shapes, view_of
from pazienza._views import steps as words
from pazienza._views.view import Scene, View, counted

Json: TypeAlias = dict[str, Any]

_RANKS = {"A": "Ace", "J": "Jack", "N": "Knight", "Q": "Queen", "K": "King"}
_SUITS = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}


def table_data(view: View[Any], table: Description) -> Json:
    places = [[*at, name] for at, name in view.places(table).items()]
    return {"places": places, "cardSize": [shapes.WIDTH, shapes.HEIGHT]}


def card_data(card: Card) -> Json:
    name = f"{_RANKS.get(card.rank, card.rank)} of {_SUITS.get(card.suit, 'trumps')}"
    face = shapes.face(card, (0, 0), "currentColor")
    return {
        "text": str(card),
        "suit": card.suit,
        "name": "Fool" if card.rank == "FOOL" else name,
        "face": face,
    }


class Timeline:
    """A frame for the start of a game and for each move, with only the cards that have shown.

    A frame is `[move, is a redeal, spots, changed cards, under, over, caption]`, and a changed card is
    `[card, place, paper]`, or `[card]` if it no longer shows. Each of these is an index into the places,
    the cards or the strings. A frame becomes JSON at once, which takes a fraction of the memory.
    """

    def __init__(self, game: Game) -> None:
        self._view, self._game = view_of(game), _at_start(game)
        self._places = {at: number for number, at in enumerate(self._view.places(description_of(game.rules)))}
        self._cards: dict[Card, int] = {}
        self._strings: dict[str, int] = {}
        self._scene = self._view.scene(self._game)
        self._frames = [self._frame(None, [], Scene(), self._scene, self._view.standing(self._game))]
        self.catch_up(game)

    def catch_up(self, game: Game) -> None:
        """Add the moves that `game` has played since it was last added."""
        added, shown = len(self._frames) - 1, _core.entered_cards(game)
        for index, move in enumerate(game.history[added:], added):
            frame, self._scene = self._played(self._game, self._scene, move, shown.get(index))
            self._frames.append(frame)

    def data(self) -> Json:
        """Call this after `line` and `review`, which add cards and strings."""
        game = self._game
        result = f"{game.status.title()} in {counted(len(game.history), 'move')}" if game.is_over else ""
        return {
            "table": table_data(self._view, description_of(game.rules)),
            "result": result,
            "cards": list(map(card_data, self._cards)),
            "strings": list(self._strings),
            "frames": list(self._frames),
        }

    def spots(self, game: Game, move: Move) -> list[int]:
        return [self._places[at] for at in self._view.spots(game, move)]

    def line(self, game: Game, moves: Iterable[Move]) -> list[str]:
        """The frames of moves that could be played in `game`. The last may turn up unknown cards."""
        game, scene = game.copy(), self._view.scene(game)
        frames: list[str] = []
        for move in moves:
            if game.reveals(move) and not _core.knows_stock(game):
                return [*frames, self._frame(move, self.spots(game, move), scene, scene, "New cards turn up")]
            frame, scene = self._played(game, scene, move, None)
            frames.append(frame)
        return frames

    def review(self, steps: Sequence[words.ReviewStep]) -> Json | None:
        if not steps:
            return None
        game, shown = _at_start(self._game), _core.entered_cards(self._game)
        blamed, mistakes, luck = set(words.mistakes(steps)), [], []
        chances = [[steps[0].chance, self._string(words.percent(steps[0].chance))]]
        for at, step in enumerate(steps):
            if at in blamed:
                told = words.mistake_words(at, step, with_line=False)
                mistakes.append({"at": at, "words": told, "line": self.line(game, step.line or [step.best])})
            if abs(step.luck) >= words.NOTABLE:
                luck.append({"at": at + 1, "words": words.luck_words(at, step), "isGood": step.luck > 0})
            game.play(step.move, shown.get(at))
            chance, is_lost = words.chance_after(step), step.leaves_no_win or game.is_over
            chances.append([round(chance, 3), self._string(words.percent(chance, is_lost=is_lost))])
        count = (
            f"The review found {counted(len(mistakes), 'mistake')}." if mistakes else "No move was a mistake."
        )
        summary = f"{words.start_words(steps)} {words.total_luck_words(steps)} {count}"
        return {"summary": summary, "chances": chances, "mistakes": mistakes, "luck": luck}

    def _played(self, game: Game, before: Scene, move: Move, shown: Card | str | None) -> tuple[str, Scene]:
        spots = self.spots(game, move)
        game.play(move, shown)
        after = self._view.scene(game)
        return self._frame(move, spots, before, after, self._view.standing(game)), after

    def _frame(self, move: Move | None, spots: list[int], before: Scene, after: Scene, caption: str) -> str:
        changes = [
            [self._cards.setdefault(card, len(self._cards)), self._places[at], self._string(paper)]
            for card, (at, paper) in after.cards.items()
            if before.cards.get(card) != (at, paper)
        ]
        changes += [[self._cards[card]] for card in before.cards if card not in after.cards]
        layers = [list(map(self._string, layer)) for layer in (after.under, after.over)]
        named = [self._string(str(move)), int(move.kind == "redeal")] if move else [self._string(""), 0]
        return json.dumps([*named, spots, changes, *layers, self._string(caption)], separators=(",", ":"))

    def _string(self, text: str) -> int:
        return self._strings.setdefault(text, len(self._strings))


def _at_start(game: Game) -> Game:
    game = game.copy()
    for _ in game.history:
        game.undo()
    return game
