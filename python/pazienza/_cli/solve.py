"""The commands that see the hidden cards: `solve` and `analyse`."""

from typing import Annotated

import typer

from pazienza._advice import reviews
from pazienza._advice.solving import Solution, search, search_without_redeal_first
from pazienza._base.budget import checked_threads, checked_timeout
from pazienza._base.errors import escaped
from pazienza._base.outcomes import Verdict
from pazienza._base.progress import progress_bar
from pazienza._cli.files import read_replay
from pazienza._cli.options import (
    JsonFlag,
    MaxMemoryOption,
    MaxNodesOption,
    PositionOption,
    ReplayArgument,
    ReplayOption,
    SeedOption,
    ThreadsOption,
    chosen_budget,
    chosen_game,
    chosen_replay,
    required,
)
from pazienza._cli.output import note, print_json, rules_record, rules_words
from pazienza._cli.overwriting import refuse_to_overwrite
from pazienza._core import Game, PazienzaError
from pazienza._replay.pysol import redeals_condition
from pazienza._rules import AnyRules
from pazienza._views import view_of

_HIDDEN = {"redeals": "the coming redeals", "stock": "the order of the stock"}


def solve(
    rules: AnyRules | None = None,
    seed: SeedOption = None,
    position: PositionOption = None,
    replay: ReplayOption = None,
    max_nodes: MaxNodesOption = None,
    max_memory: MaxMemoryOption = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="Give up after this long.")] = None,
    shorten: Annotated[bool, typer.Option("--shorten", help="Spend the budget on a shorter win.")] = False,
    threads: ThreadsOption = None,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Save the win as a replay.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find a win, or prove that there is none.

    The solver sees the stock and the coming redeals. Where nobody knows them, it gives only a verdict that
    holds whatever they are: for such a game, use hint.

    Examples:
      pazienza solve montana --seed pysol:24 --save win.json
      pazienza solve montana --redeals 0 --position table.txt
      pazienza solve pyramid --position deck.txt --shorten
      pazienza solve --replay game.pso --shorten
    """
    budget, seconds = chosen_budget(max_nodes, max_memory), checked_timeout(timeout)
    refuse_to_overwrite(replay or position, "--save", save, writes_replay=True)
    if replay is not None:
        game = chosen_replay(replay, rules, seed, position).game()
    else:
        game = chosen_game(required(rules), seed, position)
    condition = None if replay is None else redeals_condition(game)
    with progress_bar(None, True, "solve") as show:
        find = search if condition is None else search_without_redeal_first
        solution = find(game, budget, seconds, shorten, checked_threads(threads), show)
    if solution.verdict is Verdict.UNKNOWN and (unknown := game._unknown):
        sample = "" if position is None else ". With a --seed, solve judges the cards of that seed alone"
        raise PazienzaError(
            f"nobody knows {_HIDDEN[unknown]} of this real game, and no verdict was found that holds "
            f"regardless: use `pazienza hint`{sample}"
        )
    if not _rests_on_redeals(solution):
        condition = None
    try:
        # First, because printing ends the command if the reader has gone.
        if save is not None and (win := solution.replay) is not None:
            win.save(save)
    finally:
        _print(solution, game, condition, as_json)
    if save is not None and solution.verdict is not Verdict.WINNABLE:
        note(f"No win was found, so {escaped(save)} was not written.")


def _rests_on_redeals(solution: Solution) -> bool:
    """A game that is lost after these redeals might be won after others."""
    return solution.verdict is Verdict.UNWINNABLE or any(move.kind == "redeal" for move in solution.moves)


def _print(solution: Solution, game: Game, condition: str | None, as_json: bool) -> None:
    moves = [str(move) for move in solution.moves]
    if as_json:
        found = {"verdict": solution.verdict, "moves": moves, "nodes": solution.nodes, "condition": condition}
        print_json(rules_record(game.rules) | {"seed": str(game.seed)} | found)
        return
    subject = rules_words(game.rules) + ("" if game.is_real else f" --seed {game.seed}")
    subject += f", after move {len(game.history)}" if game.history else ""
    length = f" in {len(moves)} moves" if moves else ""
    print(f"{subject}: {solution.verdict}{length} (positions searched: {solution.nodes:,})")
    if moves:
        print(*view_of(game).steps(game, solution.moves), sep="\n")
    if condition is not None:
        print(f"No win without a redeal was found. {condition}")
    if solution.verdict is Verdict.UNKNOWN:
        print("The budget ran out: raise --max-nodes, --max-memory or --timeout.")


def analyse(
    file: ReplayArgument,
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
    analysis = reviews.analyse(replay, budget.max_nodes, max_memory=budget.max_memory, progress=True)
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
    elif replay.is_real and not replay.game()._knows_stock:
        print("No move was proved to have lost the game: that may depend on cards which did not come up.")
    else:
        print("No move was proved to have lost the game: raise --max-nodes or --max-memory.")
