"""Gives digests to the entries that the discuss-for-specs hook wrote, which have only mtimes."""

import contextlib
from typing import Protocol

from discuss_guard.errors import GuardError
from discuss_guard.rounds.compare import State
from discuss_guard.sources.snapshot.format import Snapshot
from discuss_guard.workspace.files import DiscussionFiles, File


class DiscussionsOnDisk(Protocol):
    folders: set[str]

    def read(self, key: str) -> DiscussionFiles: ...


def add_digests(snapshot: Snapshot, on_disk: DiscussionsOnDisk) -> None:
    for key in on_disk.folders.intersection(snapshot.keys_without_digests()):
        with contextlib.suppress(GuardError):  # it is reported when the discussion is compared
            snapshot.put(key, with_digests(snapshot.states[key], on_disk.read(key)))


def with_digests(state: State, now: DiscussionFiles) -> State:
    """A file that still has its mtime gets the digest that it has now. Any other gets none, and so counts as edited."""
    then = state.files
    records = dict(then.records)
    for name, file in now.records.items():
        if _is_untouched(name, file, then):
            records[name] = file
    outline = now.outline
    if outline.mtime != then.outline.mtime:
        outline = then.outline._replace(linked_adrs=outline.linked_adrs)
    files = DiscussionFiles.of(now.outline_name, outline, records)
    record_rounds = {name: state.record_rounds.get(name, state.round) for name in records}
    return state._replace(files=files, record_rounds=record_rounds)


def _is_untouched(name: str, file: File, then: DiscussionFiles) -> bool:
    """That hook listed only decisions/*.md and notes/*.md. Another file is old if the outline was written after it."""
    if name in then.records:
        return then.records[name].mtime == file.mtime
    would_be_listed = name.rpartition("/")[0] == file.kind and name.endswith(".md")
    return not would_be_listed and file.mtime <= then.outline.mtime
