"""Playing in the browser."""

from pazienza._cli.output import note
from pazienza._cli.play.leaving import saved_afterwards
from pazienza._core import PazienzaError
from pazienza._play.dealer import Dealer
from pazienza._play.session import Session
from pazienza._rules import AnyRules


def play_in_browser(rules: AnyRules, session: Session | None, dealer: Dealer, port: int) -> None:
    """Without a `session`, the page asks for a real table. It ends only through a signal."""
    # No other command waits for these imports.
    import webbrowser

    from pazienza._web.board import Board

    try:
        from pazienza._web.server import Server
    except ImportError as error:
        raise PazienzaError(
            f'--web needs the [web] extra, and {error.name} is missing: run pip install ".[web]" in a clone'
        ) from None
    board = Board(rules, session, dealer)
    server = Server(board, port)
    with saved_afterwards(board.close):
        server.start()
        print(server.address, flush=True)
        note("The board is at this address. Each move is saved. Press Ctrl-C to stop.")
        webbrowser.open(server.address)
        server.wait()
