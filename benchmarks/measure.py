"""Time a command, and watch the memory of all its processes."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil

_SAMPLE_SECONDS = 0.25


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    """The largest sum of resident memory over the process and its descendants."""
    largest_bytes: int
    """The same of any one of them."""
    own_share: float
    """Of all their processor time, what the first process took."""
    output: str


def measure(command: Sequence[object], environment: Mapping[str, str] | None = None) -> Run:
    peak, largest, busy = 0, 0, dict[int, float]()
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        arguments, env = list(map(str, command)), {**os.environ, **(environment or {})}
        process = psutil.Popen(arguments, stdout=out, stderr=errors, env=env)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                sizes = [member.memory_info().rss for member in family]
                peak, largest = max(peak, sum(sizes)), max(largest, *sizes)
                busy |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=_SAMPLE_SECONDS)
        seconds = time.perf_counter() - start
        out.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(arguments)} failed:\n{errors.read()[-2000:]}")
        share = busy.get(process.pid, 0) / (sum(busy.values()) or 1)
        return Run(seconds, peak, largest, share, out.read())


def median_seconds(command: Sequence[object], repeats: int = 21) -> float:
    """For a command too quick for `measure`, which notices an exit only every so often."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return sorted(times)[repeats // 2]
