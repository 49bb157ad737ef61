"""Counts the rounds of what a loader returned, on both clocks."""

import contextlib
import sys
import threading
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from discuss_guard.check.load import SNAPSHOT_ALONE, CheckOptions, LoadedDiscussions
from discuss_guard.ledger.discussion import Change, Discussion
from discuss_guard.rounds.combine import combine, with_commit_times, with_mtimes
from discuss_guard.rounds.compare import compare, earlier_keys
from discuss_guard.sources.git.command import GitError
from discuss_guard.sources.git.replay import TrackedDiscussion

_QUIET_SECONDS = 1


class CountedDiscussions(NamedTuple):
    discussions: Mapping[str, Discussion]
    history_truncated: set[str]
    """The keys whose history a shallow clone hides."""
    notes: list[str]


def count_rounds(
    loaded: LoadedDiscussions, wanted: Collection[str], changes: Mapping[str, Change], options: CheckOptions
) -> CountedDiscussions:
    """All the discussions with their states. History is read as far back as the `wanted` ones need."""
    notes = []
    try:
        committed = _replay_history(loaded, wanted)
    except GitError as error:
        if options.needs_git:
            raise
        committed = {}
        notes.append(f"{SNAPSHOT_ALONE}{error}")
    discussions = {key: _discussion(key, loaded, committed.get(key), changes.get(key)) for key in loaded.files}
    truncated = {key for key, tracked in committed.items() if tracked.is_history_truncated}
    return CountedDiscussions(discussions, truncated, notes)


def _replay_history(loaded: LoadedDiscussions, wanted: Collection[str]) -> dict[str, TrackedDiscussion]:
    """The loaded discussions as the last commit has them, under their present keys."""
    history = loaded.history
    if history is None:
        return {}
    keys = set(wanted)
    keys_at_tip = history.keys_at_tip
    if not keys <= keys_at_tip:  # a new folder may be a move of one that is gone
        keys |= keys_at_tip - loaded.files.keys()
    with progress("Reading history"):
        tracked = history.replay(keys)
    committed_files = {key: each.state.files for key, each in tracked.items()}
    present = {key: loaded.files_as_git_sees.get(key, files) for key, files in loaded.files.items()}
    # A committed discussion that was not replayed would look new, and could be taken for a move.
    comparable = {key: files for key, files in present.items() if key in tracked or key not in keys_at_tip}
    old_keys = earlier_keys(committed_files, comparable)
    return {key: tracked[old_key] for key, old_key in old_keys.items()}


def _discussion(
    key: str, loaded: LoadedDiscussions, committed: TrackedDiscussion | None, change: Change | None
) -> Discussion:
    """To git's clock, the loaded files are one more commit."""
    files = loaded.files[key]
    from_git = None
    if committed:
        now = loaded.context.now
        files_as_git_sees = with_commit_times(loaded.files_as_git_sees.get(key, files), committed.state.files, now)
        from_git = compare(committed.state, files_as_git_sees)
        files = with_mtimes(files, files_as_git_sees)._replace(changed_at=files_as_git_sees.changed_at)
    elif loaded.history:
        from_git = compare(None, files)
    state = combine(files, from_git, loaded.from_snapshot.get(key))
    return Discussion(key, files, loaded.context, state, change, loaded.unstaged(key))


@contextlib.contextmanager
def progress(label: str) -> Iterator[None]:
    """Shows a spinner at a terminal once the work has taken a second, and leaves nothing behind."""
    if not sys.stderr or not sys.stderr.isatty():
        yield
        return
    with contextlib.ExitStack() as spinner:
        timer = threading.Timer(_QUIET_SECONDS, _start_spinner, (spinner, label))
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _start_spinner(spinner: contextlib.ExitStack, label: str) -> None:
    from rich.console import Console

    spinner.enter_context(Console(stderr=True).status(f"{label}..."))
