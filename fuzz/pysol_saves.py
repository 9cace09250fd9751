"""Writes a game as PySolFC would save it, for the fuzzer and the tests to start from."""

import io
import pickle
import sys
from types import ModuleType
from unittest import mock

import pazienza as pz

_GAME_IDS = {"montana": 53, "addiction": 116, "pyramid": 193, "trumps-row": 13169}
_STOCK, _WASTE, _REMOVED = 28, 29, 30
_MODULE = ModuleType("pysollib")
for _name in "AMoveMove", "ANextRoundMove", "AShuffleStackMove", "GameMoves", "GameSaveInfo":
    setattr(_MODULE, _name, type(_name, (), {"__module__": _MODULE.__name__}))


def instance(name: str, **state: object) -> object:
    made = getattr(_MODULE, name)()
    vars(made).update(state)
    return made


def parts_of(game: pz.GapsGame | pz.PyramidGame, undone: int = 0) -> list[object]:
    """The values of a save, in which the last `undone` moves have been taken back."""
    replay, turns = pz.Replay.of(game), []
    is_pyramid = isinstance(game, pz.PyramidGame)
    dealt = 1 if is_pyramid else 0  # PySolFC does not record the first draw.
    game = replay.at(dealt)
    for move in replay.moves[dealt:]:
        turns.append(_turn(game, move))
        game.play(move)
    game = replay.at(len(replay.moves) - undone)
    ranks = f"A 2 3 4 5 6 7 8 9 10 J {'N' * (game.rules.name == 'trumps-row')} Q K".split()
    deck = [rank + suit for suit in "CSHD" for rank in ranks] + [f"T{n}" for n in range(1, 22)] + ["FOOL"]
    stacks = [
        [len(cards), *(value for card in cards for value in (deck.index(card), 1))] for cards in _stacks(game)
    ]
    game_id = 38 if game.rules.options.get("clear") == "deck" else _GAME_IDS[game.rules.name]
    number = str(game.seed).removeprefix("pysol:")
    seed = int(number.removeprefix("ms"))
    seed |= (number.startswith("ms") or seed < 32000) << 1000
    return [
        *("PySolFC", "3.6.1", (3, 6, 1), 0, 1, game_id, seed, (1, 2)),
        *(len(stacks), *(value for stack in stacks for value in stack)),
        *(game.rules.redeals - game.redeals_left + 1, 0, instance("GameSaveInfo"), None),
        *(instance("GameMoves", history=turns, index=len(turns) - undone), [], None, None, "EOF"),
    ]


def _stacks(game: pz.GapsGame | pz.PyramidGame) -> list[list[str]]:
    """The cards of each cell and then of each pile, from the bottom up. The last pile is not read."""
    cells = [[card] if card else [] for row in game.view()["rows"] for card in row]
    if isinstance(game, pz.GapsGame):
        return [*cells, [], ["AC"]]
    stock, waste = (line.split()[1:] for line in game.position().splitlines()[7:9])
    return [*cells, stock[::-1], waste, []]


def _turn(game: pz.GapsGame | pz.PyramidGame, move: pz.Move) -> list[object]:
    if move.kind == "redeal":
        return [instance("AShuffleStackMove"), instance("ANextRoundMove")]
    stacks = _stacks(game)
    sources = [[str(card) in cards for cards in stacks].index(True) for card in move.cards]
    if isinstance(game, pz.GapsGame):
        row, column = game.destination(move)
        target = row * len(game.rows[0]) + column
    elif move.kind == "draw":
        sources, target = [_STOCK], _WASTE
    else:
        target = _REMOVED
    return [instance("AMoveMove", from_stack_id=source, to_stack_id=target) for source in sources]


def pickled(parts: list[object], protocol: int = 5) -> bytes:
    file = io.BytesIO()
    pickler = pickle.Pickler(file, protocol)
    with mock.patch.dict(sys.modules, {_MODULE.__name__: _MODULE}):
        for part in parts:
            pickler.dump(part)
    return file.getvalue()
