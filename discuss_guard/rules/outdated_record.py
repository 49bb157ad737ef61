import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from discuss_guard.formats.decision import may_be_dead
from discuss_guard.formats.items import Item
from discuss_guard.formats.numbering import link_to_record
from discuss_guard.ledger.changed_items import ChangedItem, changed_items, untouched_record
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import ItemState, LedgerEntry
from discuss_guard.ledger.withdrawals import new_entries, withdrawn_entries
from discuss_guard.rules.common_fixes import decide_commands, item_option
from discuss_guard.rules.finding import Finding, Fix, Rule, RunCommands, Trigger
from discuss_guard.text.encoding import decode
from discuss_guard.text.wording import plural, shorten
from discuss_guard.workspace.config import Severity

if TYPE_CHECKING:
    from discuss_guard.ledger.decisions import Decision
    from discuss_guard.ledger.workspace_change import WorkspaceChange

_MAX_QUOTED = 3
_MAX_TEXT = 120


def check(discussion: Discussion) -> Iterator[Finding]:
    findings = [
        *_superseded_but_not_marked(discussion),
        *_changed_under_their_record(discussion),
        *_left_behind_by_the_outline(discussion),
        *_resting_on_dead_records(discussion),
    ]
    first_by_record: dict[str, Finding] = {}  # a record gets one finding, however many cases fit
    for finding in findings:
        first_by_record.setdefault(finding.subject or finding.path, finding)
    yield from first_by_record.values()


def _changed_under_their_record(discussion: Discussion) -> Iterator[Finding]:
    by_record: dict[str, list[ChangedItem]] = {}
    for changed in changed_items(discussion):
        by_record.setdefault(changed.record, []).append(changed)
    for record, changes in by_record.items():
        name = _name(record, discussion)
        texts = [_both_texts(changed) for changed in changes[:_MAX_QUOTED]]
        message = " ".join(f'The outline now says "{new}", but {name} records "{old}".' for old, new in texts)
        if len(changes) > _MAX_QUOTED:
            message += f" The same goes for {plural(len(changes) - _MAX_QUOTED, 'more item')}."
        decision = discussion.context.decisions.get(record)
        line = decision.text.status_line if decision else 1
        if discussion.ledger.quotes_of(record):
            line = changes[0].old.line
        yield Finding(RULE, discussion, record, line, message, _fixes_for_changes(changes, discussion))


def _both_texts(changed: ChangedItem) -> tuple[str, str]:
    """The old and the new text, from shortly before they start to differ."""
    old, new = changed.old.wording, changed.item.wording
    same = next((index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), 0)
    if same < _MAX_TEXT // 2 or max(len(old), len(new)) <= _MAX_TEXT:
        return shorten(old, _MAX_TEXT), shorten(new, _MAX_TEXT)
    start = same - _MAX_TEXT // 3
    return shorten(f"...{old[start:]}", _MAX_TEXT), shorten(f"...{new[start:]}", _MAX_TEXT)


def _fixes_for_changes(changes: Sequence[ChangedItem], discussion: Discussion) -> list[Fix]:
    record = changes[0].record
    items = [item_option(changed.item, discussion) for changed in changes]
    supersedes = ("--supersedes", _name(record, discussion)) if discussion.context.decisions.get(record) else ()
    decide = decide_commands(discussion, [(*item, *supersedes) for item in items])
    fixes = [Fix("If the decision changed, record the new one", _also_writing(decide, record, discussion))]
    if all(record in discussion.ledger.records_of(changed.item) for changed in changes):
        amend = decide_commands(discussion, [(*itertools.chain(*items), "--amend")], blanks=())
        return [*fixes, Fix("If only its words did, amend the record", _also_writing(amend, record, discussion))]
    return [*fixes, Fix(f"If only its words did, edit {_name(record, discussion)} to match")]


def _left_behind_by_the_outline(discussion: Discussion) -> Iterator[Finding]:
    for entry in withdrawn_entries(discussion):
        record = untouched_record(entry, discussion)
        decision = discussion.context.decisions.get(record) if record else None
        if decision and _still_records(decision.path, entry.item, discussion):
            name = _name(decision.path, discussion)
            text = shorten(entry.item.statement, _MAX_TEXT)
            message = f'The outline no longer confirms "{text}", but {name} still records it.'
            fixes = _fixes_for_withdrawal(decision.path, entry, discussion)
            yield Finding(RULE, discussion, decision.path, decision.text.status_line, message, fixes)


def _still_records(record: str, item: Item, discussion: Discussion) -> bool:
    is_superseded = any(
        quote.is_superseded and quote.name == item.name for quote in discussion.ledger.quotes_of(record)
    )
    return discussion.ledger.is_in_force(record) and not is_superseded


def _fixes_for_withdrawal(record: str, withdrawn: LedgerEntry, discussion: Discussion) -> list[Fix]:
    """The `decide` is for the item that took the withdrawn one's place, if one did."""
    name = _name(record, discussion)
    added = new_entries(discussion)
    replacements = [entry for entry in added if entry.item.line == withdrawn.item.line or entry.record == record]
    replacement = next(iter(replacements), None)
    if _would_end_other_items(record, replacement, discussion):
        return [Fix(f"Edit {name} so that it is true. Other items still rest on it")]
    options = ("--supersedes", name)
    if replacement:
        action = decide_commands(discussion, [(*item_option(replacement.item, discussion), *options)])
    else:
        action = decide_commands(discussion, [options], blanks=("", "--why", ""))
    decide = Fix("Record what holds now", _also_writing(action, record, discussion))
    return [decide, Fix(f"Or edit {name} so that it is true")]


def _would_end_other_items(record: str, replacement: LedgerEntry | None, discussion: Discussion) -> bool:
    """Without quotes, --supersedes can end a part of a record only for an item that rests on it."""
    linked = [entry for entry in discussion.ledger.entries if entry.state == ItemState.LINKED]
    has_items = any(entry.record == record for entry in linked)
    ends_a_part = bool(discussion.ledger.quotes_of(record)) or (
        replacement is not None and replacement.record == record
    )
    return has_items and not ends_a_part


def _resting_on_dead_records(discussion: Discussion) -> Iterator[Finding]:
    """Only where this change brought it about. An old discussion that a later one overtook is history."""
    earlier = discussion.earlier
    if discussion.change is None or (earlier and earlier.files.outline.digest == discussion.files.outline.digest):
        return
    by_record: dict[str, list[Item]] = {}
    for entry in discussion.ledger.entries:
        item, record = entry.item, entry.record
        if record is None or not _may_be_dead(record, item, discussion):
            continue
        if _rests_on_dead(item, discussion) and not _was_dead(item, discussion):
            by_record.setdefault(record, []).append(item)
    for record, items in by_record.items():
        texts = ", ".join(f'"{shorten(item.statement, _MAX_TEXT)}"' for item in items[:_MAX_QUOTED])
        message = f"The outline confirms {texts}, but {_name(record, discussion)} is rejected or superseded."
        decide = decide_commands(discussion, [item_option(item, discussion) for item in items])
        fixes = [Fix("If it holds again, record that", decide), Fix("Or take it out of the confirmed section")]
        yield Finding(RULE, discussion, discussion.outline_path, items[0].line, message, fixes, subject=record)


def _may_be_dead(record: str, item: Item, discussion: Discussion) -> bool:
    """A quick test, which spares most turns reading any status. A match by terms is too loose to count."""
    content = discussion.context.files.content(record)
    is_tied = bool(item.links or item.wiki_links or discussion.ledger.pairs_of(item))
    return is_tied and content is not None and may_be_dead(decode(content.data or b""))


def _rests_on_dead(item: Item, discussion: Discussion) -> bool:
    records = discussion.ledger.records_of(item)
    return bool(records) and all(discussion.ledger.is_dead(record, item) for record in records)


def _was_dead(item: Item, discussion: Discussion) -> bool:
    """True if the item rested on dead records before the change too."""
    earlier, old_item = discussion.earlier, discussion.earlier_items.get(item)
    return earlier is not None and old_item is not None and _rests_on_dead(old_item, earlier)


def _also_writing(action: RunCommands, record: str, discussion: Discussion) -> RunCommands:
    return action if record.startswith(f"{discussion.path}/") else action._replace(writes=(*action.writes, record))


def _superseded_but_not_marked(discussion: Discussion) -> Iterator[Finding]:
    for new, old in _unmarked(discussion.context, discussion.context.superseding_decisions):
        if old.path in discussion.linked_adrs or discussion.key in (new.discussion, old.discussion):
            message = f"{_name(new.path, discussion)} supersedes {_name(old.path, discussion)}"
            yield _unmarked_finding(discussion, new, old, message)


def check_adrs(change: "WorkspaceChange") -> Iterator[Finding]:
    """A Supersedes field whose target does not say so, where the change brought that about."""
    context, earlier = change.context, change.earlier
    touched = list(filter(None, map(context.decisions.get, change.touched_adrs)))
    earlier_paths = {adr.path: change.earlier_path(adr.path) or adr.path for adr in touched}
    was_any_superseded = any(
        each.is_superseded for each in filter(None, map(earlier.decisions.get, earlier_paths.values()))
    )
    for new, old in _unmarked(context, context.superseding_decisions if was_any_superseded else touched):
        new_before = earlier.decisions.get(earlier_paths.get(new.path, new.path))
        unmarked_before = [each.path for _, each in _unmarked(earlier, filter(None, [new_before]))]
        if earlier_paths.get(old.path, old.path) not in unmarked_before:
            yield _unmarked_finding(change, new, old, f"{new.path} supersedes {old.path}")


def _unmarked(context: CheckContext, decisions: Iterable["Decision"]) -> Iterator[tuple["Decision", "Decision"]]:
    """Each of the decisions in force, with each that it supersedes and that still reads as in force."""
    for new in decisions:
        if new.reads_as_in_force:
            yield from ((new, old) for old in context.decisions.predecessors(new) if old.reads_as_in_force)


def _unmarked_finding(about: "Discussion | WorkspaceChange", new: "Decision", old: "Decision", start: str) -> Finding:
    fix = Fix(f"Set the status in {old.path} to: Superseded by {link_to_record(old.path, new.path)}")
    return Finding(RULE, about, old.path, old.text.status_line, f"{start}, whose status does not say so.", [fix])


def _name(record: str, discussion: Discussion) -> str:
    return record.removeprefix(f"{discussion.path}/")


RULE = Rule(
    "outdated-record",
    "A record and the outline disagree on what holds, or a superseded decision does not say so.",
    Severity.WARNING,
    check,
    triggers=(Trigger.NEW_ROUND, Trigger.EDITED_RECORD, Trigger.FIRST_SIGHT),
    check_change=check_adrs,
)
