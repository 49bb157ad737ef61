"""The workspaces and the history that the benchmark runs on."""

import itertools
import random
import string
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

_RECORDS = [*(f"decisions/D0{n}-choice.md" for n in range(1, 6)), "notes/research.md", "notes/numbers.md"]


def _key(index: int) -> str:
    return f".discuss/2026-{index // 280 % 12 + 1:02}-{index // 10 % 28 + 1:02}/topic-{index}"


def _outline(index: int, round: int) -> str:
    confirmed = "".join(f"- **D{n}**: We take option {n} ([D0{n}](decisions/D0{n}-choice.md))\n" for n in range(1, 6))
    pending = "".join(f"- Question {n}, which is still open\n" for n in range(8))
    return (
        f"# Topic {index}\n\n## Current focus\n\nRound {round}\n\n## Pending\n\n{pending}\n## Confirmed\n\n{confirmed}"
    )


def _record(index: int, name: str, round: int) -> str:
    return f"# {name} of topic {index}\n\n[Outline](../outline.md), round {round}\n\n" + "This is the reason.\n" * 40


def _files(index: int) -> dict[str, str]:
    return {"outline.md": _outline(index, 0), **{name: _record(index, name, 0) for name in _RECORDS}}


def workspace(folder: Path, count: int, stale_threshold: int = 3) -> Callable[[], None]:
    """With a config file, which is the slower case. Returns a function that edits one outline."""
    for index in range(count):
        for name, text in _files(index).items():
            write(folder / _key(index) / name, text)
    (folder / ".discuss-guard.yaml").write_text(
        f"stale_threshold: {stale_threshold}\nforce_threshold: {stale_threshold + 7}\n"
    )
    rounds = itertools.count(1)

    def edit() -> None:
        (folder / _key(0) / "outline.md").write_text(_outline(0, next(rounds)))

    return edit


def large_discussion(folder: Path) -> None:
    """2,000 items with no links, of which 500 records state three quarters. Word frequencies follow Zipf's law."""
    rng = random.Random(0)
    vocabulary = ["".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(20_000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(20, 20 + len(vocabulary))))

    def sentence() -> str:
        return " ".join(rng.choices(vocabulary, cum_weights=weights, k=10))

    items = [sentence() for _ in range(2000)]
    decisions = folder / _key(0) / "decisions"
    decisions.mkdir(parents=True)
    (decisions.parent / "outline.md").write_text("## Confirmed\n\n" + "".join(f"- {item}\n" for item in items))
    for number in range(500):
        text = f"# {sentence()}\n\n**Status**: Confirmed\n"
        for item in items[4 * number : 4 * number + 3]:
            text += f"\n## Part\n\nSo {item}.\n\n" + "".join(f"- {sentence()}\n" for _ in range(4))
        (decisions / f"D{number + 1:03}-choice.md").write_text(text)


def history(folder: Path) -> None:
    """20,000 commits, of which 2,000 touch 200 discussions."""
    import_commits(folder, (commit(number, _changed_files(number)) for number in range(20_000)))
    for branch, revision in (("recent", "HEAD~100"), ("first", "HEAD~19999")):
        subprocess.run(["git", "branch", branch, revision], cwd=folder, check=True)


def young_discussion(folder: Path, commits: int) -> None:
    """One discussion from the first commit, and one that began 50 commits ago and has an edit staged."""

    def changed_files(number: int) -> dict[str, str]:
        age = commits - number
        if number == 0 or age == 50:
            index = min(number, 1)
            return {f"{_key(index)}/{name}": text for name, text in _files(index).items()}
        if age < 50 and age % 10 == 0:
            return {f"{_key(1)}/outline.md": _outline(1, age)}
        return {f"src/module{number % 5}.txt": f"{number}\n"}

    import_commits(folder, (commit(number, changed_files(number)) for number in range(commits)))
    write(folder / _key(1) / "outline.md", _outline(1, 99))
    subprocess.run(["git", "add", "."], cwd=folder, check=True)


def adr(number: int) -> str:
    """A fifth are superseded by the next. All name a file, and a tenth link to it."""
    status = f"Superseded by: ADR-{number + 1}" if number % 5 == 1 else "Accepted"
    if number % 5 == 2:
        status += f"\n\nSupersedes [{number - 1}. Option]({number - 1:04}-option.md)"
    file = f"[its code](../../src/part{number}.py)" if number % 10 == 0 else f"`src/part{number}.py`"
    sections = f"## Status\n\n{status}\n\n## Decision\n\nWe take it, in {file}.\n\n## Consequences\n\n"
    return f"# {number}. Option\n\nDate: 2026-01-30\n\n{sections}" + "This follows from it.\n" * 40


def adrs(folder: Path, count: int) -> None:
    """Only ADRs and code. The last commit adds an ADR, and edits a file that another names."""
    files = {f"docs/adr/{number:04}-option.md": adr(number) for number in range(1, count)}
    files |= {f"src/part{number}.py": f"value = {number}\n" for number in range(count + 1)}
    last = {f"docs/adr/{count:04}-option.md": adr(count), "src/part3.py": "value = 0\n"}
    import_commits(folder, [commit(0, files), commit(1, last)])


def scoped_adrs(folder: Path, count: int) -> None:
    """Half of the ADRs declare a folder of ten files. The move of one such folder is staged."""
    files = {f"docs/adr/{number:04}-option.md": adr(number) for number in range(1, count + 1)}
    files |= {f"src/part{number}.py": f"value = {number}\n" for number in range(count + 1)}
    for number in range(2, count + 1, 2):
        field = f"Applies to: `src/area{number}/**`\n\n"
        files[f"docs/adr/{number:04}-option.md"] = adr(number).replace("## Status", f"{field}## Status")
        files |= {f"src/area{number}/file{index}.py": f"value = {number}, {index}\n" for index in range(10)}
    import_commits(folder, [commit(0, files)])
    subprocess.run(["git", "mv", "src/area4", "src/moved"], cwd=folder, check=True)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def commit(number: int, files: Mapping[str, str], parents: Sequence[int] = (), branch: str = "main") -> str:
    """One commit for `git fast-import`. Without `parents`, it follows the branch's last one."""
    time = 1_700_000_000 + number * 60
    lines = [f"commit refs/heads/{branch}", f"mark :{number + 1}", f"committer bench <> {time} +0000", "data 0"]
    lines += [f"{keyword} :{parent + 1}" for keyword, parent in zip(("from", "merge"), parents, strict=False)]
    for path, text in files.items():
        lines += [f"M 100644 inline {path}", f"data {len(text)}", text]
    return "\n".join([*lines, ""])


def import_commits(folder: Path, commits: Iterable[str]) -> None:
    """Creates a repository with these commits, and checks out the last."""
    folder.mkdir(exist_ok=True)
    subprocess.run(["git", "init", "-q", "-b", "main"], cwd=folder, check=True)
    with subprocess.Popen(["git", "fast-import", "--quiet"], cwd=folder, stdin=subprocess.PIPE) as process:
        assert process.stdin is not None
        process.stdin.writelines(map(str.encode, commits))
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=folder, check=True)


def _changed_files(number: int) -> dict[str, str]:
    round, index = divmod(number // 10, 200)
    if number % 10 != 9:
        return {f"src/module{number % 50}.txt": f"{number}\n"}
    changed = {"outline.md": _outline(index, round)} if round else _files(index)
    if round % 4 == 3:
        changed[_RECORDS[0]] = _record(index, _RECORDS[0], round)
    return {f"{_key(index)}/{name}": text for name, text in changed.items()}
