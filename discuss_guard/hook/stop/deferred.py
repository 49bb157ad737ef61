"""Keeps the changes that a conversation could not be reminded of in plan mode, until a turn that can write.

It keeps changes and not findings, so that the rules run again and leave out what has been put right since.
"""

import time
from collections.abc import Iterator

from discuss_guard.check.snapshot_update import SnapshotUpdate, TurnChange
from discuss_guard.hook.event import StopEvent
from discuss_guard.rules.finding import Trigger
from discuss_guard.sources.disk.files import remove

_ANY_BYTES = "latin-1"  # decodes any bytes without loss, so JSON can hold an outline of any encoding


class DeferredChanges:
    """One conversation's file in the cache.

    A discussion's entry is [trigger, earlier outline, earlier records' digests, time of saving].
    """

    def __init__(self, update: SnapshotUpdate, event: StopEvent) -> None:
        self._update = update
        self._cache = update.worktree.workspace.cache
        self._file = event.deferred_file

    def add(self, change: TurnChange) -> None:
        """If the discussion has a change waiting, its earlier files are kept.

        So is its trigger, unless this change is a new round.
        """
        entries = self._cache.read_json(self._file)
        earlier = change.discussion.earlier
        outline = (earlier.files.outline.data or b"") if earlier else b""
        digests = {name: file.digest for name, file in earlier.files.records.items()} if earlier else {}
        before = [outline.decode(_ANY_BYTES), digests, time.time()]
        trigger = change.trigger.name
        match entries.get(change.discussion.key):
            case [str(first_trigger), str(first_outline), *rest]:
                before = [first_outline, *rest]
                trigger = trigger if change.trigger == Trigger.NEW_ROUND else first_trigger
        entries[change.discussion.key] = [trigger, *before]
        self._cache.write_json(self._file, entries)

    def changes(self) -> Iterator[TurnChange]:
        """Each waiting change, from the files as they were before plan mode to the files as they are now."""
        for key, entry in self._cache.read_json(self._file).items():
            match entry:
                case [str(trigger), str(outline), dict(digests), float(saved_at)]:
                    data = outline.encode(_ANY_BYTES, "replace")
                    discussion = self._update.changed_since(key, data, digests, saved_at)
                    if discussion and trigger in Trigger.__members__:
                        yield TurnChange(discussion, Trigger[trigger])

    def clear(self) -> None:
        remove(self._cache.path(self._file))
