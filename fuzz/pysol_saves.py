"""Writes a game as PySolFC would save it, for the fuzzer and the tests to start from."""

import io
import pickle
import sys
from types import ModuleType
from unittest import mock

import pazienza as pz

_GAME_IDS = {"montana": 53, "addiction": 116, "trumps-row": 13169}
_MODULE = ModuleType("pysollib")
for _name in "AMoveMove", "ANextRoundMove", "AShuffleStackMove", "GameMoves", "GameSaveInfo":
    setattr(_MODULE, _name, type(_name, (), {"__module__": _MODULE.__name__}))


def instance(name: str, **state: object) -> object:
    made = getattr(_MODULE, name)()
    vars(made).update(state)
    return made


def parts_of(game: pz.GapsGame, undone: int = 0) -> list[object]:
    """The values of a save, in which the last `undone` moves have been taken back."""
    is_tarock, width = game.rules.name == "trumps-row", len(game.rows[0])
    ranks = f"A 2 3 4 5 6 7 8 9 10 J {'N' * is_tarock} Q K".split()
    deck = [rank + suit for suit in "CSHD" for rank in ranks] + [f"T{n}" for n in range(1, 22)] + ["FOOL"]
    replay, turns = pz.Replay.of(game), []
    game = replay.at(0)
    for move in replay.moves:
        if move.kind == "redeal":
            turns.append([instance("AShuffleStackMove"), instance("ANextRoundMove")])
        else:
            cells = game.locate(move.cards[0]), game.destination(move)
            source, gap = (row * width + column for row, column in cells)
            turns.append([instance("AMoveMove", from_stack_id=source, to_stack_id=gap)])
        game.play(move)
    game = replay.at(len(turns) - undone)
    stacks = [[0] if card is None else [1, deck.index(str(card)), 1] for row in game.rows for card in row]
    stacks += [[0], [1, 0, 1]]
    number = str(game.seed).removeprefix("pysol:")
    seed = int(number.removeprefix("ms"))
    seed |= (number.startswith("ms") or seed < 32000) << 1000
    return [
        *("PySolFC", "3.6.1", (3, 6, 1), 0, 1, _GAME_IDS[game.rules.name], seed, (1, 2)),
        *(len(stacks), *(value for stack in stacks for value in stack)),
        *(game.rules.redeals - game.redeals_left + 1, 0, instance("GameSaveInfo"), None),
        *(instance("GameMoves", history=turns, index=len(turns) - undone), [], None, None, "EOF"),
    ]


def pickled(parts: list[object], protocol: int = 5) -> bytes:
    file = io.BytesIO()
    pickler = pickle.Pickler(file, protocol)
    with mock.patch.dict(sys.modules, {_MODULE.__name__: _MODULE}):
        for part in parts:
            pickler.dump(part)
    return file.getvalue()
