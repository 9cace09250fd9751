"""The lines that have been played in one deal: the main line, and the variations that leave it.

Each line is a `Playthrough` with a file of its own, so playing in one never overwrites another.
"""

from pazienza._base.rewind import rewound
from pazienza._core import Game, Move, PazienzaError
from pazienza._play.playthrough import Playthrough


class Variations:
    """`lines` starts with the main line, and `current` is the one that is being played."""

    def __init__(self, main_line: Playthrough) -> None:
        self.lines = [main_line]
        self.current = main_line
        # The line that the current one has left, until the current one has a move of its own.
        self._parent: Playthrough | None = None

    def add(self, line: Playthrough) -> None:
        """A line that was played earlier, and has its file."""
        self.lines.append(line)

    def choose(self, index: int) -> None:
        if index not in range(len(self.lines)):
            raise PazienzaError("there is no such line")
        self.current, self._parent = self.lines[index], None

    def index_with(self, position: Game, move: Move) -> int | None:
        """A line that has played `move` in this position already, and by preference the current one."""
        played, moves = len(position.history), (*position.history, move)
        for line in self.current, *self.lines:
            # At a real table, the same moves may have turned up other cards.
            if line.game.history[: played + 1] == moves and rewound(line.game, played).key == position.key:
                return self.lines.index(line)
        return None

    def branch(self, position: Game) -> None:
        """Start a variation at this earlier position of the current line."""
        self.current.autosave()
        self._parent, self.current = self.current, self.current.variation(position)
        self.lines.append(self.current)

    def confirm_branch(self) -> None:
        """The current line has got a move of its own."""
        self._parent = None

    def cancel_branch(self) -> None:
        """Drop a variation whose first move was not played after all."""
        if self._parent is not None:
            self.lines.remove(self.current)
            self.current, self._parent = self._parent, None
