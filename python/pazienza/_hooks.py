"""What the native module needs from the Python layer, handed over once so that imports run one way."""

from functools import cache
from types import SimpleNamespace

from pazienza import _core, _loose
from pazienza._batch.calls import simulate
from pazienza._errors import IllegalMoveError, ParseError, PazienzaError, PositionFault
from pazienza._outcomes import Status
from pazienza._rules import GAMES, restore_game
from pazienza._seeds import canonical_seed, integer_seed
from pazienza._views import view_of


def install() -> None:
    _core.install(
        SimpleNamespace(
            base_error=PazienzaError,
            illegal_move_error=IllegalMoveError,
            parse_error=ParseError,
            position_fault=PositionFault,
            statuses=tuple(Status),
            canonical_seed=canonical_seed,
            integer_seed=integer_seed,
            strict_move=lambda name, text: _loose.strict_move(_move_texts(name), text),
            strict_card=_loose.strict_card,
            restore_game=restore_game,
            rollout=lambda game, seed, player: int(simulate(game, [seed], player).score[0]),
            board=lambda game: view_of(game).board(game),
            svg=lambda game: view_of(game).svg(game),
            view=lambda game: view_of(game).data(game),
        )
    )


@cache
def _move_texts(game_name: str) -> tuple[str, ...]:
    return tuple(map(str, GAMES[game_name]().moves))
