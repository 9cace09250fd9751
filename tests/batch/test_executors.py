"""`executor=` and `--scheduler`: the same results as a local run, whatever happens to the workers."""

import multiprocessing
import os
import signal
import socket
import sys
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import pazienza as pz
from command_line import posix_only, refusal, run_json

ROMAN = pz.Roman()


@pytest.fixture(scope="module")
def threads():
    with ThreadPoolExecutor(3) as executor:
        yield executor


@pytest.mark.parametrize("keep", [True, False])
@pytest.mark.parametrize(
    "seeds",
    [range(900, 0, -3), np.arange(300), [*range(40), "pysol:24", 7], []],
    ids=lambda s: type(s).__name__,
)
def test_results_equal_a_local_runs(threads, seeds, keep):
    rules = pz.Montana(redeals=0)
    assert pz.simulate(rules, seeds, executor=threads, keep=keep) == pz.simulate(rules, seeds, keep=keep)
    assert pz.survey(rules, seeds, 300, executor=threads, keep=keep) == pz.survey(
        rules, seeds, 300, keep=keep
    )


def test_jobs_travel_to_other_processes():
    game = pz.TrumpsRow().deal(1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pz.simulate(game, range(99), "greedy", executor=pool) == pz.simulate(game, range(99), "greedy")


class Scripted(Executor):
    """Runs a task when it is submitted, unless `fate` takes the future of that number in hand."""

    def __init__(self, fate):
        self.fate, self.futures, self.chunks = fate, [], []

    def submit(self, function, /, *arguments):
        future = Future()
        self.futures.append(future)
        self.chunks.append(arguments[1])
        if not self.fate(len(self.futures), future):
            future.set_result(function(*arguments))
        return future


def test_chunks_are_ranges_that_grow():
    executor = Scripted(lambda number, future: False)
    pz.simulate(ROMAN, range(100_000), executor=executor)
    assert {type(chunk) for chunk in executor.chunks} == {range}
    assert len(executor.chunks[0]) == 1
    assert len(executor.chunks) < 200


@pytest.mark.parametrize("stuck", [lambda number: True, lambda number: number == 1], ids=["all", "the first"])
def test_few_tasks_are_in_flight_and_ctrl_c_cancels_them(stuck, monkeypatch):
    executor = Scripted(lambda number, future: stuck(number))
    waits = []

    def wait(*arguments, **options):
        waits.append(len(executor.futures))
        if len(waits) == 50:
            raise KeyboardInterrupt

    monkeypatch.setattr("concurrent.futures.wait", wait)
    with pytest.raises(KeyboardInterrupt):
        pz.simulate(ROMAN, range(2**64), executor=executor, keep=False)
    assert waits[25] == waits[-1] < 64
    assert all(future.cancelled() == stuck(number) for number, future in enumerate(executor.futures, 1))


@pytest.mark.parametrize(
    ("ending", "error"),
    [(lambda future: future.set_exception(OSError("gone")), OSError), (Future.cancel, CancelledError)],
    ids=["failed", "cancelled"],
)
def test_a_lost_task_ends_the_run_without_waiting_for_the_others(ending, error):
    executor = Scripted(lambda number, future: (number == 3 and ending(future)) or True)
    with pytest.raises(error):
        pz.simulate(ROMAN, range(100), executor=executor)
    assert all(future.done() for future in executor.futures)


def test_a_worker_of_another_version_is_refused():
    class FromAnOlderClient(ThreadPoolExecutor):
        def submit(self, function, /, *arguments):
            older = ["0.0.0" if argument == pz.__version__ else argument for argument in arguments]
            return super().submit(function, *older)

    refused = pytest.raises(pz.PazienzaError, match=r"a worker has pazienza .*, not 0\.0\.0")
    with FromAnOlderClient(1) as executor, refused:
        pz.simulate(ROMAN, range(1), executor=executor)


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        # By default Dask tries a dead worker for half a minute.
        pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "5s"}),
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_a_study_on_a_dask_scheduler_is_the_local_file(client, tmp_path):
    words = "survey roman --seeds 0..5000 --out"
    local = run_json(words, tmp_path / "local.csv")
    assert run_json(words, tmp_path / "dask.csv", "--scheduler", client.scheduler.address) == local
    assert (tmp_path / "dask.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()


@pytest.mark.parametrize("kind", [list, np.array])
def test_lists_and_arrays_of_seeds_on_a_dask_cluster(client, kind):
    seeds, executor = kind(range(0, 90_000, 3)), client.get_executor(pure=False)
    assert pz.simulate(ROMAN, seeds, executor=executor) == pz.simulate(ROMAN, seeds)
    assert pz.survey(ROMAN, seeds, executor=executor) == pz.survey(ROMAN, seeds)


@pytest.mark.parametrize("lacking", ["scheduler", "worker"])
def test_a_part_of_the_cluster_that_lacks_the_package_is_named(client, lacking, tmp_path):
    run_there = client.run_on_scheduler if lacking == "scheduler" else client.run
    run_there(exec, "import sys, pazienza; sys.hidden, sys.modules['pazienza'] = pazienza, None")
    try:
        message = refusal("survey roman --scheduler", client.scheduler.address, "--out", tmp_path / "study")
    finally:
        run_there(exec, "import sys; sys.modules['pazienza'] = vars(sys).pop('hidden')")
    assert message.startswith(f"Error: the Dask {lacking} ")
    assert "cannot import pazienza" in message
    assert not list(tmp_path.iterdir())


def test_an_error_of_several_lines_is_shown_as_one(client, monkeypatch):
    failing = Scripted(lambda number, future: future.set_exception(RuntimeError("see\nabove\n")) or True)
    monkeypatch.setattr(type(client), "get_executor", lambda *arguments, **options: failing)
    assert refusal("survey roman --scheduler", client.scheduler.address) == "Error: RuntimeError: see above\n"


@posix_only
def test_a_survey_outlives_a_dask_worker(client, monkeypatch):
    rules, seeds, executor = pz.TrumpsRow(), range(120), client.get_executor(pure=False)
    workers = list(client.run(os.getpid).values())
    submit, submitted = executor.submit, []

    def submit_and_kill(*arguments):
        submitted.append(submit(*arguments))
        if len(submitted) == 14:
            os.kill(workers[0], signal.SIGKILL)
        return submitted[-1]

    monkeypatch.setattr(executor, "submit", submit_and_kill)
    assert pz.survey(rules, seeds, executor=executor) == pz.survey(rules, seeds)
    assert len(submitted) >= 14


@pytest.mark.parametrize("listens", [False, True])
def test_a_scheduler_that_does_not_answer(listens, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("pazienza._cli.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:  # While it is bound, nobody else can have the port.
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        message = refusal("survey roman --scheduler", address, "--out", tmp_path / "study.csv")
    assert f"no Dask scheduler answers at '{address}'" in message
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("address", ["", "nonsense://", "no-port", "tcp://127.0.0.1:x"])
def test_an_unreadable_scheduler_address(address):
    pytest.importorskip("distributed")
    assert "cannot read --scheduler" in refusal("survey roman --scheduler", address)


def test_a_scheduler_that_goes_away(client, monkeypatch):
    cancelling = Scripted(lambda number, future: future.cancel())  # What Dask's executor then does.
    monkeypatch.setattr(type(client), "get_executor", lambda *arguments, **options: cancelling)
    assert "went away" in refusal("survey roman --scheduler", client.scheduler.address)


def test_a_scheduler_without_dask_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[dask]" in refusal("simulate roman --scheduler unused")
