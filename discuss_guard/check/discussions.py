"""Counts the rounds of what a loader returned, on both clocks."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from discuss_guard.check.changes import find_changes
from discuss_guard.check.load_worktree import SNAPSHOT_ALONE
from discuss_guard.check.loaded import LoadedDiscussions
from discuss_guard.check.options import CheckOptions
from discuss_guard.check.progress import progress
from discuss_guard.git.command import GitError
from discuss_guard.git.replay import TrackedDiscussion, replay
from discuss_guard.model.combine import combine, with_commit_times
from discuss_guard.model.compare import compare
from discuss_guard.model.context import Source
from discuss_guard.model.discussion import Change, Discussion
from discuss_guard.model.files import DiscussionFiles
from discuss_guard.model.renames import earlier_keys


class CountedDiscussions(NamedTuple):
    discussions: Mapping[str, Discussion]
    history_truncated: set[str]
    """The keys whose history a shallow clone hides."""
    notes: list[str]


def count_rounds(loaded: LoadedDiscussions, options: CheckOptions) -> CountedDiscussions:
    """The discussions with their states. To git's clock, the loaded files are one more commit."""
    notes = []
    try:
        committed = _replay_history(loaded)
    except GitError as error:
        if options.needs_git:
            raise
        committed = {}
        notes.append(f"{SNAPSHOT_ALONE}{error}")
    changes = find_changes(loaded, options)
    discussions = {key: _discussion(key, loaded, committed.get(key), changes.get(key)) for key in loaded.files}
    truncated = {key for key, tracked in committed.items() if tracked.is_history_truncated}
    return CountedDiscussions(discussions, truncated, notes)


def _replay_history(loaded: LoadedDiscussions) -> dict[str, TrackedDiscussion]:
    """Each loaded discussion as the last commit has it, under its present key."""
    if loaded.history is None:
        return {}
    with progress("Reading history"):
        tracked = replay(loaded.history.commits(), loaded.context.layout).discussions
    committed_files = {key: each.state.files for key, each in tracked.items()}
    return {key: tracked[old_key] for key, old_key in earlier_keys(committed_files, loaded.files).items()}


def _discussion(
    key: str, loaded: LoadedDiscussions, committed: TrackedDiscussion | None, change: Change | None
) -> Discussion:
    files = loaded.files[key]
    from_git = None
    if committed:
        if loaded.source == Source.WORKTREE:
            files = _with_links_as_committed(files, committed.state.files, key, loaded)
        files = with_commit_times(files, committed.state.files, loaded.context.now)
        from_git = compare(committed.state, files)
    elif loaded.history:
        from_git = compare(None, files)
    state = combine(files, from_git, loaded.from_snapshot.get(key))
    return Discussion(key, files, loaded.context, state, change, loaded.unstaged(key))


def _with_links_as_committed(
    files: DiscussionFiles, committed: DiscussionFiles, key: str, loaded: LoadedDiscussions
) -> DiscussionFiles:
    """git stores a symlink's target path, but we read the target. With git's digest it does not look edited."""
    records = dict(files.records)
    for name, file in committed.records.items():
        if os.path.islink(os.path.join(loaded.workspace.root_path, key, name)):
            records[name] = file._replace(data=records[name].data if name in records else b"")
    return DiscussionFiles.of(files.outline_name, files.outline, records)
