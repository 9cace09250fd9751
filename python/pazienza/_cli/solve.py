"""The `solve` command."""

import textwrap
from typing import Annotated

import typer

from pazienza._budget import checked_timeout
from pazienza._cli.budget import MaxMemoryOption, MaxNodesOption, chosen_budget
from pazienza._cli.files import read_position
from pazienza._cli.options import (
    JsonFlag,
    PositionOption,
    ReplayOption,
    SeedOption,
    chosen_game,
    chosen_replay,
    game_at,
    required,
)
from pazienza._cli.output import note, print_json, rules_record, rules_words
from pazienza._cli.overwriting import refuse_to_overwrite
from pazienza._core import Game
from pazienza._errors import PazienzaError
from pazienza._loose import has_unknown_stock
from pazienza._messages import escaped
from pazienza._outcomes import Verdict
from pazienza._progress import progress_bar
from pazienza._replay.pysol import redeals_condition
from pazienza._rules import AnyRules
from pazienza._solving import Solution, search, search_without_redeal_first


def solve(
    rules: AnyRules | None = None,
    seed: SeedOption = None,
    position: PositionOption = None,
    replay: ReplayOption = None,
    max_nodes: MaxNodesOption = None,
    max_memory: MaxMemoryOption = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="Give up after this long.")] = None,
    shorten: Annotated[bool, typer.Option("--shorten", help="Spend the budget on a shorter win.")] = False,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Save the win as a replay.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find a win, or prove that there is none.

    The solver sees the stock and the coming redeals. For a game on a real table, use hint.

    Examples:
      pazienza solve montana --seed pysol:24 --save win.json
      pazienza solve montana --redeals 0 --position table.txt
      pazienza solve --replay game.pso --shorten
    """
    budget, seconds = chosen_budget(max_nodes, max_memory), checked_timeout(timeout)
    refuse_to_overwrite(replay or position, "--save", save, writes_replay=True)
    needs_no_seed = position is not None and seed is None
    condition = None
    if replay is not None:
        record = chosen_replay(replay, rules, seed, position)
        game = record.game()
        condition = redeals_condition(game, record.meta)
    elif position is not None and needs_no_seed:
        game = _game_with_known_future(required(rules), position)
    else:
        game = chosen_game(required(rules), seed, position)
    with progress_bar(None, True, "solve"):
        find = search if condition is None else search_without_redeal_first
        solution = find(game, budget, seconds, shorten=shorten)
    if not _rests_on_redeals(solution):
        condition = None
    try:
        # First, because printing ends the command if the reader has gone.
        if save is not None and (win := solution.replay) is not None:
            win.save(save)
    finally:
        _print(solution, game, condition, needs_no_seed, as_json)
    if save is not None and solution.verdict is not Verdict.WINNABLE:
        note(f"No win was found, so {escaped(save)} was not written.")


def _rests_on_redeals(solution: Solution) -> bool:
    """A game that is lost after these redeals might be won after others."""
    return solution.verdict is Verdict.UNWINNABLE or any(move.kind == "redeal" for move in solution.moves)


def _print(solution: Solution, game: Game, condition: str | None, needs_no_seed: bool, as_json: bool) -> None:
    moves = [str(move) for move in solution.moves]
    if as_json:
        found = {"verdict": solution.verdict, "moves": moves, "nodes": solution.nodes, "condition": condition}
        print_json(rules_record(game.rules) | {"seed": str(game.seed)} | found)
        return
    subject = rules_words(game.rules) + ("" if needs_no_seed else f" --seed {game.seed}")
    subject += f", after move {len(game.history)}" if game.history else ""
    length = f" in {len(moves)} moves" if moves else ""
    print(f"{subject}: {solution.verdict}{length} (positions searched: {solution.nodes:,})")
    if moves:
        print(textwrap.fill(" ".join(moves), 80))
    if condition is not None:
        print(f"No win without a redeal was found. {condition}")
    if solution.verdict is Verdict.UNKNOWN:
        print("The budget ran out: raise --max-nodes, --max-memory or --timeout.")


def _game_with_known_future(rules: AnyRules, file: str) -> Game:
    text = read_position(file)
    game = game_at(rules, file, text, 0)
    hidden = None
    if getattr(game, "redeals_left", 0) and not game.is_over:
        hidden = "the coming redeals"
    elif getattr(game, "stock_size", 0) > 1 and has_unknown_stock(rules._shape, text):
        hidden = "the order of the stock"
    if hidden is not None:
        raise PazienzaError(
            f"this position does not show {hidden}, so solve needs a --seed, and its verdict holds for "
            "that seed alone. For a game on a real table, use `pazienza hint`"
        )
    return game
