"""Whole-process times as ratios to a floor, interleaved in one run. Exits 1 if a limit is passed."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import workloads

GUARD = str(Path(sys.executable).with_name("discuss-guard"))
RUNS = 21
FLOOR = """
import json, os, sys
root = os.path.join(json.load(sys.stdin)["cwd"], ".discuss")
for folder, _, names in os.walk(root):
    for name in names:
        os.stat(os.path.join(folder, name))
"""
READ_AND_PARSE = """
import pathlib
from discuss_guard.documents.markdown import read_blocks
for path in pathlib.Path(".discuss").rglob("*.md"):
    read_blocks(path.read_bytes())
"""
IMPORTS = [sys.executable, "-c", "import click, yaml, git"]


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


class Row(NamedTuple):
    case: str
    ours: str
    floor: str
    ratio: float
    limit: float


def run(command: list[str], folder: Path) -> Cost:
    if sys.platform == "win32":
        sys.exit("The benchmark needs os.wait4, which Windows lacks.")
    with tempfile.TemporaryFile() as stdin:
        stdin.write(json.dumps({"cwd": str(folder), "session_id": "bench", "stop_hook_active": False}).encode())
        stdin.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{command} failed")
    return Cost(seconds, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10))


def rounds(commands: list[list[str]], folder: Path, before: Callable[[], None] | None, count: int) -> list[list[Cost]]:
    costs = []
    for _ in range(count):
        if before:
            before()
        costs.append([run(command, folder) for command in commands])
    return costs


def against(
    case: str, limit: float, commands: list[list[str]], folder: Path, before: Callable[[], None] | None = None
) -> Row:
    """The first command is ours. The others add up to the floor."""
    costs = rounds(commands, folder, before, RUNS)
    pairs = [(ours.seconds, sum(cost.seconds for cost in others)) for ours, *others in costs]
    mine, floor = (f"{statistics.median(times) * 1000:.0f} ms" for times in zip(*pairs, strict=True))
    return Row(case, mine, floor, statistics.median(ours / floor for ours, floor in pairs), limit)


def hook_rows(scratch: Path) -> Iterator[Row]:
    hook = [GUARD, "hook", "--agent", "claude"]
    pair = [hook, [sys.executable, "-c", FLOOR]]
    yield against("Hook, no root", 1.5, pair, scratch)
    edits = {}
    for count, limit in ((10, 3), (100, 5), (1000, 0), (10_000, 0)):
        folder = scratch / str(count)
        edit = workloads.workspace(folder, count)
        run(hook, folder)
        if count <= 1000:
            yield against(f"Hook, nothing changed, {count:,} discussions", 1.5, pair, folder)
        if limit:
            yield against(f"Hook, one edit, {count} discussions", limit, pair, folder, edit)
        else:
            edits[count] = sorted(cost for (cost,) in rounds([hook], folder, edit, 5))[2]
    small, large = edits.values()
    sizes = f"{large.mebibytes:.0f} MiB", f"{small.mebibytes:.0f} MiB"
    yield Row(
        "Hook, one edit, time at 10,000 against 1,000",
        f"{large.seconds:.2f} s",
        f"{small.seconds:.2f} s",
        large.seconds / small.seconds,
        10,
    )
    yield Row("Hook, one edit, memory at 10,000 against 1,000", *sizes, large.mebibytes / small.mebibytes, 10)
    yield Row("Hook, one edit, memory at 1,000", sizes[1], "100 MiB", small.mebibytes / 100, 1)


def ledger_rows(folder: Path) -> Iterator[Row]:
    workloads.large_discussion(folder)
    commands = [[GUARD, "check", "--clock", "mtime"], [sys.executable, "-c", READ_AND_PARSE]]
    yield against("`check`, 2,000 items against 500 records", 3, commands, folder)


def git_rows(folder: Path) -> Iterator[Row]:
    workloads.history(folder)
    check = [GUARD, "check", "--clock", "git", "--base"]
    floor = [IMPORTS, ["git", "log", "--raw", "--", ".discuss"]]
    yield against("`check --clock git --base`, 100 commits back", 2, [[*check, "recent"], *floor], folder)
    yield against("`check --clock git --base`, all 200 in scope", 2, [[*check, "first"], *floor], folder)
    (folder / "code.txt").write_text("staged\n")
    subprocess.run(["git", "add", "code.txt"], cwd=folder, check=True)
    yield against("`check --staged`, no discussion staged", 1.3, [[GUARD, "check", "--staged"], IMPORTS], folder)


def main() -> int:
    print("| Case | Ours | Against | Ratio | Limit |\n|---|---|---|---|---|")
    over = 0
    with tempfile.TemporaryDirectory() as scratch:
        for rows in (
            hook_rows(Path(scratch)),
            ledger_rows(Path(scratch, "ledger")),
            git_rows(Path(scratch, "history")),
        ):
            for row in rows:
                over += row.ratio > row.limit
                verdict = " **over**" if row.ratio > row.limit else ""
                print(f"| {row.case} | {row.ours} | {row.floor} | {row.ratio:.2f}{verdict} | {row.limit} |", flush=True)
    return int(over > 0)


if __name__ == "__main__":
    sys.exit(main())
