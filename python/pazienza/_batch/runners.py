"""Where a job runs: on this machine's threads, or on an executor. Either gives its chunks in order."""

import time
from collections import deque
from collections.abc import Callable
from concurrent import futures
from copy import copy
from typing import TypeAlias

from pazienza._base.budget import checked_threads
from pazienza._base.progress import Progress
from pazienza._batch.jobs import Columns, Job
from pazienza._batch.seeds import SeedChunk, SeedFeed
from pazienza._core import PazienzaError, __version__

Runner: TypeAlias = int | futures.Executor
"""A number of threads, or an executor."""

Sink: TypeAlias = Callable[[SeedChunk, Columns], None]
_Task: TypeAlias = futures.Future[tuple[Columns, float]]

_MOST_SEEDS_IN_A_CHUNK = 2**19
_MOST_TASKS_RUNNING = 4096


def checked_runner(threads: object, executor: object) -> Runner:
    count = checked_threads(threads)
    if executor is None:
        return count
    if not isinstance(executor, futures.Executor):
        raise TypeError(
            f"executor is a concurrent.futures.Executor, not {type(executor).__name__}: "
            "for Dask, pass client.get_executor(pure=False)"
        )
    return executor


def run_in_chunks(
    job: Job, feed: SeedFeed, runner: Runner, sink: Sink, progress: Progress, *, promptly: bool = False
) -> None:
    """Hand `sink` the results of every seed, in order, without ever holding more than a few chunks.

    With `promptly`, it gets them while their chunk still runs. A policy's games are not ready for that.
    """
    if isinstance(runner, int):
        _run_here(job, feed, runner, sink, progress, promptly)
    else:
        _run_on(runner, job, feed, sink, progress)


class _Pace:
    """The work done so far, from which the size of the next chunk follows."""

    def __init__(self) -> None:
        self.seeds = 0
        self.seconds = 1e-9

    def add(self, seeds: int, seconds: float) -> None:
        self.seeds += seeds
        self.seconds += seconds

    def seeds_in(self, seconds: float) -> int:
        # No more than have been timed: a few easy deals say little about the next thousand.
        return max(1, min(int(self.seeds * seconds / self.seconds), self.seeds, _MOST_SEEDS_IN_A_CHUNK))


def _run_here(job: Job, feed: SeedFeed, threads: int, sink: Sink, progress: Progress, promptly: bool) -> None:
    before = 0
    # Threads idle while a chunk's last deal is searched, so chunks are long.
    while len(seeds := feed.take(_MOST_SEEDS_IN_A_CHUNK)):
        _run_chunk(job, seeds, threads, sink, progress, before, promptly)
        before += len(seeds)


def _run_chunk(
    job: Job, seeds: SeedChunk, threads: int, sink: Sink, progress: Progress, before: int, promptly: bool
) -> None:
    columns, handed = job.new_columns(len(seeds)), 0

    def hand_over(done: int) -> None:
        nonlocal handed
        if done > handed:
            sink(seeds[handed:done], {name: column[handed:done] for name, column in columns.items()})
            handed = done
        progress(before + done)

    job.fill(seeds, columns, threads, hand_over if promptly else lambda done: progress(before + done))
    hand_over(len(seeds))


def _run_on(executor: futures.Executor, job: Job, feed: SeedFeed, sink: Sink, progress: Progress) -> None:
    pace, began = _Pace(), time.perf_counter()
    running: dict[_Task, int] = {}  # Each with its number of seeds.
    in_order: deque[tuple[SeedChunk, _Task]] = deque()
    try:
        while True:
            # An executor does not say how many workers it has, but their hours against the clock do.
            busy_workers = int(pace.seconds / (time.perf_counter() - began + 0.01))
            window = min(8 + 4 * busy_workers, _MOST_TASKS_RUNNING)
            # Finished chunks may queue behind a slow one, up to a point.
            while len(running) < window and len(in_order) < 4 * window:
                # A task cannot be stopped once it runs, so it should take about a second.
                seeds = feed.take(pace.seeds_in(1.0))
                if not len(seeds):
                    break
                task = executor.submit(run_task, job, seeds, __version__)
                running[task] = len(seeds)
                in_order.append((seeds, task))
            if not in_order:
                return
            # The timeout lets Ctrl-C in on Windows, and shows tasks that the executor cancelled.
            futures.wait(running, timeout=0.1, return_when=futures.FIRST_COMPLETED)
            for task in [task for task in running if task.done()]:
                _, seconds = task.result()
                pace.add(running.pop(task), seconds)
            while in_order and in_order[0][1] not in running:
                seeds, task = in_order.popleft()
                sink(seeds, task.result()[0])
            progress(pace.seeds)
    finally:
        for _, task in reversed(in_order):
            task.cancel()


def run_task(job: Job, seeds: SeedChunk, version: str) -> tuple[Columns, float]:
    """One chunk on a worker: its results, and the seconds that it took."""
    if version != __version__:
        raise PazienzaError(
            f"a worker has pazienza {__version__}, not {version}: its results could differ from a local run's"
        )
    seeds = copy(seeds)  # Dask may deliver an array that is not aligned, which Rust cannot read.
    columns, began = job.new_columns(len(seeds)), time.perf_counter()
    job.fill(seeds, columns, 1, None)
    return columns, time.perf_counter() - began
