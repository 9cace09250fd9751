"""What the terminal shows, within 80 columns and 24 lines."""

import os
import re
import textwrap

from rich.console import Console
from rich.text import Text

from pazienza._base.errors import escaped
from pazienza._base.outcomes import Status
from pazienza._core import Card, Game, Move
from pazienza._play.terminal.dialogue import Dialogue
from pazienza._play.terminal.entry import TableEntry
from pazienza._rules import description_of
from pazienza._views import view_of
from pazienza._views.view import title

_WIDTH = 79  # Some terminals start a new line after a character in the last column.
_MESSAGE_LINES = 3
_MOVE_COLUMN = 13
PROMPT = "> "
# Four colours, so that suits differ at a glance. Spades keep the terminal's own, which suits any background.
_COLOURS = {"C": "green", "S": "default", "H": "bright_red", "D": "bright_blue", "T": "magenta"}


def show(dialogue: Dialogue) -> None:
    """Draw the whole screen: over the last one on a terminal, after it anywhere else."""
    if dialogue.has_quit:
        return
    if dialogue.entry is not None:
        show_entry(dialogue.entry)
    else:
        _draw(_page(dialogue) if dialogue.page else _table(dialogue))


def show_entry(entry: TableEntry) -> None:
    table = "\n".join(_wrapped(line, lines=2) for line in entry.lines)
    notes = [entry.table.note] if entry.table and entry.table.note else []
    messages = [_wrapped(words, lines=_MESSAGE_LINES) for words in (*notes, entry.question)]
    parts = table, "\n".join(messages), "undo takes back a row, and quit leaves."
    _draw(Text.assemble(("Your table", "bold"), "\n\n", "\n\n".join(parts)))


def echo(line: str) -> None:
    """Show a piped line after its prompt, as a terminal shows a typed one."""
    print(_wrapped(line, lines=1, width=_WIDTH - len(PROMPT)), end="\n\n")


def _draw(screen: Text) -> None:
    console = Console(width=_WIDTH + 1, color_system=None if os.environ.get("NO_COLOR") else "auto")
    console.clear()
    console.print(screen, soft_wrap=True)


def _wrapped(text: str, *, lines: int | None = None, width: int = _WIDTH) -> str:
    """Escaped, so that nothing that is typed can send control codes to the terminal."""
    words = " ".join(map(escaped, text.split()))
    return textwrap.fill(words, width, max_lines=lines, placeholder=" ...", break_on_hyphens=False)


def _page(dialogue: Dialogue) -> Text:
    paragraphs = [text if "\n" in text else _wrapped(text) for text in dialogue.page]
    return Text("\n\n").join([_heading(dialogue), *map(Text, paragraphs), Text("Press Enter to go back.")])


def _table(dialogue: Dialogue) -> Text:
    game = dialogue.game
    parts = [_heading(dialogue), _board(game)]
    if not game.is_over:
        parts.append(_numbered_moves(game))
    message = Text(_wrapped(dialogue.message, lines=_MESSAGE_LINES))
    if not dialogue.is_finished:
        message.append(f"\n{_choices(dialogue)}", "dim")
    return Text("\n\n").join([*parts, message])


def _heading(dialogue: Dialogue) -> Text:
    game = dialogue.game
    origin = dialogue.session.playthrough.origin
    return Text.assemble((title(game.rules.name), "bold"), f", {origin}, moves played: {len(game.history)}")


def _board(game: Game) -> Text:
    view = view_of(game)
    playable = view.playable_cards(game)
    text = _coloured(view.board(game, playable), game)
    for cards, style in (playable, "bold reverse"), (view.settled_cards(game), "underline"):
        for card in cards:
            text.highlight_regex(_word(card), style)
    return text


def _numbered_moves(game: Game) -> Text:
    lines = [""]
    for number, move in enumerate(game.legal_moves(), 1):
        item = f"{number:>2}) {_with_gap(move, game)}"
        if len(lines[-1] + item) > _WIDTH:
            lines.append("")
        lines[-1] += item + " " * (_MOVE_COLUMN - len(item) % _MOVE_COLUMN)
    return _coloured("\n".join(map(str.rstrip, lines)), game)


def _with_gap(move: Move, game: Game) -> str:
    gap = game.destination(move)
    return str(move) if gap is None or "@" in str(move) else f"{move} to row {gap[0] + 1}, col {gap[1] + 1}"


def _choices(dialogue: Dialogue) -> str:
    if dialogue.game.is_over:
        return f"Type {'why, ' if dialogue.game.status == Status.LOST else ''}new, restart, undo, help, quit."
    if dialogue.default_move is not None:
        return f"Enter plays {dialogue.default_move}. Or type a move, hint, undo, rules, save, help, quit."
    return "Type a move or its number, or hint, undo, rules, save, help, quit."


def _coloured(plain: str, game: Game) -> Text:
    text = Text(plain)
    for card in description_of(game.rules).deck:
        text.highlight_regex(_word(card), _COLOURS[card.suit])
    return text


def _word(card: Card) -> str:
    return rf"\b{re.escape(str(card))}\b"
