"""The `analyse` command."""

from typing import Annotated

import typer

from pazienza import _analysis
from pazienza._cli.budget import MaxMemoryOption, MaxNodesOption, chosen_budget
from pazienza._cli.files import read_replay
from pazienza._cli.options import JsonFlag
from pazienza._cli.output import print_json, rules_record
from pazienza._outcomes import Verdict


def analyse(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A replay or a .pso file; - is standard input.")
    ],
    max_nodes: MaxNodesOption = None,
    max_memory: MaxMemoryOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the move that lost a recorded game, seeing the hidden cards.

    Each position is judged with the stock and the coming redeals in view, so the move may have been a
    sound one for a player. To judge a player, use review.

    Example:
      pazienza analyse game.json
    """
    budget = chosen_budget(max_nodes, max_memory)
    replay = read_replay(file)
    analysis = _analysis.analyse(replay, budget.max_nodes, max_memory=budget.max_memory, progress=True)
    verdicts, losing = analysis.verdicts, analysis.losing_move
    move = None if losing is None else str(replay.moves[losing])
    if as_json:
        found = {"verdicts": verdicts, "losing_move": losing, "move": move}
        print_json(rules_record(replay.rules) | {"seed": str(replay.seed)} | found)
        return

    for verdict in dict.fromkeys(verdicts):
        first = verdicts.index(verdict)
        print(f"{verdict} after move {first}" if first else f"{verdict} at the start")
    if losing is not None:
        print(f"Move {losing + 1}, {move}, threw the win away.")
        print("That is judged with the hidden cards in view; pazienza review judges without them.")
    elif verdicts[0] is Verdict.UNWINNABLE:
        print("The game could not be won from the start.")
    elif verdicts[-1] is Verdict.WINNABLE:
        print("No move threw the win away.")
    else:
        print("No move was proved to have lost the game: raise --max-nodes or --max-memory.")
