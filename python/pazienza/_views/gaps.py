"""Trumps Row, Montana and Addiction as people see them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from pazienza import _core
from pazienza._core import Card, Description, GapsGame, Move
from pazienza._views import shapes
from pazienza._views.data import GapsGameView
from pazienza._views.shapes import MARGIN, Point
from pazienza._views.signs import with_signs
from pazienza._views.view import Scene, View, cell, counted

# The widest card, and a column for its mark.
_CHARACTERS_A_CELL = len("FOOL") + 1
# The trump row's 22 cells fit neither in 80 columns nor on a phone, so it goes on in a second line.
_CELLS_A_LINE = 14
_COLUMN_STEP, _ROW_STEP = shapes.WIDTH + 4, shapes.HEIGHT + 6


@dataclass
class GapsView(View[GapsGame]):
    """The fields are the parts of the lesson in which the games differ."""

    goal: str
    first_cells: str
    highest_cards: str
    scatters_gaps: bool = False

    aim = (
        "Put each row in order: one suit, from its 2 up. A gap takes the card that follows its left "
        "neighbour."
    )
    marked = "the cards that can move"
    move_examples = (
        ("7h, qs", "a card, into the gap that takes it"),
        ("2h@3", "a Two, to the first cell of row 3"),
        ("redeal", "shuffle and deal the cards outside the sequences"),
    )

    def lesson(self, game: GapsGame) -> list[str]:
        twos = "any Two"
        if game.rules.options.get("fixed_suits"):
            twos = "its own Two: 2C, 2S, 2H, 2D from the top"
        elif game.rules.options.get("locked"):
            twos = "any Two, which then stays there"
        gaps = "the gaps fall at random" if self.scatters_gaps else "each gets a gap after it"
        when = "At any time" if game.rules.redeal == "any_time" else "When no card can move"
        redeal = (
            f"{when} you may redeal, while a redeal is left: the sequences stay, {gaps}, and the other "
            "cards are shuffled. "
        )
        return [
            self.goal,
            "Move one card at a time, from anywhere, into a gap. A gap takes only the card that follows "
            f"its left neighbour: 7H goes right of 6H. Right of {self.highest_cards} or another gap it takes "
            f"nothing. {self.first_cells.format(twos=twos)}",
            "The cards that are in order from a row's first cell are its sequence. Each of them scores a "
            "point.",
            f"{redeal if game.rules.redeals else ''}You lose when no move is left.",
        ]

    def lines(self, game: GapsGame, marked: Collection[Card]) -> Iterable[str]:
        columns = range(1, len(game.rows[0]) + 1)
        yield "   " + "".join(f"{column} ".rjust(_CHARACTERS_A_CELL) for column in columns)
        for number, row in enumerate(game.rows, 1):
            cells = [cell(card, marked).rjust(_CHARACTERS_A_CELL) for card in row]
            line, rest = f"{number} |" + "".join(cells[:_CELLS_A_LINE]), "".join(cells[_CELLS_A_LINE:])
            yield from (f"{line} ...", f"...{rest}") if rest else (line,)
        yield ""

    def place(self, table: Description, row: int, column: int) -> Point:
        return _place(row, column)

    def spots(self, game: GapsGame, move: Move) -> list[Point]:
        return [_place(*at) for at in (*map(game.locate, move.cards), game.destination(move)) if at]

    def move_words(self, game: GapsGame, move: Move) -> str:
        gap = game.destination(move)
        return "Redeal" if gap is None else with_signs(f"{move.cards[0]} to row {gap[0] + 1}")

    def scene(self, game: GapsGame) -> Scene:
        rows, settled, scene = game.rows, self.settled_cards(game), Scene()
        if len(rows[-1]) > _CELLS_A_LINE:
            scene.under.append(shapes.turn(_place(len(rows), 0)))
        for row, cells in enumerate(rows):
            for column, card in enumerate(cells):
                if card is None:
                    scene.under.append(shapes.gap(_place(row, column)))
                else:
                    scene.cards[card] = _place(row, column), shapes.CREAM if card in settled else shapes.WHITE
        scene.over += [shapes.departure(_place(*emptied)) for emptied in _core.last_move_cells(game)]
        if (last := _core.last_move(game)) is not None:
            scene.over += [shapes.arrival(scene.cards[card][0]) for card in last.cards]
        return scene

    def data(self, game: GapsGame) -> GapsGameView:
        return {
            **super().data(game),
            "sequence_lengths": list(game.sequence_lengths),
            "redeals_left": game.redeals_left,
        }

    def settled_cards(self, game: GapsGame) -> Collection[Card]:
        sequences = (row[:length] for row, length in zip(game.rows, game.sequence_lengths, strict=True))
        return {card for sequence in sequences for card in sequence if card}

    def kept_by_shuffle(self, game: GapsGame) -> list[list[str]]:
        gap = [] if self.scatters_gaps else ["--"]
        return [
            [*map(str, row[:length]), *gap]
            for row, length in zip(game.rows, game.sequence_lengths, strict=True)
        ]

    def report(self, game: GapsGame, move: Move) -> str:
        at = game.locate(move.cards[0]) if move.cards else None
        return "Redealt." if at is None else f"Moved {move.cards[0]} to row {at[0] + 1}."

    def score(self, game: GapsGame) -> str:
        return f"{super().score(game)}, {counted(game.redeals_left, 'redeal')} left"


TRUMPS_ROW = GapsView(
    goal="You win when rows 1 to 4 each hold one suit in order, 2 to 10, J, N (the Knight), Q, K, and row 5 "
    "holds the trumps: T2 to T21, then FOOL. Row 5 is long, so it is shown in two lines.",
    first_cells="The first cell of rows 1 to 4 takes {twos}. That of row 5 takes T2.",
    highest_cards="a King, the Fool",
)
MONTANA = GapsView(
    goal="You win when each row holds one suit in order: 2 to 10, J, Q, K.",
    first_cells="The first cell of a row takes {twos}.",
    highest_cards="a King",
)
ADDICTION = replace(MONTANA, scatters_gaps=True)


def _place(row: int, column: int) -> Point:
    if column >= _CELLS_A_LINE:
        row, column = row + 1, column - _CELLS_A_LINE + 1
    return MARGIN + column * _COLUMN_STEP, MARGIN + row * _ROW_STEP
