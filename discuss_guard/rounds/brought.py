"""Tells what git brought into a discussion during a turn from what the turn itself did."""

import difflib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.markdown.conflicts import is_conflict_marker
from discuss_guard.text.digest import BLANK_DIGEST, digest
from discuss_guard.text.encoding import decode
from discuss_guard.workspace.files import DiscussionFiles, File


class Version(NamedTuple):
    """A discussion's files as git brought them, or as the turn committed them."""

    files: DiscussionFiles
    is_new_work: bool = False
    previous: DiscussionFiles | None = None
    """For new work, the files that it was done on."""


def with_only_gits_changes(
    then: DiscussionFiles | None, now: DiscussionFiles, versions: Sequence[Version]
) -> DiscussionFiles | None:
    """The files as they would be now, had the turn edited nothing. None if there would be no such discussion.

    `then` are the files before the turn, if they are known. `versions` are in the order in which they came.
    What the turn has committed stays its own, also when a later rebase or checkout brings it again.
    """
    if then is None:
        if not versions:
            return None
        first = versions[0]
        then = first.previous if first.is_new_work else first.files
    outline = _outline(then.outline if then else None, now.outline, versions)
    if outline is None:
        return None
    return DiscussionFiles.of(now.outline_name, outline, _records(then, now, versions))


def has_lost_lines(then: File, now: File) -> bool:
    return not set(_Lines(then).keys) <= set(_Lines(now).keys)


def _records(then: DiscussionFiles | None, now: DiscussionFiles, versions: Sequence[Version]) -> dict[str, File]:
    records = dict(then.records) if then else {}
    for name in records.keys() | now.records.keys():
        if _digest_of(name, then) == _digest_of(name, now) or _was_brought(name, now, versions):
            records.pop(name, None)
            if name in now.records:
                records[name] = now.records[name]
    return records


def _was_brought(name: str, now: DiscussionFiles, versions: Sequence[Version]) -> bool:
    for version in versions:
        if version.is_new_work:
            if _digest_of(name, version.files) != _digest_of(name, version.previous):
                return False
        elif _digest_of(name, version.files) == _digest_of(name, now):
            return True
    return False


def _digest_of(name: str, files: DiscussionFiles | None) -> str | None:
    return files.records[name].digest if files and name in files.records else None


def _outline(then: File | None, now: File, versions: Sequence[Version]) -> File | None:
    """The earlier outline, with the lines that git added and without those that it took away."""
    if then and then.digest == now.digest:
        return now
    old = _Lines(then)
    added_by_git: set[str] = set()
    removed_by_git: set[int] = set()
    added_by_commits: set[str] = set()
    removed_by_commits: set[str] = set()
    linked_adrs = set(then.linked_adrs if then else ())
    for version in versions:
        outline = version.files.outline
        if version.is_new_work:
            previous = _Lines(version.previous and version.previous.outline)
            removed, added = previous.changes_to(_Lines(outline))
            removed_by_commits.update(previous.keys[index] for index in removed)
            added_by_commits.update(added)
        elif outline.digest == now.digest and not added_by_commits and not removed_by_commits:
            return now
        else:
            removed, added = old.changes_to(_Lines(outline))
            removed_by_git.update(index for index in removed if old.keys[index] not in removed_by_commits)
            added_by_git.update(added - added_by_commits)
            linked_adrs.update(outline.linked_adrs)
    data = "".join(_patched(old, _Lines(now), removed_by_git, added_by_git)).encode(errors="replace")
    patched_digest = digest(data)
    if patched_digest == now.digest:
        return now
    if then is None and patched_digest == BLANK_DIGEST:
        return None
    return File(now.kind, patched_digest, then.mtime if then else 0, data, frozenset(linked_adrs))


def _patched(old: "_Lines", new: "_Lines", removed_by_git: set[int], added_by_git: set[str]) -> Iterator[str]:
    """Goes from the old lines to the new ones, but makes only git's changes."""
    for is_equal, old_indexes, new_indexes in old.compared_with(new):
        for index in old_indexes:
            if is_equal or index not in removed_by_git:
                yield old.texts[index]
        for index in () if is_equal else new_indexes:
            if new.keys[index] in added_by_git or is_conflict_marker(new.keys[index]):
                yield new.texts[index]


class _Lines:
    """A file's lines that are not blank."""

    def __init__(self, file: File | None) -> None:
        self.keys: list[str] = []
        """What is compared: each line without the white space at its end."""
        self.texts: list[str] = []
        """Each line with its line end, after a blank line if it follows one."""
        blank_line = ""
        for line in re.split(r"\r\n?|\n", decode(file.data or b"") if file else ""):
            key = line.rstrip(" \t")
            if key:
                self.keys.append(key)
                self.texts.append(f"{blank_line}{line}\n")
            blank_line = "" if key else "\n"

    def compared_with(self, new: "_Lines") -> Iterator[tuple[bool, range, range]]:
        """For each stretch: whether it is the same in both, and its indexes here and in `new`."""
        for tag, start, end, new_start, new_end in difflib.SequenceMatcher(None, self.keys, new.keys).get_opcodes():
            yield tag == "equal", range(start, end), range(new_start, new_end)

    def changes_to(self, new: "_Lines") -> tuple[set[int], set[str]]:
        """The indexes of the lines that `new` removes, and the lines that it adds."""
        removed: set[int] = set()
        added: set[str] = set()
        for is_equal, indexes, new_indexes in self.compared_with(new):
            if not is_equal:
                removed.update(indexes)
                added.update(new.keys[index] for index in new_indexes)
        return removed, added
