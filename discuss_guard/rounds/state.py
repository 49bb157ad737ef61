"""What a clock knows of a discussion."""

from collections.abc import Mapping
from typing import NamedTuple

from discuss_guard.workspace.files import DiscussionFiles


class EarlierState(NamedTuple):
    """A count to return to if the files return to what they were, as after a stash or a revert."""

    fingerprint: str
    change_count: int


class State(NamedTuple):
    """A discussion's round and count, and the files that they were counted for."""

    files: DiscussionFiles
    round: int
    change_count: int
    record_rounds: Mapping[str, int]
    """The round in which each record last changed."""
    earlier: tuple[EarlierState, ...] = ()
