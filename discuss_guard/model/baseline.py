"""The confirmed items that the last decision accounts for."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from discuss_guard.model.files import DiscussionFiles, File, FileKind
from discuss_guard.names import ACKNOWLEDGED


class Baseline(NamedTuple):
    known: frozenset[str] = frozenset()
    size: int = 0
    """The number of items that growth counts from."""
    unread: tuple[File, ...] = ()
    """Outlines seen since. They wait for `settled`, as most of a long history never needs parsing."""

    @classmethod
    def at(cls, outline: File) -> "Baseline":
        return cls(size=sys.maxsize, unread=(outline,))

    @classmethod
    def first(cls, now: DiscussionFiles) -> "Baseline":
        return cls.at(now.outline) if decided(now, set(now.records)) else cls()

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


def moves_baseline(name: str, file: File) -> bool:
    return file.kind == FileKind.DECISION or name.lower() == ACKNOWLEDGED


def decided(now: DiscussionFiles, records: set[str]) -> bool:
    """True if changing these records moves the baseline."""
    return any(
        moves_baseline(name, now.records[name]) if name in now.records else name.lower() == ACKNOWLEDGED
        for name in records
    )
