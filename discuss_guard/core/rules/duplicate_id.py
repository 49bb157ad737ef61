"""Two decision files claim the same number."""

from collections.abc import Iterator

from discuss_guard.core.discussion import Discussion
from discuss_guard.core.finding import Problem, Remedy
from discuss_guard.core.numbering import Numbered, numbered
from discuss_guard.core.state import DECISIONS


def check(discussion: Discussion) -> Iterator[Problem]:
    records = {**discussion.sight.records, **discussion.unstaged}
    files = [file for name, record in records.items() if record.kind == DECISIONS and (file := numbered(name))]
    free = max((file.numbers.stop for file in files), default=1)
    # Other prefixes are often no ids at all: E01-S001, E01-S002.
    files = [file for file in files if file.prefix in ("", "D", "d") and file.name in discussion.sight.records]
    # A range keeps its numbers, and so does the older file.
    files.sort(key=lambda file: (-len(file.numbers), discussion.state.updated.get(file.name, 0), file.name))
    owners: dict[int, Numbered] = {}
    for file in files:
        clash = next((n for n in file.numbers if n in owners and _stem(owners[n]) != _stem(file)), None)
        if clash is None:
            owners = dict.fromkeys(file.numbers, file) | owners
            continue
        path = f"{discussion.path}/{file.name}"
        command = discussion.setting.shell.rename(path, f"{discussion.path}/{file.renumbered(free)}")
        message = f"Number {clash} is already taken by {owners[clash].name}."
        yield Problem(path, 1, message, [Remedy("Give this file the next free number", command)])
        free += 1


def _stem(file: Numbered) -> str:
    """D01-cache.md and its translation D01-cache.zh-CN.md are one decision."""
    stem = file.name.rpartition(".")[0]
    rest, _, language = stem.rpartition(".")
    return rest if rest and len(language.partition("-")[0]) == 2 and language[:2].isalpha() else stem
