"""The git clock: the comparison, applied along a commit graph."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from discuss_guard.rounds.compare import State, compare, detect_renames, merge, resets_count
from discuss_guard.workspace.files import DiscussionFiles, File
from discuss_guard.workspace.layout import Layout

_BUCKETS = 128
V = TypeVar("V")


class SharedDict(Generic[V]):
    """Its entries are spread over buckets. A copy shares them, and a change replaces just one.

    With plain dicts, 3,000 merges among 5,000 discussions take 1.4 s in place of 0.6 s.
    """

    def __init__(self, buckets: list[dict[str, V]] | None = None) -> None:
        self._buckets = buckets or [{}] * _BUCKETS

    def copy(self) -> "SharedDict[V]":
        return SharedDict(list(self._buckets))

    def get(self, key: str) -> V | None:
        return self._buckets[_bucket_of(key)].get(key)

    def set(self, key: str, value: V | None) -> None:
        """None removes the key."""
        index = _bucket_of(key)
        bucket = dict(self._buckets[index])
        if value is None:
            bucket.pop(key, None)
        else:
            bucket[key] = value
        self._buckets[index] = bucket

    def as_dict(self) -> dict[str, V]:
        return {key: value for bucket in self._buckets for key, value in bucket.items()}

    def items_missing_from(self, other: "SharedDict[V]") -> Iterator[tuple[str, V]]:
        for ours, theirs in zip(self._buckets, other._buckets, strict=True):
            if ours is not theirs:
                yield from ((key, ours[key]) for key in ours.keys() - theirs.keys())


def _bucket_of(key: str) -> int:
    return hash(key) % _BUCKETS


class Version(NamedTuple):
    """What the replay needs to know of a file's text."""

    digest: str
    linked_adrs: frozenset[str] = frozenset()


class Commit(NamedTuple):
    id: str
    time: float
    changes: Mapping[str, Version | None]
    """Against the first parent, by path under the root. None is a deletion."""
    parents: Sequence[str] = ()
    """Each parent, or in its place its nearest ancestor that changes a discussion."""
    has_hidden_parents: bool = False
    """True at the end of a shallow clone."""

    @property
    def is_merge(self) -> bool:
        return len(self.parents) > 1


class TrackedDiscussion(NamedTuple):
    """One discussion at one commit."""

    state: State
    is_history_truncated: bool
    origin: tuple[str, str]
    """The commit and the key that it started with, by which it is known after a move."""
    is_count_truncated: bool
    """True if history is truncated, and nothing in the part that we have resets the count."""

    def passes_truncated_count_to(self, files: DiscussionFiles) -> bool:
        """True if the count is still truncated in a next commit that has these files."""
        return self.is_count_truncated and not resets_count(self.state.files, files)


class Event(NamedTuple):
    """A commit's effect on one discussion."""

    commit: Commit
    key: str
    old_key: str
    before: State | None
    after: State
    origin: tuple[str, str]


class CommitState:
    """Every discussion at one commit."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._folders: SharedDict[dict[str, File]] = SharedDict()  # also those that have no outline yet
        self.discussions: SharedDict[TrackedDiscussion] = SharedDict()

    def copy(self) -> "CommitState":
        copy = CommitState(self._layout)
        copy._folders = self._folders.copy()
        copy.discussions = self.discussions.copy()
        return copy

    def apply(self, commit: Commit, other_parents: Sequence["CommitState"]) -> list[Event]:
        """Turns the state of the commit's first parent into the commit's own."""
        touched = self._touched_folders(commit, other_parents)
        changed: dict[str, DiscussionFiles] = {}
        gone: dict[str, TrackedDiscussion] = {}
        for key, folder in touched.items():
            self._folders.set(key, folder or None)
            files = self._layout.discussion_files(folder)
            tracked = self.discussions.get(key)
            if files:
                changed[key] = files
            elif tracked:
                gone[key] = tracked
                self.discussions.set(key, None)
        new = {key: files for key, files in changed.items() if self.discussions.get(key) is None}
        old_keys = detect_renames({key: each.state.files for key, each in gone.items()}, new)

        events = []
        for key, files in changed.items():
            first = gone[old_keys[key]] if key in old_keys else self.discussions.get(key)
            in_parents = [first, *(parent.discussions.get(key) for parent in other_parents)]
            if other_parents and None in in_parents:
                gone_by_parent = [gone, *(parent._gone_in(self, new) for parent in other_parents)]
                in_parents = _find_under_other_keys(in_parents, gone_by_parent, files)
            tracked = _advance(list(filter(None, in_parents)), key, files, commit)
            self.discussions.set(key, tracked)
            before = in_parents[0].state if in_parents[0] else None
            events.append(Event(commit, key, old_keys.get(key, key), before, tracked.state, tracked.origin))
        return events

    def _touched_folders(self, commit: Commit, other_parents: Sequence["CommitState"]) -> dict[str, dict[str, File]]:
        """The files, after the commit, of each folder that it changes."""
        touched: dict[str, dict[str, File]] = {}
        for path, version in commit.changes.items():
            for key, name, kind in self._layout.possible_owners(path):
                if key not in touched:
                    touched[key] = dict(self._folders.get(key) or {})
                if version is None:
                    touched[key].pop(name, None)
                    continue
                mtime = commit.time  # unless a parent has the same text
                for parent in (self, *other_parents):
                    file = (parent._folders.get(key) or {}).get(name)
                    if file and file.digest == version.digest:
                        mtime = file.mtime
                        break
                touched[key][name] = File(kind, version.digest, mtime, linked_adrs=version.linked_adrs)
        return touched

    def _gone_in(self, merged: "CommitState", new_keys: Container[str]) -> dict[str, TrackedDiscussion]:
        """Our discussions that `merged` neither has nor is about to get, sorted by key."""
        missing = dict(self.discussions.items_missing_from(merged.discussions))
        return {key: missing[key] for key in sorted(missing) if key not in new_keys}


def replay(commits: Sequence[Commit], layout: Layout, events: list[Event] | None = None) -> CommitState:
    """The state at the last of `commits`, which lists parents first. What happens is appended to `events`."""
    children_left = Counter(parent for commit in commits for parent in commit.parents)
    states: dict[str, CommitState] = {}
    state = CommitState(layout)
    for commit in commits:
        parents = [states[parent] for parent in commit.parents]
        for parent in commit.parents:
            children_left[parent] -= 1
            if not children_left[parent]:
                del states[parent]
        if not parents:
            state = CommitState(layout)
        elif commit.parents[0] in states or commit.is_merge:  # the parent's state is still needed
            state = parents[0].copy()
        else:
            state = parents[0]
        commit_events = state.apply(commit, parents[1:])
        states[commit.id] = state
        if events is not None:
            events += commit_events
    return state


def events_of(key: str, events: Sequence[Event]) -> list[Event]:
    """The events that changed one discussion, under whatever keys it has had."""
    origins = {event.origin for event in events if event.key == key}
    return [event for event in events if event.origin in origins and _is_change(event)]


def _is_change(event: Event) -> bool:
    if event.before is None or event.old_key != event.key:
        return True
    return event.before.files.fingerprint != event.after.files.fingerprint


def _find_under_other_keys(
    in_parents: list[TrackedDiscussion | None],
    gone_by_parent: list[dict[str, TrackedDiscussion]],
    files: DiscussionFiles,
) -> list[TrackedDiscussion | None]:
    """Fills the gaps in `in_parents` where one side of a merge moved the discussion's folder."""
    origins = {tracked.origin for tracked in in_parents if tracked}

    def is_the_same(tracked: TrackedDiscussion) -> bool:
        return tracked.origin in origins or tracked.state.files.outline.digest == files.outline.digest

    found = []
    for tracked, gone in zip(in_parents, gone_by_parent, strict=True):
        found.append(tracked or next(filter(is_the_same, gone.values()), None))
    return found


def _advance(
    parents: Sequence[TrackedDiscussion], key: str, files: DiscussionFiles, commit: Commit
) -> TrackedDiscussion:
    """The discussion after the commit. `parents` is the discussion in each parent that has it."""
    states = [parent.state for parent in parents]
    if commit.is_merge:
        state = merge(states, files)
    else:
        state = compare(states[0] if states else None, files)
    unchanged = [each.files for each in states if each.files.fingerprint == files.fingerprint]
    changed_at = unchanged[0].changed_at if unchanged else commit.time
    state = state._replace(files=files._replace(changed_at=changed_at))
    is_truncated = commit.has_hidden_parents or any(parent.is_history_truncated for parent in parents)
    origin = parents[0].origin if parents else (commit.id, key)
    is_count_truncated = commit.has_hidden_parents or any(each.passes_truncated_count_to(files) for each in parents)
    return TrackedDiscussion(state, is_truncated, origin, is_count_truncated)
