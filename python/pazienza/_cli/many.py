"""The commands that play or solve many deals: `simulate` and `survey`."""

from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from pazienza._advice.levels import WinnableDeals, checked_level
from pazienza._base.budget import DEFAULT_NODES_FOR_A_DEAL, Budget, checked_threads
from pazienza._base.progress import progress_bar
from pazienza._base.seeds import SEED_COUNT, Seed
from pazienza._batch.calls import count_outcomes
from pazienza._batch.jobs import Job, SolverJob, games_job
from pazienza._batch.results import Simulation, Survey
from pazienza._batch.seeds import SeedFeed
from pazienza._batch.study import run_study
from pazienza._cli.cluster import dask_executor
from pazienza._cli.options import (
    chosen_budget,
    chosen_seeds,
    effort_option,
    json_flag,
    level_option,
    max_memory_option,
    max_nodes_option,
    seed_option,
    seeds_option,
    threads_option,
)
from pazienza._cli.output import note, print_above_bar, print_json, rules_record, rules_words
from pazienza._cli.rule_flags import with_rules
from pazienza._core import PazienzaError
from pazienza._rules import AnyRules

_DEFAULT_SEEDS = range(1000)

out_option = click.option(
    "--out", metavar="FILE.csv", help="Write a row for each seed; go on where the file ends."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers."
)


@click.command
@seeds_option
@seed_option
@click.option("--player", default="random", show_default=True, metavar="NAME", help="random, greedy or fair.")
@effort_option
@threads_option
@out_option
@scheduler_option
@json_flag
@with_rules(required=True)
def simulate(
    rules: AnyRules,
    seeds: str | None,
    seed: str | None,
    player: str,
    effort: float,
    threads: int | None,
    out: str | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Play many games and count the wins.

    Without --seeds or --seed, the seeds are 0..1000.

    Examples:
      pazienza simulate roman --seeds 0..1000000
      pazienza simulate montana --player fair --out fair.csv
    """
    job = games_job(rules, player, effort)
    chosen = chosen_seeds(seed, seeds, _DEFAULT_SEEDS)
    result = Simulation(job, _run_job(job, chosen, threads, out, scheduler), None)
    if as_json:
        totals = {key: getattr(result, key) for key in ("games", "wins", "win_rate", "interval")}
        print_json(rules_record(rules) | _seeds_record(chosen) | job.settings | totals)
    else:
        print(f"{rules_words(rules)}: the {player} player won {result.wins:,} of {result.games:,}")
        print(f"win rate {result.win_rate:.3%} ({_interval_words(result.interval)})")


@click.command
@seeds_option
@seed_option
@click.option(
    "--winnable", type=click.IntRange(min=1), metavar="N", help="List the first N winnable seeds instead."
)
@level_option
@max_nodes_option
@max_memory_option
@threads_option
@out_option
@scheduler_option
@json_flag
@with_rules(required=True)
def survey(
    rules: AnyRules,
    seeds: str | None,
    seed: str | None,
    winnable: int | None,
    level: str | None,
    max_nodes: str | None,
    max_memory: str | None,
    threads: int | None,
    out: str | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Solve many deals and count the winnable ones.

    The solver sees the stock and the coming redeals; a player does not. Without --seeds or --seed, the
    seeds are 0..1000. --winnable goes on from 0 as far as it must, and by default skips a deal sooner.

    Examples:
      pazienza survey roman --seeds 0..1000000
      pazienza survey montana --redeals 0 --out montana.csv
      pazienza survey trumps-row --winnable 10 --level hard
    """
    if winnable is not None:
        if out is not None or scheduler is not None:
            raise PazienzaError("--winnable only lists seeds: it takes neither --out nor --scheduler")
        candidates = chosen_seeds(seed, seeds, range(SEED_COUNT))
        if not isinstance(candidates, range):
            raise PazienzaError("--winnable needs integer seeds")
        budget = chosen_budget(max_nodes, max_memory, DEFAULT_NODES_FOR_A_DEAL)
        _list_winnable(rules, candidates, budget, level, winnable, as_json)
        return
    if level is not None:
        raise PazienzaError("--level needs --winnable N")

    job = SolverJob(rules, chosen_budget(max_nodes, max_memory))
    chosen = chosen_seeds(seed, seeds, _DEFAULT_SEEDS)
    result = Survey(job, _run_job(job, chosen, threads, out, scheduler), None)
    if as_json:
        totals = {key: getattr(result, key) for key in ("games", *job.outcomes, "interval")}
        print_json(rules_record(rules) | _seeds_record(chosen) | job.settings | totals)
    else:
        counts = ", ".join(f"{getattr(result, verdict):,} {verdict}" for verdict in job.outcomes)
        print(f"{rules_words(rules)}: {counts} of {result.games:,}")
        print(f"won by the solver {result.winnable / result.games:.3%} ", end="")
        print(f"(winnable: {_interval_words(result.interval)})")


def _list_winnable(
    rules: AnyRules, seeds: range, budget: Budget, level: str | None, wanted: int, as_json: bool
) -> None:
    deals = WinnableDeals(rules, seeds, budget, checked_level(level and level.lower()))
    records, found = [], 0
    with progress_bar(wanted, True, "winnable") as show:
        for found, deal in zip(range(1, wanted + 1), deals, strict=False):
            if as_json:
                records.append({"seed": str(deal.seed), "difficulty": deal.difficulty})
            else:
                print_above_bar(str(deal.seed))
            show(found)
    if as_json:
        print_json(rules_record(rules) | {"deals": records})
    if found < wanted:
        note(f"Found only {found} of {wanted} in the seeds {seeds.start}..{seeds.stop}.")


def _run_job(
    job: Job, seeds: range | list[Seed], threads: int | None, out: str | None, scheduler: str | None
) -> Counter[str]:
    local = checked_threads(threads)
    with nullcontext(local) if scheduler is None else dask_executor(scheduler) as runner:
        if out is None:
            feed = SeedFeed(seeds)
            with progress_bar(feed.total, True, job.name) as show:
                return count_outcomes(job, feed, runner, show)
        if not isinstance(seeds, range):
            raise PazienzaError("--out needs integer seeds")
        if out == "-":
            raise PazienzaError("--out needs a file to go on from, not standard output")
        return run_study(job, seeds, runner, Path(out), note)


def _seeds_record(seeds: range | list[Seed]) -> dict[str, Any]:
    return {"seeds": f"{seeds.start}..{seeds.stop}" if isinstance(seeds, range) else seeds[0]}


def _interval_words(interval: tuple[float, float]) -> str:
    return f"95% interval {interval[0]:.3%} to {interval[1]:.3%}"
