"""How reports word an unrecorded item."""

from discuss_guard.formats.writing import link_to_record
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import LedgerEntry


def nearest_record_hint(entry: LedgerEntry, discussion: Discussion) -> str | None:
    """The link to paste, in case the nearest record does state the item."""
    if entry.nearest_record is None:
        return None
    return f"If the nearest record states it, add: {link_to_record(discussion.outline_path, entry.nearest_record)}"
