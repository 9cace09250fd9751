"""The `survey` command."""

from typing import Annotated

import typer

from pazienza._batch.jobs import SurveyJob
from pazienza._batch.results import Survey
from pazienza._budget import DEFAULT_NODES_FOR_A_DEAL, Budget
from pazienza._cli import many
from pazienza._cli.budget import MaxMemoryOption, MaxNodesOption, chosen_budget
from pazienza._cli.options import JsonFlag, LevelOption, SeedOption, SeedsOption, chosen_seeds
from pazienza._cli.output import note, print_json, rules_record, rules_words
from pazienza._difficulty import checked_level
from pazienza._errors import PazienzaError
from pazienza._progress import progress_bar
from pazienza._rules import AnyRules
from pazienza._seeds import SEED_COUNT
from pazienza._solving import WinnableDeals


def survey(
    rules: AnyRules,
    seeds: SeedsOption = None,
    seed: SeedOption = None,
    winnable: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="List the first N winnable seeds instead.")
    ] = None,
    level: LevelOption = None,
    max_nodes: MaxNodesOption = None,
    max_memory: MaxMemoryOption = None,
    threads: many.ThreadsOption = None,
    out: many.OutOption = None,
    scheduler: many.SchedulerOption = None,
    as_json: JsonFlag = False,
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

    job = SurveyJob(rules, chosen_budget(max_nodes, max_memory))
    chosen = chosen_seeds(seed, seeds, many.DEFAULT_SEEDS)
    result = Survey(job, many.run_job(job, chosen, threads, out, scheduler), None)
    if as_json:
        totals = {key: getattr(result, key) for key in ("games", *job.outcomes, "interval")}
        print_json(rules_record(rules) | many.seeds_record(chosen) | job.settings | totals)
    else:
        counts = ", ".join(f"{getattr(result, verdict):,} {verdict}" for verdict in job.outcomes)
        print(f"{rules_words(rules)}: {counts} of {result.games:,}")
        print(f"won by the solver {result.winnable / result.games:.3%} ", end="")
        print(f"(winnable: {many.interval_words(result.interval)})")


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
                print(deal.seed, flush=True)
            show(found)
    if as_json:
        print_json(rules_record(rules) | {"deals": records})
    if found < wanted:
        note(f"Found only {found} of {wanted} in the seeds {seeds.start}..{seeds.stop}.")
