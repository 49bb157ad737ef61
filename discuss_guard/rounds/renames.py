"""Follows discussions from one moment to another, also when their folders move."""

from collections.abc import Mapping

from discuss_guard.rounds.compare import State, pair_by_digest
from discuss_guard.workspace.files import DiscussionFiles

FilesByKey = Mapping[str, DiscussionFiles]


def detect_renames(gone: FilesByKey, new: FilesByKey) -> dict[str, str]:
    """The old key of each new folder that has the same outline as one that is gone."""
    gone_outlines = {key: files.outline for key, files in gone.items()}
    return pair_by_digest(gone_outlines, {key: files.outline for key, files in new.items()})


def earlier_keys(then: FilesByKey, now: FilesByKey) -> dict[str, str]:
    """The key in `then` of each discussion in `now` that is not new."""
    gone = {key: files for key, files in then.items() if key not in now}
    new = {key: files for key, files in now.items() if key not in then}
    unmoved = {key: key for key in now if key in then}
    return unmoved | detect_renames(gone, new)


def earlier_states(states: Mapping[str, State], now: FilesByKey) -> dict[str, State]:
    """The state, among `states`, of each discussion in `now` that is not new."""
    states = dict(states)
    then = {key: state.files for key, state in states.items()}
    return {key: states[old_key] for key, old_key in earlier_keys(then, now).items()}
