"""How much work a call may do: the defaults, and the checks of what users ask for."""

import math
import os
import sys
from dataclasses import dataclass
from typing import Self

from pazienza._base.arguments import capped_count, real
from pazienza._core import MOST_THREADS, PazienzaError

DEFAULT_MAX_NODES = 20_000_000
DEFAULT_MAX_MEMORY = 2**30
# Whoever wants any winnable deal is better served by the next seed than by a long search.
DEFAULT_NODES_FOR_A_DEAL = 1_000_000

# Larger values mean the same in practice, and would overflow the native types.
_MOST_NODES = 2**63 - 1
_MOST_SECONDS = 1e9


@dataclass(frozen=True)
class Budget:
    """The limits of one search."""

    max_nodes: int | None
    max_memory: int

    @classmethod
    def checked(cls, max_nodes: object, max_memory: object) -> Self:
        nodes = None if max_nodes is None else capped_count("max_nodes", max_nodes, 0, _MOST_NODES)
        return cls(nodes, capped_count("max_memory", max_memory, 0, sys.maxsize))

    @classmethod
    def for_effort(cls, effort: float) -> Self:
        return cls(int(min(DEFAULT_MAX_NODES * effort, _MOST_NODES)), DEFAULT_MAX_MEMORY)


def checked_timeout(timeout: object) -> float | None:
    if timeout is None:
        return None
    seconds = real("timeout", timeout)
    if not seconds >= 0:
        raise PazienzaError(f"timeout is 0 or more seconds, not {seconds}")
    return min(seconds, _MOST_SECONDS)


def checked_effort(effort: object) -> float:
    factor = real("effort", effort)
    if not 0 < factor < math.inf:
        raise PazienzaError(f"effort is finite and above 0, not {factor}")
    return factor


def checked_threads(threads: object) -> int:
    """`None` is every core that this process may use."""
    if threads is not None:
        return capped_count("threads", threads, 1, MOST_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
