"""What git has done to the working tree since an earlier moment, as the reflogs of HEAD and of the stash tell it."""

import itertools
import os
import re
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.sources.disk.git_folder import GitFolder, read_text

_FIRST_TURN_SECONDS = 3600
"""Where no earlier position is known, a commit is taken for this turn's if it is younger than this."""
_LINE_IN_FILE = r"(?m)^\w+ (\w+) [^\t\n]*> (\d+) [-+]\d+\t?(.*)$"
_LINE_FROM_GIT = r"(?m)^(\w+) .*?@\{(\d+)\} (.*)$"


class Entry(NamedTuple):
    commit: str
    time: int
    subject: str

    @property
    def is_new_work(self) -> bool:
        return self.subject.startswith(("commit:", "commit (initial):", "commit (amend):"))


class Position(NamedTuple):
    """How far git had come at one moment."""

    time: float
    entry_count: int
    last_entry: str
    stashes: list[str]
    """The oldest first."""
    merging: list[str]
    """The commits of a merge that is not committed yet."""


class Move(NamedTuple):
    """git has put the files of a revision into the working tree, or the user has committed them."""

    revision: str
    is_new_work: bool = False
    previous: str | None = None
    """For new work, the revision that it was done on."""
    is_stash: bool = False
    may_discard: bool = False
    """True for a checkout, a reset and a new stash, which can take work out of the working tree."""


def as_position(saved: object) -> Position | None:
    """A position that has been through JSON. None for anything else."""
    match saved:
        case [float(saved_at), int(entry_count), str(last_entry), list(stashes), list(merging)]:
            if all(isinstance(commit, str) and commit.isalnum() for commit in (*stashes, *merging)):
                return Position(saved_at, entry_count, last_entry, stashes, merging)
    return None


def moves_since(earlier: Position | None, folder: GitFolder) -> tuple[list[Move], Position]:
    """The moves in their order, and the present position."""
    entries, stash_entries = _read_reflogs(folder) if folder.stamp() else ([], [])
    stashes = [entry.commit for entry in stash_entries]
    now = Position(time.time(), len(entries), _describe(entries[-1:]), stashes, _merging(folder))

    seen_count = _seen_count(entries, earlier)
    moves = []
    if seen_count is None:
        since = earlier.time if earlier else now.time - _FIRST_TURN_SECONDS
        seen_count = max((index + 1 for index, entry in enumerate(entries) if entry.time < since), default=0)
        if start := _head_before(entries, seen_count):
            moves.append(Move(start))
    if earlier:
        moves += _stash_moves(earlier, now, has_head_moved=seen_count < len(entries))
    moves += _head_moves(entries, seen_count)
    moves += [Move(commit) for commit in now.merging if earlier is None or commit not in earlier.merging]
    return moves, now


def _seen_count(entries: Sequence[Entry], earlier: Position | None) -> int | None:
    """How many of the entries were there at the earlier position. None if that cannot be told."""
    if earlier is None:
        return None
    for count in range(min(earlier.entry_count, len(entries)), 0, -1):  # `git gc` removes old entries
        if _describe(entries[count - 1 : count]) == earlier.last_entry:
            return count
    return None if earlier.entry_count else 0


def _describe(entries: Sequence[Entry]) -> str:
    return "".join(f"{entry.commit} {entry.time} {entry.subject}" for entry in entries)


def _head_before(entries: Sequence[Entry], index: int) -> str | None:
    if index:
        return entries[index - 1].commit
    has_parent = bool(entries) and entries[0].subject.startswith("commit:")
    return f"{entries[0].commit}^" if has_parent else None


def _head_moves(entries: Sequence[Entry], start: int) -> Iterator[Move]:
    """One move for each run of new work, and one for each run of other entries, such as the steps of a rebase."""
    for is_new_work, group in itertools.groupby(entries[start:], lambda entry: entry.is_new_work):
        run = list(group)
        last = run[-1]
        may_discard = any(entry.subject.startswith(("checkout:", "reset:")) for entry in run)
        # A soft reset keeps the files of the entry before it, so that entry counts too.
        yield from (Move(one.commit) for one, after in itertools.pairwise(run) if after.subject.startswith("reset:"))
        if is_new_work:
            yield Move(last.commit, is_new_work=True, previous=_head_before(entries, start))
        elif last.subject.startswith("commit (merge):"):  # made by hand, so what neither parent has is new work
            yield Move(f"{last.commit}^1", may_discard=may_discard)
            yield Move(f"{last.commit}^2")
        else:
            yield Move(last.commit, may_discard=may_discard)
        start += len(run)


def _stash_moves(earlier: Position, now: Position, has_head_moved: bool) -> list[Move]:
    taken_out = [stash for stash in earlier.stashes if stash not in now.stashes]
    if earlier.stashes == now.stashes and not has_head_moved:
        taken_out = now.stashes[-1:]  # `git stash apply` leaves no entry
    moves = [Move(stash, is_stash=True) for stash in taken_out]
    return moves + [Move(f"{stash}^", may_discard=True) for stash in now.stashes if stash not in earlier.stashes]


def _merging(folder: GitFolder) -> list[str]:
    merge_heads = read_text(os.path.join(folder.own, "MERGE_HEAD")).split()
    squash_message = read_text(os.path.join(folder.own, "SQUASH_MSG"))
    return merge_heads + re.findall(r"(?m)^commit ([0-9a-f]{40,})", squash_message)[:1]


def _read_reflogs(folder: GitFolder) -> tuple[list[Entry], list[Entry]]:
    """The entries of HEAD and of the stash, the oldest first. git is asked only if they are in no plain file."""
    entries = _parse(_LINE_IN_FILE, read_text(folder.head_log))
    if entries:
        return entries, _parse(_LINE_IN_FILE, read_text(folder.stash_log))
    from discuss_guard.sources.git.command import Git, GitError

    def ask_for(ref: str) -> list[Entry]:
        options = ("--walk-reflogs", "--no-show-signature", "--encoding=UTF-8", "--date=unix", "--format=%H %gd %gs")
        return _parse(_LINE_FROM_GIT, git.text("log", "--ignore-missing", *options, ref, "--"))[::-1]

    try:
        git = Git(folder.top)
        entries = ask_for("HEAD")
        if not entries and (head := git.head()):
            entries = [Entry(head, 0, "")]  # with no reflog, a commit cannot be told from a pull
        return entries, ask_for("refs/stash")
    except GitError:
        return [], []


def _parse(line_pattern: str, text: str) -> list[Entry]:
    lines = re.findall(line_pattern, text)
    return [Entry(commit, int(seconds), subject) for commit, seconds, subject in lines if commit.strip("0")]
