"""Inputs at two sizes, the second ten times the first. The cost must not grow much faster than that."""

import itertools
import json
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import FEW_RUNS, GUARD, Job, Row, compare, memory_row, run, time_row
from workloads import adr, commit, import_commits, write

_OUTLINE = ".discuss/day/topic/outline.md"
_ON_DISK = [GUARD, "check", "--all", "--clock", "mtime"]
_IN_GIT = [GUARD, "check", "--all", "--clock", "git"]
_AUTHOR = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"]
_TIME_LIMIT = 12
_RUNS = 3


def _broken_links(folder: Path, count: int) -> Job:
    for index in range(count):
        links = f"[a](decisions/D01-gone.md) [b](../topic-{index + 1}/notes/a.md) [c](../day/topic-0/outline.md)\n"
        write(folder / f".discuss/day/topic-{index}/outline.md", links)
    return Job(_ON_DISK, folder)


def _pasted_json(folder: Path, kilobytes: int) -> Job:
    rows = [{"id": index, "tags": ["a_b", "c*d"], "x": "<y>"} for index in range(kilobytes * 20)]
    write(folder / _OUTLINE, f"## Confirmed\n\n- {json.dumps(rows)}\n- Two\n- Three\n")
    return Job(_ON_DISK, folder)


def _open_brackets(folder: Path, count: int) -> Job:
    write(folder / _OUTLINE, f"## {'(' * count}\n\n## Confirmed\n\n### {'(' * count}\n\n- One\n")
    return Job(_ON_DISK, folder)


def _commits_on_one_outline(folder: Path, count: int) -> Job:
    import_commits(folder, (commit(number, {_OUTLINE: f"Round {number}\n"}) for number in range(count)))
    return Job(_IN_GIT, folder)


def _merges(folder: Path, count: int) -> Job:
    def commits() -> Iterator[str]:
        yield commit(0, {"code.txt": "x\n"})
        for index in range(count):
            files = {f".discuss/day-{index // 50}/topic-{index}/outline.md": f"Topic {index}\n"}
            yield commit(2 * index + 1, files, parents=[2 * index], branch="side")
            yield commit(2 * index + 2, files, parents=[2 * index, 2 * index + 1])

    import_commits(folder, commits())
    return Job(_IN_GIT, folder)


def _unnamed_in_transcript(folder: Path, count: int) -> Job:
    """Each run is the first to see this transcript, which is the slow case."""
    outlines = [folder / f".discuss/day/topic-{index}/outline.md" for index in range(count)]
    transcript = folder / "transcript.jsonl"
    lines = "".join(
        json.dumps({"id": f"call-{n}", "text": f"Read src/part{n}.py, then test it."}) + "\n" for n in range(16_000)
    )
    for outline in outlines:
        write(outline, "First\n")
    with transcript.open("w") as file:
        file.writelines([lines] * 200)
    hook = Job([GUARD, "hook", "--agent", "claude"], folder, payload={"transcript_path": str(transcript)})
    run(hook._replace(payload=None))
    for outline in outlines:
        write(outline, "Second\n")
    return hook._replace(before=lambda: shutil.rmtree(folder / ".discuss/.cache"))


def _versions_of_a_note(folder: Path, count: int) -> Job:
    text = "".join(f"Line {number} of the measurements.\n" for number in range(66_000))
    files = ({_OUTLINE: "Topic\n", ".discuss/day/topic/notes/a.md": f"{number}\n{text}"} for number in range(count))
    import_commits(folder, (commit(number, each) for number, each in enumerate(files)))
    return Job(_IN_GIT, folder)


def _write_adrs(folder: Path, count: int) -> None:
    for number in range(1, count + 1):
        write(folder / f"docs/adr/{number:04}-option.md", adr(number))


def _superseded_adrs(folder: Path, count: int) -> Job:
    _write_adrs(folder, count)
    (folder / ".discuss").mkdir()
    return Job([GUARD, "list"], folder)


def _items_linked_to_adrs(folder: Path, count: int, link: str) -> Job:
    """A turn that edits an outline, in which each item links to one of five times as many ADRs."""
    _write_adrs(folder, 5 * count)
    items = "".join(f"- Option {n} {link.format(f'{n:04}-option')}\n" for n in range(5, 5 * count + 1, 5))
    rounds = itertools.count()

    def edit() -> None:
        write(folder / _OUTLINE, f"Round {next(rounds)}\n\n## Confirmed\n\n{items}")

    hook = Job([GUARD, "hook", "--agent", "claude"], folder, edit)
    run(hook)
    return hook


def _why_for_packages(folder: Path, count: int, files_in_each: int = 25) -> Job:
    """Each ADR declares a package of its own."""
    files = {}
    for number in range(1, count + 1):
        field = f"Applies to: `src/package{number}/**`\n\n"
        files[f"docs/adr/{number:04}-option.md"] = adr(number).replace("## Status", f"{field}## Status")
        files |= {f"src/package{number}/file{n}.py": f"value = {number}, {n}\n" for n in range(files_in_each)}
    import_commits(folder, [commit(0, files)])
    return Job([GUARD, "why", "src"], folder)


def _moved_packages(folder: Path, count: int) -> Job:
    _why_for_packages(folder, count)
    subprocess.run(["git", "mv", "src", "lib"], cwd=folder, check=True)
    subprocess.run(["git", "-c", "gc.auto=0", *_AUTHOR, "commit", "-qm", "Move"], cwd=folder, check=True)
    return Job([GUARD, "check", "--base", "HEAD~1"], folder)


def _record_with_quotes(quotes: str) -> str:
    return f"# Limits\n\nStatus: Accepted\n\nDate: 2026-01-30\n\n## Decision\n\n{quotes}\n## Why\n\nWe measured.\n"


def _all_items_edited(folder: Path, count: int) -> Job:
    def items(seconds: int, link: str = " ([D01](decisions/D01-limits.md))") -> str:
        return "".join(f"- Service part{n} drops idle connections after {seconds} s{link}\n" for n in range(count))

    write(folder / ".discuss/day/topic/decisions/D01-limits.md", _record_with_quotes(items(0, link="")))
    rounds = itertools.count()

    def edit() -> None:
        write(folder / _OUTLINE, f"## Confirmed\n\n{items(next(rounds))}")

    hook = Job([GUARD, "hook", "--agent", "claude"], folder, edit)
    run(hook)
    return hook


def _edited_quotes(folder: Path, count: int) -> Job:
    """All records have one name, and all outlines the same words. Half of the items have left their outline."""
    for index in range(count):
        quotes = [f"- Service {index} drops idle connections of pool {n} after 30 s" for n in range(20)]
        items = "".join(f"{each.replace('30 s', '45 s')} ([D01](decisions/D01-limits.md))\n" for each in quotes[:10])
        topic = folder / f".discuss/day/topic-{index}"
        write(topic / "decisions/D01-limits.md", _record_with_quotes("\n".join([*quotes, ""])))
        write(topic / "outline.md", f"Measured on 30 hosts.\n\n## Confirmed\n\n{items}")
    return Job([GUARD, "status"], folder)


def adr_rows(scratch: Path) -> Iterator[Row]:
    costs = compare(_superseded_adrs(scratch / "large", 2000), _superseded_adrs(scratch / "small", 200), runs=_RUNS)
    yield time_row("`list`, 2,000 against 200 ADRs, a fifth superseded", _TIME_LIMIT, costs)
    for count in (40, 400):
        wiki = _items_linked_to_adrs(scratch / f"wiki-{count}", count, "[[{}]]")
        ordinary = _items_linked_to_adrs(scratch / f"ordinary-{count}", count, "[ADR](../../../docs/adr/{}.md)")
        case = f"Hook, {count} wiki links against ordinary ones, {5 * count:,} ADRs"
        yield time_row(case, 1.5, compare(wiki, ordinary, runs=FEW_RUNS))


_Cases = dict[str, tuple[Callable[[Path, int], Job], int]]
_CASES: _Cases = {
    "discussions with 3 broken links each": (_broken_links, 300),
    "KB of JSON on one line": (_pasted_json, 250),
    "opening brackets in a heading": (_open_brackets, 10_000),
    "commits on one outline": (_commits_on_one_outline, 5000),
    "merges that each add a discussion": (_merges, 500),
    "changed discussions that a 200 MB transcript never names": (_unnamed_in_transcript, 10),
    "versions of a 2 MB note": (_versions_of_a_note, 20),
}
_DECISION_CASES: _Cases = {
    "ADRs for 25 files each, `why src`": (_why_for_packages, 200),
    "ADRs for 25 moved files each, `check --base`": (_moved_packages, 200),
    "items that one turn edits": (_all_items_edited, 200),
    "discussions with edited quotes, `status`": (_edited_quotes, 10),
}


def rows(scratch: Path) -> Iterator[Row]:
    return _tenfold_rows(scratch, _CASES)


def scale_rows(scratch: Path) -> Iterator[Row]:
    yield from _tenfold_rows(scratch, _DECISION_CASES)
    more, fewer = (_why_for_packages(scratch / f"patterns-{count}", count, files_in_each=2) for count in (540, 510))
    yield time_row("540 against 510 patterns, `why src`", 1.3, compare(more, fewer, runs=FEW_RUNS))


def _tenfold_rows(scratch: Path, cases: _Cases) -> Iterator[Row]:
    for name, (build, size) in cases.items():
        large, small = build(scratch / "large", 10 * size), build(scratch / "small", size)
        costs = compare(large, small, runs=_RUNS)
        yield time_row(f"{10 * size:,} against {size:,} {name}", _TIME_LIMIT, costs)
        if build is _versions_of_a_note:
            yield memory_row("The same, memory", 1.2, costs[0].mebibytes, costs[1].mebibytes)
        for job in (large, small):
            shutil.rmtree(job.folder)
