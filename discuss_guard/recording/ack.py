"""Adds an entry to a discussion's acknowledged.md."""

import datetime
from collections.abc import Sequence

from discuss_guard.errors import GuardError
from discuss_guard.ledger.item_lookup import same_items
from discuss_guard.outline.items import Item
from discuss_guard.outline.waivers import read_waivers, with_waiver
from discuss_guard.project import Project
from discuss_guard.recording.start import parsable_discussion


def acknowledge(project: Project, key: str, items: Sequence[Item], reason: str) -> list[Item]:
    """Waives the items, and returns them as the outline has them by now."""
    if not reason:
        raise GuardError("no reason was given, so nothing was written.")
    with project.writing() as changes:
        discussion = parsable_discussion(project, key)
        waived = same_items(items, discussion.outline.items)
        path = discussion.ledger.waivers_path
        edited = changes.edit(path, lambda old: with_waiver(old, str(datetime.date.today()), reason, waived))
        if len(read_waivers(edited)) == len(discussion.ledger.waivers):
            raise GuardError(f"{path} ends inside a comment or a code block. Close that.")
    return waived
