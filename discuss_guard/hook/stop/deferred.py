"""Keeps the changes that a conversation could not be reminded of in plan mode, until a turn that can write.

It keeps changes and not findings, so that the rules run again and leave out what has been put right since.
"""

import time
from collections.abc import Iterable, Iterator

from discuss_guard.check.last_outlines import record_digests
from discuss_guard.check.snapshot_update import SnapshotUpdate, TurnChange
from discuss_guard.hook.event import StopEvent
from discuss_guard.ledger.discussion import Trigger

_ANY_BYTES = "latin-1"  # decodes any bytes without loss, so JSON can hold an outline of any encoding


def defer(changes: Iterable[TurnChange], update: SnapshotUpdate, event: StopEvent) -> None:
    """Saves what each discussion was before its first change: its outline, its records' digests, and the time."""
    cache = update.worktree.workspace.cache
    entries = cache.read_json(event.deferred_file)
    for change in changes:
        earlier = change.discussion.earlier
        outline = (earlier.files.outline.data or b"") if earlier else b""
        digests = record_digests(earlier.files) if earlier else {}
        entries.setdefault(change.discussion.key, [outline.decode(_ANY_BYTES), digests, time.time()])
    cache.write_json(event.deferred_file, entries)


def deferred_changes(update: SnapshotUpdate, event: StopEvent) -> Iterator[TurnChange]:
    """Each waiting change, from the files as they were before plan mode to the files as they are now."""
    for key, entry in update.worktree.workspace.cache.read_json(event.deferred_file).items():
        match entry:
            case [str(outline), dict(digests), float(saved_at)]:
                if discussion := update.changed_since(key, outline.encode(_ANY_BYTES, "replace"), digests, saved_at):
                    yield TurnChange(discussion, Trigger.NEW_ROUND)
