"""`simulate` and `survey`."""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Executor

from pazienza._base.budget import DEFAULT_MAX_MEMORY, DEFAULT_MAX_NODES, Budget
from pazienza._base.progress import Progress, progress_bar
from pazienza._base.public import public
from pazienza._base.seeds import SeedLike
from pazienza._batch.jobs import Columns, Job, Player, Policy, SolverJob, games_job
from pazienza._batch.results import Rows, Simulation, Survey
from pazienza._batch.runners import Runner, Sink, checked_runner, run_in_chunks
from pazienza._batch.seeds import SeedChunk, SeedFeed
from pazienza._core import Game, read_flag
from pazienza._rules import Rules, require_rules


@public
def simulate(
    rules: Rules | Game,
    seeds: Iterable[SeedLike],
    player: Player | Policy = "random",
    *,
    effort: float = 1.0,
    forward_only: bool = False,
    threads: int | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    keep: bool = True,
) -> Simulation:
    """Play one whole game for each seed.

    Given a game in place of `rules`, play on from `game.resample(seed)` for each seed. `effort` scales
    the fair player's work. The games run on `threads` threads (by default one for each core) or on
    `executor`, with the same results. `keep=False` keeps only the totals, in constant memory.

    `player` may also be a function that takes the observations and masks of many games, and returns a
    move id for each. With `forward_only`, its masks hold only `forward_moves()`, so that every game ends.
    The random player then keeps to those moves too.

    >>> games = pz.simulate(pz.Montana(), range(1000), "greedy")
    >>> games.games, games.score.max().item()
    (1000, 48)
    >>> pz.simulate(pz.Roman(), range(1000), lambda observations, masks: masks.argmax(axis=1)).games
    1000
    """
    job = games_job(rules, player, effort, keeps_moves=keep, forward_only=forward_only)
    return Simulation(job, *_run(job, seeds, checked_runner(threads, executor), progress, keep))


@public
def survey(
    rules: Rules,
    seeds: Iterable[SeedLike],
    max_nodes: int | None = DEFAULT_MAX_NODES,
    *,
    max_memory: int = DEFAULT_MAX_MEMORY,
    threads: int | None = None,
    progress: bool = False,
    executor: Executor | None = None,
    keep: bool = True,
) -> Survey:
    """Solve the deal of each seed, as `solve` would with the same budget.

    `max_nodes` counts for each deal. `max_memory`, in bytes, is shared by all threads; on an executor
    each worker may use that much. The other arguments are those of `simulate`.

    >>> pz.survey(pz.Roman(), range(20)).winnable
    2
    """
    require_rules(rules)
    job = SolverJob(rules, Budget.checked(max_nodes, max_memory))
    return Survey(job, *_run(job, seeds, checked_runner(threads, executor), progress, keep))


def count_outcomes(
    job: Job, feed: SeedFeed, runner: Runner, progress: Progress, sink: Sink | None = None
) -> Counter[str]:
    """Run `job` in constant memory and count each of its outcomes. `sink` sees the results go by."""
    counts: Counter[str] = Counter()

    def count(seeds: SeedChunk, columns: Columns) -> None:
        counts.update(job.count_outcomes(columns))
        if sink is not None:
            sink(seeds, columns)

    run_in_chunks(job, feed, runner, count, progress, promptly=sink is not None)
    return counts


def _run(
    job: Job, seeds: Iterable[SeedLike], runner: Runner, progress: bool, keep: bool
) -> tuple[Counter[str], Rows | None]:
    feed = SeedFeed(seeds)
    if not read_flag("keep", keep):
        with progress_bar(feed.total, progress, job.name) as show:
            return count_outcomes(job, feed, runner, show), None

    all_seeds = feed.take_all()
    try:
        columns = job.new_columns(len(all_seeds))
    except (MemoryError, OverflowError, ValueError):
        raise MemoryError("the results of so many seeds do not fit in memory: use keep=False") from None
    with progress_bar(len(all_seeds), progress, job.name) as show:
        if isinstance(runner, int):  # One call, so that no thread waits at the end of a chunk.
            job.fill(all_seeds, columns, runner, show if progress else None)
        else:
            run_in_chunks(job, SeedFeed(all_seeds), runner, _filler(columns), show)
    return job.count_outcomes(columns), Rows(all_seeds, columns)


def _filler(columns: Columns) -> Sink:
    filled = 0

    def fill(seeds: SeedChunk, parts: Columns) -> None:
        nonlocal filled
        for name, part in parts.items():
            columns[name][filled : filled + len(seeds)] = part
        filled += len(seeds)

    return fill
