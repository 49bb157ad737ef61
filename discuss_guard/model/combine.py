"""Brings git's view of a discussion and the snapshot's together."""

from collections.abc import Mapping

from discuss_guard.model.compare import compare, gains_adr_link
from discuss_guard.model.files import DiscussionFiles, File
from discuss_guard.model.state import State


def combine(files: DiscussionFiles, from_git: State | None, from_snapshot: State | None) -> State:
    """The state with the higher count. git wins a tie. If neither clock has one, the discussion is new."""
    if from_git is None:
        return from_snapshot or compare(None, files)
    if from_snapshot and from_snapshot.change_count > from_git.change_count:
        return from_snapshot
    return from_git


def carry_to_index(stored: State, staged: DiscussionFiles, committed: DiscussionFiles | None) -> State | None:
    """The snapshot's count as it applies to a commit. None if the commit changes a record since that count.

    Staging is no agent turn, so nothing is added to the count.
    """
    if not has_seen(stored, staged.records) or gains_adr_link(stored.files, staged):
        return None
    if committed:
        deleted = committed.records.keys() - staged.records.keys()
        if not deleted.isdisjoint(stored.files.records):
            return None
    return stored._replace(files=staged)


def has_seen(state: State, records: Mapping[str, File]) -> bool:
    """True if `state` was counted with all of these records, as they are."""
    seen = state.files.records
    return all(name in seen and seen[name].digest == file.digest for name, file in records.items())


def with_mtimes(files: DiscussionFiles, source: DiscussionFiles) -> DiscussionFiles:
    """`files` with the mtimes that they have in `source`."""
    records = {}
    for name, file in files.records.items():
        records[name] = file._replace(mtime=source.records.get(name, file).mtime)
    return files._replace(outline=files.outline._replace(mtime=source.outline.mtime), records=records)


def with_commit_times(files: DiscussionFiles, committed: DiscussionFiles, now: float) -> DiscussionFiles:
    """`files`, with the commit's time on each one that is as it was committed. A checkout's mtimes mean nothing."""
    records = {}
    for name, file in files.records.items():
        records[name] = _with_commit_time(file, committed.records.get(name))
    dated = DiscussionFiles.of(files.outline_name, _with_commit_time(files.outline, committed.outline), records)
    if dated.fingerprint == committed.fingerprint:
        return dated._replace(changed_at=committed.changed_at)
    if committed.records.keys() - records.keys():
        return dated._replace(changed_at=now)  # a deleted file leaves no mtime
    return dated


def _with_commit_time(file: File, committed: File | None) -> File:
    if committed and committed.digest == file.digest:
        return file._replace(mtime=committed.mtime)
    return file
