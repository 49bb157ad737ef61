"""Counts the rounds of what a loader returned, on both clocks."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from discuss_guard.check.load import CheckOptions, LoadedDiscussions
from discuss_guard.ledger.discussion import Change, Discussion
from discuss_guard.rounds.combine import combine, with_commit_times, with_mtimes
from discuss_guard.rounds.compare import compare, earlier_keys, merge
from discuss_guard.sources.git.command import GitError
from discuss_guard.sources.git.history import History
from discuss_guard.sources.git.replay import TrackedDiscussion


class CountedDiscussions(NamedTuple):
    discussions: dict[str, Discussion]
    history_truncated: set[str]
    """The keys whose history a shallow clone hides."""
    count_truncated: set[str]
    """Those of them whose count may be too low for that reason."""
    git_failure: str | None
    """Why the counts are from the snapshot alone, if git was wanted."""


def count_rounds(
    loaded: LoadedDiscussions, wanted: Collection[str], changes: Mapping[str, Change], options: CheckOptions
) -> CountedDiscussions:
    """All the discussions with their states. History is read as far back as the `wanted` ones need."""
    git_failure = loaded.git_failure
    try:
        parents = [_replay_history(history, loaded, wanted) for history in loaded.histories]
    except GitError as error:
        if options.needs_git:
            raise
        parents = []
        git_failure = str(error)
    counted = CountedDiscussions({}, set(), set(), git_failure)
    for key, files in loaded.files.items():
        committed = [parent[key] for parent in parents if key in parent]
        counted.discussions[key] = _discussion(key, loaded, committed, changes.get(key))
        if any(each.is_history_truncated for each in committed):
            counted.history_truncated.add(key)
        if any(each.passes_truncated_count_to(loaded.files_as_git_sees.get(key, files)) for each in committed):
            counted.count_truncated.add(key)
    return counted


def _replay_history(
    history: History, loaded: LoadedDiscussions, wanted: Collection[str]
) -> dict[str, TrackedDiscussion]:
    """The loaded discussions as the history's last commit has them, under their present keys."""
    keys = set(wanted)
    keys_at_tip = history.keys_at_tip
    if not keys <= keys_at_tip:  # a new folder may be a move of one that is gone
        keys |= keys_at_tip - loaded.files.keys()
    tracked = history.replay(keys)
    committed_files = {key: each.state.files for key, each in tracked.items()}
    present = {key: loaded.files_as_git_sees.get(key, files) for key, files in loaded.files.items()}
    # A committed discussion that was not replayed would look new, and could be taken for a move.
    comparable = {key: files for key, files in present.items() if key in tracked or key not in keys_at_tip}
    old_keys = earlier_keys(committed_files, comparable)
    return {key: tracked[old_key] for key, old_key in old_keys.items()}


def _discussion(
    key: str, loaded: LoadedDiscussions, committed: Sequence[TrackedDiscussion], change: Change | None
) -> Discussion:
    """To git's clock, the loaded files are one more commit. `committed` is the discussion in each of its parents."""
    files = loaded.files[key]
    from_git = None
    if len(loaded.histories) > 1:
        from_git = merge([each.state for each in committed], files)
    elif committed:
        before = committed[0].state
        files_as_git_sees = loaded.files_as_git_sees.get(key, files)
        files_as_git_sees = with_commit_times(files_as_git_sees, before.files, loaded.context.now)
        from_git = compare(before, files_as_git_sees)
        files = with_mtimes(files, files_as_git_sees)._replace(changed_at=files_as_git_sees.changed_at)
    elif loaded.histories:
        from_git = compare(None, files)
    state = combine(files, from_git, loaded.from_snapshot.get(key))
    return Discussion(key, files, loaded.context, state, change, loaded.unstaged(key))
