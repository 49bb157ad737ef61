"""What we see of a discussion, and what we remember of it."""

import sys
from collections.abc import Callable, Mapping
from typing import NamedTuple

from discuss_guard.core.names import ACKNOWLEDGED
from discuss_guard.core.text import short_hash

OUTLINE, DECISIONS, NOTES = "outline", "decisions", "notes"


class File(NamedTuple):
    kind: str
    digest: str
    """Empty in a snapshot entry that the discuss-for-specs hook wrote."""
    mtime: float
    data: bytes | None = None


class Sight(NamedTuple):
    """A discussion's files at one moment. Names are relative to its folder."""

    outline_name: str
    outline: File
    records: Mapping[str, File]
    mark: str
    """Equal for two sights whose outline and records have the same digests."""
    changed_at: float


def sight_of(outline_name: str, outline: File, records: Mapping[str, File]) -> Sight:
    digests = [f"{name}\0{file.digest}" for name, file in sorted(records.items())]
    mark = outline.digest and short_hash("\0".join([outline.digest, *digests]))
    return Sight(outline_name, outline, records, mark, max(file.mtime for file in (outline, *records.values())))


def record_name(name: str, file: File) -> str:
    """A record's name in reports and in the snapshot."""
    return name.removeprefix(f"{file.kind}/")


def moves_baseline(name: str, file: File) -> bool:
    return file.kind == DECISIONS or name.lower() == ACKNOWLEDGED


class Baseline(NamedTuple):
    """The confirmed items that the last decision accounts for."""

    known: frozenset[str] = frozenset()
    size: int = 0
    """The number of items that growth counts from."""
    unread: tuple[File, ...] = ()
    """Outlines seen since. They wait for `settled`, as most of a long history never needs parsing."""

    @classmethod
    def at(cls, outline: File) -> "Baseline":
        return cls(size=sys.maxsize, unread=(outline,))

    def then(self, outline: File) -> "Baseline":
        return self._replace(unread=(*self.unread, outline)) if self.size else self

    def settled(self, items_of: Callable[[File], frozenset[str]]) -> "Baseline":
        known, size = self.known, self.size
        for outline in self.unread:
            items = items_of(outline)
            if len(items) < size:
                # The old items stay known, so that one cut out and put back is not new.
                known, size = known | items, len(items)
        return Baseline(known, size)


class Past(NamedTuple):
    mark: str
    change_count: int
    baseline: Baseline


class State(NamedTuple):
    sight: Sight
    round: int
    change_count: int
    updated: Mapping[str, int]
    """The round in which each record last changed."""
    baseline: Baseline
    past: tuple[Past, ...] = ()
