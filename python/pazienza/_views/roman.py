"""Roman as people see it."""

from collections.abc import Collection, Iterable

from pazienza._core import Card, Move, RomanGame
from pazienza._views import shapes
from pazienza._views.data import GameView
from pazienza._views.shapes import MARGIN, Point
from pazienza._views.view import SUITS, Scene, View, cell, counted

# Even, so that each card stands midway between the two that cover it.
_CHARACTERS_A_CELL = 6
_WASTE_CARDS_A_LINE = 16
_COLUMN_STEP, _ROW_STEP = shapes.WIDTH + 8, shapes.HEIGHT - 6


class RomanView(View[RomanGame]):
    aim = "Clear the pyramid: remove free cards (*) that add up to ten. A is 1, J 8, Q 9, K 10."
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
            "You win by removing all 21 cards of the pyramid.",
            SUITS + deck,
            "A card of the pyramid is free once the two cards below it are gone. The top card of the waste "
            "is free too. A star marks the free cards.",
            "Remove two free cards whose values add up to ten, such as 3H and 7C. An Ace is 1, a Jack 8, a "
            f"Queen 9 and a King 10. {alone} is removed alone.",
            f"You may draw, which turns the next card of the stock onto the waste, {when}. You go through "
            "the stock once.",
            "You lose when no move is left. Many deals cannot be won: start with --winnable for one that "
            "can.",
        ]

    def lines(self, game: RomanGame, marked: Collection[Card]) -> Iterable[str]:
        for row in game.pyramid:
            indent = " " * ((len(game.pyramid) - len(row)) * _CHARACTERS_A_CELL // 2)
            yield indent + "".join(cell(card, marked, empty=".").rjust(_CHARACTERS_A_CELL) for card in row)
        yield from ("", f"Stock: {counted(game.stock_size, 'card')}", *_waste_lines(game, marked))

    def scene(self, game: RomanGame) -> Scene:
        rows, free = game.pyramid, game.free
        stock = MARGIN + len(rows) * _COLUMN_STEP, MARGIN
        waste = stock[0] + shapes.WIDTH + 24, MARGIN
        scene = Scene(
            (waste[0] + shapes.WIDTH, _place(game, len(rows) - 1, 0)[1] + shapes.HEIGHT), entrance=stock
        )
        for row, cells in enumerate(rows):
            for column, card in enumerate(cells):
                if card is not None:
                    scene.cards[card] = (
                        _place(game, row, column),
                        shapes.WHITE if card in free else shapes.GREY,
                    )
        scene.over += [shapes.departure(_place(game, *emptied)) for emptied in game._last_move_cells]
        _add_piles(scene, game, stock, waste)
        return scene

    def data(self, game: RomanGame) -> GameView:
        data = super().data(game)
        data["waste"], data["free"] = list(map(str, game.waste)), list(map(str, game.free))
        data["stock_size"] = game.stock_size
        return data

    def playable_cards(self, game: RomanGame) -> Collection[Card]:
        return game.free

    def report(self, game: RomanGame, move: Move) -> str:
        if move.kind == "draw":
            return f"Drew {game.waste[-1]}."
        return f"Removed {' and '.join(map(str, move.cards))}."


def _waste_lines(game: RomanGame, marked: Collection[Card]) -> Iterable[str]:
    if not game.waste:
        yield "Waste: empty"
        return
    top, *under = reversed(game.waste)
    label = f"Waste: {cell(top, marked):<5}"
    if not under:
        yield label
    label += "over "
    for first in range(0, len(under), _WASTE_CARDS_A_LINE):
        yield label + " ".join(map(str, under[first : first + _WASTE_CARDS_A_LINE]))
        label = " " * len(label)


def _place(game: RomanGame, row: int, column: int) -> Point:
    indent = (len(game.pyramid) - 1 - row) * _COLUMN_STEP // 2
    return MARGIN + indent + column * _COLUMN_STEP, MARGIN + row * _ROW_STEP


def _add_piles(scene: Scene, game: RomanGame, stock: Point, waste: Point) -> None:
    scene.under.append(shapes.back(stock) if game.stock_size else shapes.gap(stock))
    if game.waste:
        scene.cards[game.waste[-1]] = waste, shapes.WHITE
    else:
        scene.under.append(shapes.gap(waste))
    for text, (x, y) in (f"stock {game.stock_size}", stock), (f"waste {len(game.waste)}", waste):
        below = x + shapes.WIDTH // 2, y + shapes.HEIGHT + shapes.LINE_HEIGHT
        scene.under.append(shapes.label(text, below, anchor="middle"))
    if (last := game._last_move) is not None:
        if last.kind == "draw":
            scene.over.append(shapes.arrival(waste))
        elif len(last.cards) > len(game._last_move_cells):
            scene.over.append(shapes.departure(waste))
