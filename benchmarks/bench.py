"""Prints whole-process costs as ratios, and exits 1 if one is over its limit. Arguments choose groups by name."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import context
import growth
import workloads
from measure import FEW_RUNS, GUARD, STAT_EVERY_FILE, Job, Row, compare, memory_row, python, run, time_row

HOOK = [GUARD, "hook", "--agent", "claude"]
CHECK_BASE = [GUARD, "check", "--clock", "git", "--base"]
CHECK_STAGED = [GUARD, "check", "--staged"]
READ_AND_PARSE = """
import pathlib
from discuss_guard.markdown.document import parse
for path in pathlib.Path(".discuss").rglob("*.md"):
    parse(path.read_bytes())
"""
READ_EVERY_ADR = """
import click, yaml, git, pathlib
for path in pathlib.Path("docs/adr").iterdir():
    path.read_bytes()
"""
ONE_DIFF_INDEX = "import subprocess; subprocess.run(['git', 'diff-index', '--cached', 'HEAD'], capture_output=True)"


def hook_rows(scratch: Path) -> Iterator[Row]:
    yield time_row("Hook, no root", 1.5, compare(Job(HOOK, scratch), python(STAT_EVERY_FILE, scratch)))
    for count in (10, 100, 1000):
        folder = scratch / str(count)
        workloads.workspace(folder, count)
        run(Job(HOOK, folder))
        costs = compare(Job(HOOK, folder), python(STAT_EVERY_FILE, folder))
        yield time_row(f"Hook, nothing changed, {count:,} discussions", 1.5, costs)
    for case, stale_threshold in (("a quiet edit", 100), ("an edit and a reminder", 1)):
        for count in (10, 100):
            folder = scratch / f"{count}-{stale_threshold}"
            edit = workloads.workspace(folder, count, stale_threshold)
            run(Job(HOOK, folder))
            costs = compare(Job(HOOK, folder, edit), python(STAT_EVERY_FILE, folder))
            yield time_row(f"Hook, {case}, {count} discussions", 2.5, costs)


def large_workspace_rows(scratch: Path) -> Iterator[Row]:
    jobs = [
        Job(HOOK, scratch / str(count), workloads.workspace(scratch / str(count), count)) for count in (10_000, 1000)
    ]
    for job in jobs:
        run(job)
    large, small = compare(*jobs, runs=FEW_RUNS)
    yield time_row("Hook, one edit, time at 10,000 discussions against 1,000", 10, (large, small))
    yield memory_row("The same, memory", 10, large.mebibytes, small.mebibytes)
    yield memory_row("Hook, one edit, memory at 1,000 discussions", 1, small.mebibytes, 100)


def ledger_rows(folder: Path) -> Iterator[Row]:
    workloads.large_discussion(folder)
    costs = compare(Job([GUARD, "check", "--clock", "mtime"], folder), python(READ_AND_PARSE, folder))
    yield time_row("`check`, 2,000 items against 500 records", 3, costs)


def history_rows(folder: Path) -> Iterator[Row]:
    workloads.history(folder)
    floor = python("import click, yaml, git", folder), Job(["git", "log", "--raw", "--", ".discuss"], folder)
    for base, case, limit in (("recent", "100 commits back", 2), ("first", "all 200 in scope", 3.5)):
        yield time_row(f"`check --clock git --base`, {case}", limit, compare(Job([*CHECK_BASE, base], folder), *floor))
    (folder / "code.txt").write_text("staged\n")
    subprocess.run(["git", "add", "code.txt"], cwd=folder, check=True)
    costs = compare(Job(CHECK_STAGED, folder), python(ONE_DIFF_INDEX, folder))
    yield time_row("`check --staged`, no discussion staged", 1.5, costs)


def adr_rows(scratch: Path) -> Iterator[Row]:
    folder, scoped = scratch / "plain", scratch / "scoped"
    workloads.adrs(folder, 500)
    floor = python(READ_EVERY_ADR, folder)
    yield time_row("`check --base`, 500 ADRs", 2, compare(Job([*CHECK_BASE, "HEAD~1"], folder), floor))
    (folder / "src/part1.py").write_text("staged\n")
    subprocess.run(["git", "add", "."], cwd=folder, check=True)
    costs = compare(Job(CHECK_STAGED, folder), python(ONE_DIFF_INDEX, folder))
    yield time_row("`check --staged`, 500 ADRs, none staged", 1.5, costs)
    subprocess.run(["git", "rm", "-q", "src/part10.py"], cwd=folder, check=True)
    yield time_row("`check --staged`, 500 ADRs, a file deleted", 2, compare(Job(CHECK_STAGED, folder), floor))
    workloads.scoped_adrs(scoped, 500)
    costs = compare(Job(CHECK_STAGED, scoped), python(READ_EVERY_ADR, scoped))
    yield time_row("`check --staged`, 500 ADRs, a folder moved", 2, costs)


def age_rows(scratch: Path) -> Iterator[Row]:
    old, young = scratch / "old", scratch / "young"
    workloads.young_discussion(old, commits=200_000)
    workloads.young_discussion(young, commits=2000)
    for name, command in (("check --staged", CHECK_STAGED), ("check --clock git --base", [*CHECK_BASE, "HEAD~20"])):
        costs = compare(Job(command, old), Job(command, young))
        yield time_row(f"`{name}`, a young discussion, 200,000 commits against 2,000", 1.5, costs)
        yield memory_row("The same, memory at 200,000", 1, costs[0].mebibytes, 57)  # 60 MB


GROUPS: dict[str, Callable[[Path], Iterator[Row]]] = {
    "hook": hook_rows,
    "large": large_workspace_rows,
    "context": context.rows,
    "ledger": ledger_rows,
    "history": history_rows,
    "adrs": adr_rows,
    "age": age_rows,
    "growth": growth.rows,
    "adr-growth": growth.adr_rows,
    "scale": growth.scale_rows,
}


def main() -> int:
    print("| Case | Ours | Against | Ratio | Limit |\n|---|---|---|---|---|")
    is_any_over = False
    for name in sys.argv[1:] or GROUPS:
        with tempfile.TemporaryDirectory() as scratch:
            for row in GROUPS[name](Path(scratch).resolve()):
                verdict = " **over**" if row.ratio > row.limit else ""
                is_any_over |= row.ratio > row.limit
                print(
                    f"| {row.case} | {row.ours} | {row.against} | {row.ratio:.2f}{verdict} | {row.limit} |", flush=True
                )
    return int(is_any_over)


if __name__ == "__main__":
    sys.exit(main())
