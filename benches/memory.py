"""The peak memory of this process, on Linux."""

from pathlib import Path


def peak_mib() -> float:
    # The peak that getrusage gives would include that of the parent process.
    lines = Path("/proc/self/status").read_text().splitlines()
    (peak,) = (line for line in lines if line.startswith("VmHWM:"))
    return int(peak.split()[1]) / 2**10
