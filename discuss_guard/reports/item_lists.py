"""The unrecorded items that a report lists, and the hint beside each."""

from collections.abc import Sequence

from discuss_guard.decisions.ids import link_to_record
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.rules.common_fixes import suggested_link, unrecorded_new_first
from discuss_guard.rules.finding import Finding
from discuss_guard.text.wording import shorten


def item_lines(finding: Finding, findings: Sequence[Finding], limit: int | None = None) -> list[tuple[str, str | None]]:
    """The line and the hint for each of its items.

    If none of the discussion's `findings` lists any, they are the items that its fix is a pattern for.
    """
    entries = finding.items
    if any(fix.short_form for fix in finding.fixes) and not any(each.items for each in findings):
        entries = unrecorded_new_first(finding.discussion)
    lines = [
        (f"line {entry.item.line}: {shorten(entry.item.text, 200)}", item_hint(entry, finding.discussion, findings))
        for entry in entries[:limit]
    ]
    rest = len(entries) - len(lines)
    return [*lines, (f"and {rest} more", None)] if rest else lines


def item_hint(entry: LedgerEntry, discussion: Discussion, findings: Sequence[Finding] = ()) -> str | None:
    """The link that may settle the item. It does not repeat what one of the `findings` beside it advises."""
    reported = [(finding.path, finding.subject) for finding in findings if finding.rule.name == "broken-link"]
    if (discussion.outline_path, entry.broken_link) in reported:
        return "Its link is broken: see broken-link."
    if entry.broken_link and (link := suggested_link(entry, discussion)):
        return f"Its link is broken. Change the link to {link}"
    if entry.broken_link:
        return f"Its link to {shorten(entry.broken_link, 200)} leads to no file."
    if entry.nearest_record:
        return f"If the nearest record states it, add: {link_to_record(discussion.outline_path, entry.nearest_record)}"
    return None
