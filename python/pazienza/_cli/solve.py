"""The commands that see the hidden cards: `solve` and `analyse`."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from pazienza import _core
from pazienza._advice import reviews
from pazienza._advice.optimum import checked_goal, quick_best_score, search_best
from pazienza._advice.solving import Solution, search, search_without_redeal_first
from pazienza._base.budget import checked_threads, checked_timeout
from pazienza._base.errors import escaped
from pazienza._base.outcomes import Verdict
from pazienza._base.progress import progress_bar
from pazienza._cli.best import print_best
from pazienza._cli.files import read_replay
from pazienza._cli.options import (
    chosen_budget,
    chosen_game,
    chosen_replay,
    json_flag,
    max_memory_option,
    max_nodes_option,
    position_option,
    replay_argument,
    replay_option,
    required,
    seed_option,
    threads_option,
)
from pazienza._cli.output import game_record, game_words, note, print_json, rules_record
from pazienza._cli.overwriting import refuse_to_overwrite
from pazienza._cli.rule_flags import with_rules
from pazienza._core import Game, PazienzaError
from pazienza._replay.pysol import redeals_condition
from pazienza._replay.replay import Replay
from pazienza._rules import AnyRules, description_of
from pazienza._views import view_of

timeout_option = click.option("--timeout", type=float, metavar="SECONDS", help="Give up after this long.")

_HIDDEN = {"redeals": "the coming redeals", "stock": "the order of the stock"}


@click.command
@seed_option
@position_option
@replay_option
@max_nodes_option
@max_memory_option
@timeout_option
@click.option(
    "--best", metavar="GOAL", help="Find the highest score; in Pyramid also points, or a rank such as J."
)
@click.option("--target", type=int, metavar="N", help="With --best, stop at this value.")
@click.option("--shorten", is_flag=True, help="Spend the budget on fewer moves.")
@threads_option
@click.option("--save", metavar="FILE", help="Save the line as a replay.")
@json_flag
@with_rules(required=False)
def solve(
    rules: AnyRules | None,
    seed: str | None,
    position: str | None,
    replay: str | None,
    max_nodes: str | None,
    max_memory: str | None,
    timeout: float | None,
    best: str | None,
    target: int | None,
    shorten: bool,
    threads: int | None,
    save: str | None,
    as_json: bool,
) -> None:
    """Find a win, or prove that there is none; or find the best that a deal allows.

    The solver sees the stock and the coming redeals. Where nobody knows them, it gives only a verdict that
    holds whatever they are: for such a game, use hint.

    Examples:
      pazienza solve montana --seed pysol:24 --save win.json
      pazienza solve montana --redeals 0 --position table.txt
      pazienza solve pyramid --position deck.txt --shorten
      pazienza solve pyramid --position deck.txt --best points --target 1200 --shorten
      pazienza solve --replay game.pso --shorten
    """
    budget, seconds = chosen_budget(max_nodes, max_memory), checked_timeout(timeout)
    if target is not None and best is None:
        raise PazienzaError("--target needs a goal, such as --best score")
    refuse_to_overwrite(replay or position, "--save", save, writes_replay=True)
    if replay is not None:
        game = chosen_replay(replay, rules, seed, position).game()
    else:
        game = chosen_game(required(rules), seed, position)
    # PySolFC may redeal otherwise than we do. This sentence then says when, and a win without one is better.
    condition = None if replay is None else redeals_condition(game)

    if best is not None:
        goal = checked_goal(game, best)
        with progress_bar(None, True, "solve") as show:
            optimum = search_best(
                game, goal, target, shorten, budget, seconds, checked_threads(threads), show
            )
        with _saved_first(optimum.replay, save):
            print_best(optimum, game, goal, target, condition, as_json)
        return

    with progress_bar(None, True, "solve") as show:
        find = search if condition is None else search_without_redeal_first
        solution = find(game, budget, seconds, shorten, checked_threads(threads), show)
    if solution.verdict is Verdict.UNKNOWN and (unknown := _core.unknown_part(game)):
        sample = "" if position is None else ". Add a --seed to solve one way in which they may fall"
        raise PazienzaError(
            f"nobody knows {_HIDDEN[unknown]} of this real game, and no verdict was found that holds "
            f"regardless: use `pazienza hint`{sample}"
        )
    with _saved_first(solution.replay, save):
        _print(solution, game, condition if _rests_on_redeals(solution) else None, as_json)
    if save is not None and solution.verdict is not Verdict.WINNABLE:
        note(f"No win was found, so {escaped(save)} was not written.")


@contextmanager
def _saved_first(replay: Replay | None, path: str | None) -> Iterator[None]:
    """Save first, since printing to a closed pipe ends the command. If that fails, print and then raise."""
    try:
        if replay is not None and path is not None:
            replay.save(path)
    finally:
        yield


def _rests_on_redeals(solution: Solution) -> bool:
    """A game that is lost after these redeals might be won after others."""
    return solution.verdict is Verdict.UNWINNABLE or any(move.kind == "redeal" for move in solution.moves)


def _print(solution: Solution, game: Game, condition: str | None, as_json: bool) -> None:
    moves = [str(move) for move in solution.moves]
    best = quick_best_score(game) if solution.verdict is Verdict.UNWINNABLE else None
    best_score = best.value if best and best.is_proved else None
    if as_json:
        found = {"verdict": solution.verdict, "moves": moves, "nodes": solution.nodes, "condition": condition}
        print_json(game_record(game) | found | {"best_score": best_score})
        return
    length = f" in {len(moves)} moves" if moves else ""
    print(f"{game_words(game)}: {solution.verdict}{length} (positions searched: {solution.nodes:,})")
    if moves:
        print(*view_of(game).steps(game, solution.moves), sep="\n")
    if best_score is not None:
        full_score = description_of(game.rules).full_score
        print(f"The best score is {best_score} of {full_score}. For its steps, add --best score.")
    if condition is not None:
        print(f"No win without a redeal was found. {condition}")
    if solution.verdict is Verdict.UNKNOWN:
        print("The budget ran out: raise --max-nodes, --max-memory or --timeout.")


@click.command
@replay_argument
@max_nodes_option
@max_memory_option
@timeout_option
@threads_option
@json_flag
def analyse(
    file: str,
    max_nodes: str | None,
    max_memory: str | None,
    timeout: float | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Find the move that lost a recorded game, seeing the hidden cards.

    Each position is judged with the stock and the coming redeals in view, so the move may have been a
    sound one for a player. To judge a player, use review.

    Example:
      pazienza analyse game.json
    """
    budget = chosen_budget(max_nodes, max_memory)
    replay = read_replay(file)
    analysis = reviews.analyse(
        replay,
        budget.max_nodes,
        timeout=timeout,
        max_memory=budget.max_memory,
        threads=threads,
        progress=True,
    )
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
    elif replay.is_real and not _core.knows_stock(replay.game()):
        print("No move was proved to have lost the game: that may depend on cards which did not come up.")
    else:
        print("No move was proved to have lost the game: raise --max-nodes, --max-memory or --timeout.")
