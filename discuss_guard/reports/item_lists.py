"""The unrecorded items that a report lists, and the hint beside each."""

from collections.abc import Sequence

from discuss_guard.decisions.ids import link_to_record
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.rules import broken_link
from discuss_guard.rules.common_fixes import suggested_link, unrecorded_new_first
from discuss_guard.rules.finding import Finding
from discuss_guard.text.wording import shorten


def items_to_list(finding: Finding, findings: Sequence[Finding]) -> Sequence[LedgerEntry]:
    """Its own items, or those that its pattern is for, if none of the discussion's `findings` lists them."""
    has_pattern = any(fix.short_form for fix in finding.fixes)
    if has_pattern and not any(each.items for each in findings):
        return unrecorded_new_first(finding.discussion)
    return finding.items


def item_hint(entry: LedgerEntry, discussion: Discussion, findings: Sequence[Finding] = ()) -> str | None:
    """The link that may settle the item. It does not repeat what one of the `findings` beside it advises."""
    if entry.broken_link:
        return _broken_link_hint(entry, discussion, findings)
    if entry.nearest_record:
        return f"If the nearest record states it, add: {link_to_record(discussion.outline_path, entry.nearest_record)}"
    return None


def _broken_link_hint(entry: LedgerEntry, discussion: Discussion, findings: Sequence[Finding]) -> str:
    reported = [(finding.path, finding.subject) for finding in findings if finding.rule is broken_link.RULE]
    if (discussion.outline_path, entry.broken_link) in reported:
        return "Its link is broken: see broken-link."
    link = suggested_link(entry, discussion)
    if link:
        return f"Its link is broken. Change the link to {link}"
    return f"Its link to {shorten(entry.broken_link or '', 200)} leads to no file."
