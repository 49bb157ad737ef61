"""Brings git's view of a discussion and the snapshot's together."""

from collections.abc import Container, Mapping

from discuss_guard.rounds.compare import State, compare, gains_adr_link, resetting_records
from discuss_guard.workspace.files import DiscussionFiles, File


def combine(files: DiscussionFiles, from_git: State | None, from_snapshot: State | None) -> State:
    """The state with the higher count. git wins a tie. If neither clock has one, the discussion is new."""
    if from_git is None:
        return from_snapshot or compare(None, files)
    if from_snapshot and from_snapshot.change_count > from_git.change_count:
        return from_snapshot
    return from_git


def snapshot_count_holds(
    stored: State, as_on_disk: DiscussionFiles, staged: DiscussionFiles, committed: DiscussionFiles | None
) -> bool:
    """False if the commit changes a record since the snapshot's count. Staging is no turn, so it never adds to it.

    `as_on_disk` are the staged files, with the digests that they have on disk.
    """
    if not has_seen(stored, as_on_disk.records) or gains_adr_link(stored.files, staged):
        return False
    if committed is None:
        return True
    deleted = resetting_records(committed, staged) - staged.records.keys()
    return deleted.isdisjoint(stored.files.records)


def has_seen(state: State, records: Mapping[str, File]) -> bool:
    """True if `state` was counted with all of these records as they are, under whatever names."""
    seen = {file.digest for file in state.files.records.values()}
    return all(file.digest in seen for file in records.values())


def with_unedited_from(
    files: DiscussionFiles, other: DiscussionFiles | None, edited: Container[str]
) -> DiscussionFiles:
    """`files` as `other` has them, except for the names in `edited`.

    A file's bytes on disk can differ from git's with no edit: it may be ignored, a symlink, or pass through a filter.
    """
    records = {name: file for name, file in (other.records if other else {}).items() if name not in edited}
    records |= {name: file for name, file in files.records.items() if name in edited}
    outline = files.outline if other is None or files.outline_name in edited else other.outline
    return DiscussionFiles.of(files.outline_name, outline, records)


def with_mtimes(files: DiscussionFiles, source: DiscussionFiles) -> DiscussionFiles:
    """`files` with the mtimes that they have in `source`."""
    records = {name: file._replace(mtime=source.records.get(name, file).mtime) for name, file in files.records.items()}
    return files._replace(outline=files.outline._replace(mtime=source.outline.mtime), records=records)


def with_commit_times(files: DiscussionFiles, committed: DiscussionFiles, now: float) -> DiscussionFiles:
    """`files`, with the commit's time on each one that is as it was committed. A checkout's mtimes mean nothing."""
    records = {name: _with_commit_time(file, committed.records.get(name)) for name, file in files.records.items()}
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
