"""The git clock: the comparison, applied along a commit graph."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from discuss_guard.core.compare import compare, merge, moves
from discuss_guard.core.layout import Layout
from discuss_guard.core.state import File, Sight, State
from discuss_guard.core.text import Content


class Commit(NamedTuple):
    id: str
    time: float
    changes: Mapping[str, Content | None]
    """Against the first parent, by path under the root. None is a deletion."""
    parents: Sequence[str] = ()
    """For each parent, the nearest commit in the replay that has its discussions."""
    is_cut: bool = False
    """A shallow clone hides its parents."""

    @property
    def is_merge(self) -> bool:
        return len(self.parents) > 1


class Track(NamedTuple):
    """One discussion at one commit."""

    sight: Sight
    state: State
    is_cut: bool
    born: tuple[str, str]
    """The commit and the key that it started with, by which it is known after a move."""


class Event(NamedTuple):
    """A commit's effect on one discussion."""

    commit: Commit
    key: str
    old_key: str
    before: State | None
    after: State
    born: tuple[str, str]


class World:
    """Every discussion at one commit."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._files: dict[str, dict[str, File]] = {}  # also of folders that have no outline yet
        self.tracks: dict[str, Track] = {}

    def copy(self) -> "World":
        twin = World(self._layout)
        twin._files, twin.tracks = dict(self._files), dict(self.tracks)
        return twin

    def sights(self) -> dict[str, Sight]:
        return {key: track.sight for key, track in self.tracks.items()}

    def apply(self, commit: Commit, others: Sequence["World"] = ()) -> list[Event]:
        """Moves from the commit's first parent to the commit. `others` are its other parents."""
        touched = self._touched(commit, others)
        self._files.update(touched)
        sights = {key: sight for key, files in touched.items() if (sight := self._layout.sight(files))}
        gone = {key: self.tracks.pop(key) for key in touched if key in self.tracks and key not in sights}
        new = {key: sight for key, sight in sights.items() if key not in self.tracks}
        moved = moves({key: track.state for key, track in gone.items()}, new) if gone else {}
        events = []
        for key, sight in sights.items():
            first = gone[moved[key]] if key in moved else self.tracks.get(key)
            found = [first, *(other.tracks.get(key) for other in others)]
            if others and None in found:
                found = _moved_on_one_side(found, [gone, *(other._gone_from(self) for other in others)], sight)
            self.tracks[key] = track = _advance([parent for parent in found if parent], key, sight, commit)
            before = found[0].state if found[0] else None
            events.append(Event(commit, key, moved.get(key, key), before, track.state, track.born))
        return events

    def _touched(self, commit: Commit, others: Sequence["World"]) -> dict[str, dict[str, File]]:
        touched: dict[str, dict[str, File]] = {}
        for path, content in commit.changes.items():
            for key, name, kind in self._layout.homes(path):
                if key not in touched:
                    touched[key] = dict(self._files.get(key, {}))
                if content is None:
                    touched[key].pop(name, None)
                    continue
                earlier = (world._files.get(key, {}).get(name) for world in (self, *others))
                time = next((file.mtime for file in earlier if file and file.digest == content.digest), commit.time)
                touched[key][name] = File(kind, content.digest, time, content.data)
        return touched

    def _gone_from(self, merged: "World") -> dict[str, Track]:
        return {
            key: track
            for key, track in self.tracks.items()
            if not self._layout.outline_among(merged._files.get(key, {}))
        }


def _moved_on_one_side(found: list[Track | None], gone: list[dict[str, Track]], sight: Sight) -> list[Track | None]:
    """Fills in, from each parent's folders that the merge lacks, the track that it has under another key."""
    births = {track.born for track in found if track}

    def fits(track: Track) -> bool:
        return track.born in births or track.sight.outline.digest == sight.outline.digest

    return [track or next(filter(fits, pool.values()), None) for track, pool in zip(found, gone, strict=True)]


def _advance(parents: Sequence[Track], key: str, sight: Sight, commit: Commit) -> Track:
    states = [parent.state for parent in parents]
    state = merge(states, sight) if commit.is_merge else compare(states[0] if states else None, sight)
    changed_at = next((parent.sight.changed_at for parent in parents if parent.sight.mark == sight.mark), commit.time)
    is_cut = commit.is_cut or any(parent.is_cut for parent in parents)
    return Track(sight._replace(changed_at=changed_at), state, is_cut, parents[0].born if parents else (commit.id, key))


def replay(commits: Sequence[Commit], layout: Layout, events: list[Event] | None = None) -> World:
    """The world at the last of `commits`, which lists parents before their children."""
    children = Counter(parent for commit in commits for parent in commit.parents)
    worlds: dict[str, World] = {}
    world = World(layout)
    for commit in commits:
        parents = [worlds[parent] for parent in commit.parents]
        for parent in commit.parents:
            children[parent] -= 1
            if not children[parent]:
                del worlds[parent]
        world = parents[0] if parents else World(layout)
        if parents and (commit.parents[0] in worlds or commit.is_merge):  # it is still needed as it was
            world = world.copy()
        happened = world.apply(commit, parents[1:])
        worlds[commit.id] = world
        if events is not None:
            events += happened
    return world


def lineage(events: Sequence[Event], key: str) -> list[Event]:
    """The events that changed one discussion, under whatever keys it has had."""
    births = {event.born for event in events if event.key == key}
    ours = (event for event in events if event.born in births)
    return [event for event in ours if event.after is not event.before or event.old_key != event.key]
