"""The workspaces and the history that the benchmark runs on."""

import itertools
import random
import string
import subprocess
from collections.abc import Callable, Iterator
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


def workspace(folder: Path, count: int) -> Callable[[], None]:
    """With a config file, which is the slower case. Returns a function that edits one outline."""
    for index in range(count):
        for name, text in _files(index).items():
            path = folder / _key(index) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    (folder / ".discuss-guard.yaml").write_text("stale_threshold: 3\n")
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
    folder.mkdir()
    subprocess.run(["git", "init", "-q", "-b", "main"], cwd=folder, check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=folder, input="".join(_commits()).encode(), check=True)
    for command in (["reset", "-q", "--hard"], ["branch", "recent", "HEAD~100"], ["branch", "first", "HEAD~19999"]):
        subprocess.run(["git", *command], cwd=folder, check=True)


def _commits() -> Iterator[str]:
    for number in range(20_000):
        round, index = divmod(number // 10, 200)
        if number % 10 != 9:
            files = {f"src/module{number % 50}.txt": f"{number}\n"}
        else:
            changed = {"outline.md": _outline(index, round)} if round else _files(index)
            if round % 4 == 3:
                changed[_RECORDS[0]] = _record(index, _RECORDS[0], round)
            files = {f"{_key(index)}/{name}": text for name, text in changed.items()}
        yield f"commit refs/heads/main\ncommitter bench <> {1_700_000_000 + number * 60} +0000\ndata 0\n"
        for path, text in files.items():
            yield f"M 100644 inline {path}\ndata {len(text)}\n{text}\n"
