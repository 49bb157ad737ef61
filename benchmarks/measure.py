"""Times whole processes, and sets one against another."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

GUARD = str(Path(sys.executable).with_name("discuss-guard"))
RUNS = 21
FEW_RUNS = 5
STAT_EVERY_FILE = """
import json, os, sys
root = os.path.join(json.load(sys.stdin)["cwd"], ".discuss")
for folder, _, names in os.walk(root):
    for name in names:
        os.stat(os.path.join(folder, name))
"""


class Job(NamedTuple):
    command: Sequence[str]
    folder: Path
    before: Callable[[], None] | None = None
    """Runs before each run, and is not timed."""
    payload: Mapping[str, object] | None = None
    """More fields for a hook."""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float
    """The peak of the process or of one of its children, whichever is higher."""


class Row(NamedTuple):
    case: str
    ours: str
    against: str
    ratio: float
    limit: float


def python(code: str, folder: Path) -> Job:
    return Job([sys.executable, "-c", code], folder)


def run(job: Job) -> Cost:
    if sys.platform == "win32":
        sys.exit("The benchmark needs os.wait4, which Windows lacks.")
    if job.before:
        job.before()
    payload = {"cwd": str(job.folder), "session_id": "bench", "stop_hook_active": False, **(job.payload or {})}
    with tempfile.TemporaryFile() as stdin:
        stdin.write(json.dumps(payload).encode())
        stdin.seek(0)
        start = time.perf_counter()
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(job.command, cwd=job.folder, stdin=stdin, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{job.command} failed")
    return Cost(seconds, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))


def compare(ours: Job, *others: Job, runs: int = RUNS) -> tuple[Cost, Cost]:
    """Our median cost, and that of the others together. All take turns."""
    our_costs = []
    other_costs = []
    for _ in range(runs):
        our_costs.append(run(ours))
        costs = list(map(run, others))
        other_costs.append(Cost(sum(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs)))
    return _median(our_costs), _median(other_costs)


def time_row(case: str, limit: float, costs: tuple[Cost, Cost]) -> Row:
    ours, against = (round(cost.seconds * 1000) for cost in costs)
    return Row(case, f"{ours:,} ms", f"{against:,} ms", ours / against, limit)


def memory_row(case: str, limit: float, ours: float, against: float) -> Row:
    return Row(case, f"{round(ours)} MiB", f"{round(against)} MiB", round(ours) / round(against), limit)


def _median(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), statistics.median(cost.mebibytes for cost in costs))
