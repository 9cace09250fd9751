"""Times the cases, and lists each one's widest gap to its relative. It needs Linux or macOS."""

import argparse
import contextlib
import re
import resource
import tempfile
import time
from typing import Any, NamedTuple

from sweep.cases import CASES, Case
from sweep.sample import MODULES, Sample, variants

_SECONDS_A_TIMING = 0.01
_ROUNDS = 3
# Python spends about this long on any few lines around a call, so a quicker relative counts as this.
_SHORTEST_SECONDS = 1e-6


class Gap(NamedTuple):
    ratio: float
    seconds: float
    case: Case
    sample: str


def processor_seconds() -> float:
    """Those of all threads and child processes. They vary less than the clock does on a busy machine."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def scope_of(code: str, sample: Sample) -> dict[str, Any]:
    """Only the parts of the sample that the code names are made."""
    names = set(re.findall(r"(?<![.\w])\w+", code)).intersection(dir(sample))
    return MODULES | {name: getattr(sample, name) for name in names}


def seconds_of(statement: str, setup: str, sample: Sample) -> float:
    """The time of one run. With a `setup`, that runs before each, and is not timed."""
    scope = scope_of(f"{setup} {statement}", sample)
    loop = compile(f"for _ in runs: {statement}", "<case>", "exec")
    runs, times = 1, []
    while len(times) < _ROUNDS and sum(times) < 50 * _SECONDS_A_TIMING:
        exec(setup, scope)
        scope["runs"], began = range(runs), processor_seconds()
        exec(loop, scope)
        took = processor_seconds() - began
        if took < _SECONDS_A_TIMING / 10 and not setup:
            runs *= 10
        else:
            times.append(took / runs)
    return min(times)


def gap_of(case: Case, sample: Sample) -> Gap:
    seconds = seconds_of(case.call, case.setup, sample)
    relative = max(seconds_of(case.relative, "", sample), _SHORTEST_SECONDS)
    return Gap(seconds / relative, seconds, case, sample.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="?", default="", help="a pattern that chooses among the public names")
    parser.add_argument("rules", nargs="?", default="", help="a pattern that chooses among the rules")
    args = parser.parse_args()
    cases = [case for case in CASES if re.search(args.names, case.name)]
    widest: dict[Case, Gap] = {}
    for rules in variants():
        for is_large in (False, True) if re.search(args.rules, repr(rules)) else ():
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                sample = Sample(rules, is_large=is_large)
                for gap in (gap_of(case, sample) for case in cases if case.applies_to(sample)):
                    widest[gap.case] = max(gap, widest.get(gap.case, gap))
    for ratio, seconds, case, where in sorted(widest.values(), reverse=True):
        print(f"{ratio:6.1f}x {1000 * seconds:10.3f} ms  {case.call}  [{where}]")
        print(f"{'against':>21}  {case.relative}")


if __name__ == "__main__":
    main()
