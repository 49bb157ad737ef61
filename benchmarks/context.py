"""The context hook and `why`, with 500 decisions."""

import itertools
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from measure import FEW_RUNS, GUARD, STAT_EVERY_FILE, Job, Row, compare, memory_row, python, run, time_row
from workloads import write

_BUDGET_MIB = 50


def decision(number: int, round: int = 0) -> str:
    """A third each declare a folder, name a file, and do neither."""
    fields = f"- Applies to: `src/part{number}/**`\n" if number % 3 == 0 else ""
    named = f" It is in `lib/part{number}/main.py`." if number % 3 == 1 else ""
    return (
        f"# Take option {number}\n\n- Status: Confirmed\n- Date: 2026-01-30\n{fields}\n## Decision\n\n"
        f"- Take option {number}\n\n## Why\n\nIt won round {round}.{named}\n\n" + "This is more of the reason.\n" * 20
    )


def rows(scratch: Path) -> Iterator[Row]:
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    folder = scratch / "project"
    paths = [folder / f".discuss/day/topic-{n // 10}/decisions/D{n % 10 + 1:02}-option-{n}.md" for n in range(500)]
    for number, path in enumerate(paths):
        write(path.parent.parent / "outline.md", "## Confirmed\n")
        write(path, decision(number))
    write(folder / ".discuss-guard.yaml", "stale_threshold: 3\n")
    quiet, noted = _read(folder, "src/other/a.py"), _read(folder, "src/part3/a.py")
    floor = python(STAT_EVERY_FILE, folder)
    rounds = itertools.count(1)
    run(quiet)

    yield time_row("Context hook, nothing applies", 1.5, compare(quiet, floor))
    noted = noted._replace(before=lambda: shutil.rmtree(scratch / "cache/discuss-guard/shown", ignore_errors=True))
    yield time_row("Context hook, a note to give", 2, compare(noted, floor))
    changed = quiet._replace(before=lambda: write(paths[0], decision(0, next(rounds))))
    yield time_row("Context hook, one decision changed", 3, compare(changed, floor))
    first = quiet._replace(before=lambda: shutil.rmtree(scratch / "cache"))
    costs = compare(first, Job([GUARD, "list"], folder))
    yield time_row("Context hook, no index, against `list`", 1, costs)
    yield memory_row("The same, memory", 1, costs[0].mebibytes, _BUDGET_MIB)

    start = noted._replace(payload={"hook_event_name": "SessionStart", "source": "startup"})
    yield memory_row("The brief, no index, memory", 1, run(start._replace(before=first.before)).mebibytes, _BUDGET_MIB)
    costs = compare(start, floor)
    yield time_row("The brief", 2, costs)
    yield memory_row("The same, memory", 1, costs[0].mebibytes, _BUDGET_MIB)

    for name, count in (("many", 5000), ("few", 500)):
        for number in range(count):
            write(folder / f"{name}/lib/part{number}/main.py", _source(number))
    jobs = [Job([GUARD, "why", name], folder) for name in ("many", "few")]
    yield time_row("`why`, 5,000 files against 500", 12, compare(*jobs, runs=FEW_RUNS))


def _read(folder: Path, name: str) -> Job:
    write(folder / name, _source(0))
    payload = {"hook_event_name": "PostToolUse", "tool_name": "Read", "tool_input": {"file_path": str(folder / name)}}
    return Job([GUARD, "context", "--agent", "claude"], folder, payload=payload)


def _source(number: int) -> str:
    return f"# See README.md\nvalue = {number}\n" * 200
