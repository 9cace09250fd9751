"""Roman and Pyramid as people see them."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import TypeVar, cast

from pazienza import _core
from pazienza._core import Card, Description, Move, PyramidGame, RomanGame
from pazienza._rules import description_of
from pazienza._views import shapes
from pazienza._views.data import PyramidGameView, RomanGameView
from pazienza._views.shapes import MARGIN, Point
from pazienza._views.signs import with_signs
from pazienza._views.view import Scene, View, cell, counted

GameT = TypeVar("GameT", bound=RomanGame | PyramidGame)

# Even, so that each card stands midway between the two that cover it.
_CHARACTERS_A_CELL = 6
_PILE_CARDS_A_LINE = 16
_COLUMN_STEP, _ROW_STEP = shapes.WIDTH + 8, shapes.HEIGHT - 2
_LOSING = "You lose when no move is left. Many deals cannot be won, but an easy, medium or hard one can."


class _PairsView(View[GameT]):
    marked = "the free cards"

    @abstractmethod
    def seen_stock(self, game: GameT) -> Sequence[Card]:
        """Top card first."""

    def lines(self, game: GameT, marked: Collection[Card]) -> Iterable[str]:
        for row in game.pyramid:
            indent = " " * ((len(game.pyramid) - len(row)) * _CHARACTERS_A_CELL // 2)
            yield indent + "".join(cell(card, marked, empty=".").rjust(_CHARACTERS_A_CELL) for card in row)
        yield ""
        yield from self.pile_lines(game, marked)

    def pile_lines(
        self, game: GameT, marked: Collection[Card] = (), *, known_stock: bool = False
    ) -> Iterable[str]:
        seen = _whole_stock(game) if known_stock else self.seen_stock(game)
        if not seen:
            yield f"Stock: {counted(game.stock_size, 'card')}"
        elif unseen := game.stock_size - len(seen):
            yield f"Stock: {cell(seen[0], marked):<5}over {counted(unseen, 'unseen card')}"
        else:
            yield from _pile_lines("Stock", seen, marked)
        yield from _pile_lines("Waste", game.waste[::-1], marked) if game.waste else ["Waste: empty"]

    def place(self, table: Description, row: int, column: int) -> Point:
        return _place(len(table.widths), row, column)

    def piles(self, table: Description) -> dict[str, Point]:
        inset, width = _COLUMN_STEP // 4, (len(table.widths) - 1) * _COLUMN_STEP
        return {"stock": (MARGIN + inset, MARGIN), "waste": (MARGIN + width - inset, MARGIN)}

    def spots(self, game: GameT, move: Move) -> list[Point]:
        table = description_of(game.rules)
        stock, waste = self.piles(table).values()
        return [
            self.place(table, *at) if (at := game.locate(card)) else waste if card in game.waste else stock
            for card in move.cards
        ] or [stock]

    def move_words(self, game: GameT, move: Move) -> str:
        if move.kind == "remove":
            return with_signs(f"Remove {' and '.join(map(str, move.cards))}")
        return move.kind.title()

    def scene(self, game: GameT) -> Scene:
        rows, free, scene = len(game.pyramid), game.free, Scene()
        stock, waste = self.piles(description_of(game.rules)).values()
        for row, cells in enumerate(game.pyramid):
            for column, card in enumerate(cells):
                if card is not None:
                    paper = shapes.WHITE if card in free else shapes.GREY
                    scene.cards[card] = _place(rows, row, column), paper
        _add_pile(scene, "stock", game.stock_size, self.seen_stock(game)[:1], stock)
        _add_pile(scene, "waste", len(game.waste), game.waste[-1:], waste)
        scene.over += [shapes.departure(_place(rows, *emptied)) for emptied in _core.last_move_cells(game)]
        if (last := _core.last_move(game)) is not None and last.kind == "draw":
            scene.over.append(shapes.arrival(waste))
        elif last is not None and len(last.cards) > len(_core.last_move_cells(game)):
            before = cast(GameT, game.copy())
            before.undo()
            tops = {stock: self.seen_stock(before)[:1], waste: before.waste[-1:]}
            scene.over += [shapes.departure(at) for at, top in tops.items() if set(top) & set(last.cards)]
        return scene

    def data(self, game: GameT) -> RomanGameView:
        return {
            **super().data(game),
            "waste": list(map(str, game.waste)),
            "free": list(map(str, game.free)),
            "stock_size": game.stock_size,
        }

    def playable_cards(self, game: GameT) -> Collection[Card]:
        return game.free

    def report(self, game: GameT, move: Move) -> str:
        if move.kind == "remove":
            return f"Removed {' and '.join(map(str, move.cards))}."
        return f"Drew {game.waste[-1]}." if move.kind == "draw" else "Turned the waste over."

    def steps(self, game: GameT, moves: Sequence[Move]) -> Iterable[str]:
        game = cast(GameT, game.copy())
        runs = [(move, len(list(repeats))) for move, repeats in groupby(moves)]
        for number, (move, count) in enumerate(runs, 1):
            cards = [f"{card} ({_where(game, card)})" for card in move.cards]
            # A line of advice ends with the move that turns up a hidden card, which must not be named.
            is_last = number == len(runs)
            for _ in range(0 if is_last else count):
                game.play(move)
            if move.kind == "remove":
                step = f"Remove {' and '.join(cards)}"
            elif move.kind == "redeal":
                step = "Turn the waste over"
            else:
                step = f"Draw {counted(count, 'card')}" + ("" if is_last else f", until {self._drawn(game)}")
            yield f"{number:>3}. {step}."

    def _drawn(self, game: GameT) -> str:
        """What shows a player that enough cards have been drawn."""
        stock = self.seen_stock(game)
        return f"{stock[0]} is on top of the stock" if stock else f"{game.waste[-1]} is on top of the waste"


class RomanView(_PairsView[RomanGame]):
    aim = "Clear the pyramid: remove free cards that add up to ten. A is 1, J 8, Q 9, K 10."
    move_examples = (
        ("3h 7c, ks", "a pair in either order, or a card worth ten"),
        ("7c", "one card is enough, if it has only one move"),
        ("draw", "turn the next card of the stock"),
    )

    def lesson(self, game: RomanGame) -> list[str]:
        deck = " This deck has no Eights, Nines or Tens." if game.rules.deck == 40 else ""
        alone = "A King" if game.rules.deck == 40 else "A King or a Ten"
        when = "at any time" if game.rules.draw == "any_time" else "but only when nothing can be removed"
        return [
            "You win by removing all 21 cards of the pyramid." + deck,
            "A card of the pyramid is free once the two cards below it are gone. The top card of the waste "
            "is free too.",
            "Remove two free cards whose values add up to ten, such as 3H and 7C. An Ace is 1, a Jack 8, a "
            f"Queen 9 and a King 10. {alone} is removed alone.",
            f"You may draw, which turns the next card of the stock onto the waste, {when}. You go through "
            "the stock once.",
            _LOSING,
        ]

    def seen_stock(self, game: RomanGame) -> Sequence[Card]:
        return ()


class PyramidView(_PairsView[PyramidGame]):
    aim = "Remove free cards that add up to thirteen. A is 1, J 11, Q 12, K 13."
    move_examples = (
        ("6h 7c, ks", "a pair in either order, or a King"),
        ("7c", "one card is enough, if it has only one move"),
        ("draw", "put the top card of the stock on the waste"),
        ("redeal", "turn the waste over as the stock"),
    )

    def lesson(self, game: PyramidGame) -> list[str]:
        goal = "all 52 cards" if game.rules.clear == "deck" else "all 28 cards of the pyramid"
        redeal = (
            "When the stock is empty you may redeal, while a redeal is left: the waste is turned over, "
            "unshuffled, as the new stock."
        )
        return [
            f"You win by removing {goal}.",
            "A card of the pyramid is free once the two cards below it are gone. The top cards of the stock "
            "and the waste are free too.",
            "Remove two free cards whose values add up to thirteen, such as 6H and 7C. An Ace is 1, a Jack "
            "11 and a Queen 12. A King is removed alone.",
            "You may draw at any time, which puts the top card of the stock on the waste. "
            + (redeal if game.rules.redeals else "You go through the stock once."),
            _LOSING,
        ]

    def move_words(self, game: PyramidGame, move: Move) -> str:
        return with_signs(f"Draw {game.stock[0]}") if move.kind == "draw" else super().move_words(game, move)

    def board_caption(self, game: PyramidGame) -> str:
        return f"{game.points:,} points. {self.standing(game)}"

    def seen_stock(self, game: PyramidGame) -> Sequence[Card]:
        return game.stock

    def data(self, game: PyramidGame) -> PyramidGameView:
        return {**super().data(game), "stock": list(map(str, game.stock)), "redeals_left": game.redeals_left}

    def score(self, game: PyramidGame) -> str:
        return f"{super().score(game)}, {counted(game.redeals_left, 'redeal')} left"


def _where(game: RomanGame | PyramidGame, card: Card) -> str:
    """A place is counted from the left, and the cells of removed cards count too."""
    if (at := game.locate(card)) is not None:
        return f"row {at[0] + 1}, place {at[1] + 1}"
    return "waste" if card in game.waste else "stock"


def _whole_stock(game: RomanGame | PyramidGame) -> list[Card]:
    """Top card first. Only the text of a position has the cards that have not been turned up."""
    words = game.position().partition("stock:")[2].partition("\n")[0].split()
    return list(map(_core.find_card, words))


def _pile_lines(name: str, cards: Sequence[Card], marked: Collection[Card]) -> Iterable[str]:
    top, *under = cards
    label = f"{name}: {cell(top, marked):<5}"
    if not under:
        yield label
    label += "over "
    for first in range(0, len(under), _PILE_CARDS_A_LINE):
        yield label + " ".join(map(str, under[first : first + _PILE_CARDS_A_LINE]))
        label = " " * len(label)


def _place(rows: int, row: int, column: int) -> Point:
    indent = (rows - 1 - row) * _COLUMN_STEP // 2
    return MARGIN + indent + column * _COLUMN_STEP, MARGIN + row * _ROW_STEP


def _add_pile(scene: Scene, name: str, size: int, face_up: Sequence[Card], at: Point) -> None:
    if face_up:
        scene.cards[face_up[0]] = at, shapes.WHITE
    else:
        scene.under.append(shapes.back(at) if size else shapes.gap(at))
    scene.under.append(shapes.pile_label(f"{name} {size}", at))
