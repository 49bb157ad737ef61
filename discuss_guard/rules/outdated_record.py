import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from discuss_guard.decisions.ids import link_to_record
from discuss_guard.decisions.quotes import Quote
from discuss_guard.decisions.status import ENDED, WHOLLY_IN_FORCE
from discuss_guard.ledger.changed_items import (
    ChangedItem,
    changed_under_prose,
    new_entries,
    untouched_record,
    withdrawn_entries,
)
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.outdated_quotes import OutdatedQuote, outdated_quotes
from discuss_guard.ledger.states import ItemState
from discuss_guard.markdown.inline import Style
from discuss_guard.outline.items import Item
from discuss_guard.rules.common_fixes import decide_commands, item_option, item_options
from discuss_guard.rules.finding import Finding, Fix, Rule, RunCommands, Trigger
from discuss_guard.text.wording import plural, shorten, shorten_both
from discuss_guard.workspace.config import Severity

if TYPE_CHECKING:
    from discuss_guard.decisions.catalog import Decision
    from discuss_guard.ledger.workspace_change import WorkspaceChange

_MAX_QUOTED = 3
_MAX_TEXT = 120
_MAX_ITEMS_BY_WORDS = 20


def check(discussion: Discussion) -> Iterator[Finding]:
    findings = [
        *_superseded_but_not_marked(discussion),
        *_no_longer_as_quoted(discussion),
        *_changed_findings(list(changed_under_prose(discussion)), discussion),
        *_left_behind_by_the_outline(discussion),
        *_resting_on_ended_records(discussion),
    ]
    first_by_record: dict[str, Finding] = {}  # a record gets one finding, however many cases fit
    for finding in sorted(findings, key=lambda finding: finding.is_old):
        first_by_record.setdefault(finding.subject or finding.path, finding)
    yield from first_by_record.values()


def _no_longer_as_quoted(discussion: Discussion) -> Iterator[Finding]:
    outdated = sorted(outdated_quotes(discussion), key=lambda each: each.is_old)
    newly_changed = {each.record for each in outdated if each.item and not each.is_old}
    changes = [ChangedItem(each.item, each.record, each.quote) for each in outdated if each.item]
    for finding in _changed_findings(changes, discussion):
        yield finding._replace(is_old=finding.path not in newly_changed)
    dropped_by_record: dict[str, list[OutdatedQuote]] = {}
    for each in outdated:
        if each.item is None:
            dropped_by_record.setdefault(each.record, []).append(each)
    for record, dropped in dropped_by_record.items():
        finding = _dropped_finding(record, [each.quote for each in dropped], discussion)
        yield finding._replace(is_old=all(each.is_old for each in dropped))


def _changed_findings(all_changes: Sequence[ChangedItem], discussion: Discussion) -> Iterator[Finding]:
    by_record: dict[str, list[ChangedItem]] = {}
    for changed in all_changes:
        by_record.setdefault(changed.record, []).append(changed)
    options = item_options([changed.item for changed in all_changes], discussion, _MAX_ITEMS_BY_WORDS)
    for record, changes in by_record.items():
        name = _name(record, discussion)
        texts = [shorten_both(each.old.wording, each.item.wording, _MAX_TEXT) for each in changes[:_MAX_QUOTED]]
        message = " ".join(f'The outline now says "{new}", but {name} records "{old}".' for old, new in texts)
        decision = discussion.context.decisions.get(record)
        line = decision.text.status_line if decision else 1
        if discussion.ledger.quotes_of(record):
            line = changes[0].old.line
        fixes = _fixes_for_changes(record, {each.item: options[each.item] for each in changes}, discussion)
        yield Finding(RULE, discussion, record, line, message + _and_more(len(changes)), fixes)


def _and_more(count: int) -> str:
    return f" The same goes for {plural(count - _MAX_QUOTED, 'more item')}." if count > _MAX_QUOTED else ""


def _fixes_for_changes(record: str, options: Mapping[Item, tuple[str, str]], discussion: Discussion) -> list[Fix]:
    """`options` has the --item option for each changed item."""
    name = _name(record, discussion)
    records = [discussion.ledger.records_of(item) for item in options]
    all_rest_on_it = all(record in each for each in records)
    if not all_rest_on_it and (any(records) or _has_items(record, discussion)):
        return [_edit_by_hand(record, discussion)]  # --supersedes would guess a successor, or end what others need
    supersedes = ("--supersedes", name) if discussion.context.decisions.get(record) else ()
    decide = decide_commands(discussion, [(*option, *supersedes) for option in options.values()])
    fixes = [Fix("If the decision changed, record the new one", _also_writing(decide, record, discussion))]
    if all_rest_on_it:
        amend = decide_commands(discussion, [(*itertools.chain(*options.values()), "--amend")], blanks=())
        return [*fixes, Fix("If only its words did, amend the record", _also_writing(amend, record, discussion))]
    return [*fixes, Fix(f"If only its words did, edit {name} to match")]


def _dropped_finding(record: str, quotes: Sequence[Quote], discussion: Discussion) -> Finding:
    name = _name(record, discussion)
    message = " ".join(_no_longer_confirmed(quote, name) for quote in quotes[:_MAX_QUOTED]) + _and_more(len(quotes))
    put_back = decide_commands(discussion, [("--add", _as_typed(quote)) for quote in quotes], blanks=())
    in_force = [quote for quote in discussion.ledger.quotes_of(record) if not quote.is_superseded]
    if len(in_force) > len(quotes):
        end = f"If not, take it out of {name}. The rest of that record stays in force"
    else:
        end = f"If not, set the status in {name} to Rejected, or to Superseded by its successor"
    fixes = [Fix("If it still holds, put it back", put_back), Fix(end)]
    return Finding(RULE, discussion, record, quotes[0].line, message, fixes)


def _as_typed(quote: Quote) -> str:
    """Its statement as --add takes it: plain text, with code in backticks."""
    inline = quote.block.inline
    pieces = []
    rest = quote.statement
    for mark in inline.marks_of(Style.CODE):
        before, code, after = rest.partition(inline[mark.start : mark.end].text or "`")
        if code and "`" not in code:
            pieces.append(f"{before}`{code}`")
            rest = after
    return "".join(pieces) + rest


def _no_longer_confirmed(item: Item, name: str) -> str:
    return f'The outline no longer confirms "{shorten(item.statement, _MAX_TEXT)}", but {name} still records it.'


def _left_behind_by_the_outline(discussion: Discussion) -> Iterator[Finding]:
    """A finding for each decision in prose whose item the change withdrew."""
    ledger = discussion.ledger
    withdrawn: dict[str, Item] = {}
    for entry in withdrawn_entries(discussion):
        record = untouched_record(entry, discussion)
        if record and not ledger.quotes_of(record):
            withdrawn.setdefault(record, entry.item)
    for record, item in withdrawn.items():
        decision = discussion.context.decisions.get(record)
        if decision and decision.status in WHOLLY_IN_FORCE:
            message = _no_longer_confirmed(item, _name(record, discussion))
            fixes = _fixes_for_withdrawal(record, discussion)
            yield Finding(RULE, discussion, record, decision.text.status_line, message, fixes)


def _fixes_for_withdrawal(record: str, discussion: Discussion) -> list[Fix]:
    """Offers `decide` only if exactly one new item links to the record, and so has taken the withdrawn one's place."""
    linked = [entry for entry in new_entries(discussion) if (entry.state, entry.record) == (ItemState.LINKED, record)]
    if len(linked) != 1:
        return [Fix("If it still holds, put it back in the outline"), _edit_by_hand(record, discussion)]
    options = (*item_option(linked[0].item, discussion), "--supersedes", _name(record, discussion))
    decide = _also_writing(decide_commands(discussion, [options]), record, discussion)
    return [Fix("Record what holds now", decide), _edit_by_hand(record, discussion)]


def _edit_by_hand(record: str, discussion: Discussion) -> Fix:
    caution = ". Other items still rest on it" if _has_items(record, discussion) else ""
    return Fix(f"Edit {_name(record, discussion)} so that it is true{caution}")


def _has_items(record: str, discussion: Discussion) -> bool:
    return any(entry.record == record for entry in discussion.ledger.entries)


def _resting_on_ended_records(discussion: Discussion) -> Iterator[Finding]:
    """Only where this change brought it about. An old discussion that a later one overtook is history."""
    earlier = discussion.earlier
    if discussion.change is None or (earlier and earlier.files.outline.digest == discussion.files.outline.digest):
        return
    by_record: dict[str, list[Item]] = {}
    for entry in discussion.ledger.entries:
        item, record = entry.item, entry.record
        if record is None or not _may_have_ended(record, item, discussion):
            continue
        if _rests_on_ended(item, discussion) and not _did_so_before(item, discussion):
            by_record.setdefault(record, []).append(item)
    for record, items in by_record.items():
        texts = ", ".join(f'"{shorten(item.statement, _MAX_TEXT)}"' for item in items[:_MAX_QUOTED])
        message = f"The outline confirms {texts}, but {_name(record, discussion)} is not in force."
        decide = decide_commands(discussion, list(item_options(items, discussion, _MAX_ITEMS_BY_WORDS).values()))
        fixes = [Fix("If it holds again, record that", decide), Fix("Or take it out of the confirmed section")]
        yield Finding(RULE, discussion, discussion.outline_path, items[0].line, message, fixes, subject=record)


def _may_have_ended(record: str, item: Item, discussion: Discussion) -> bool:
    """Only a newly linked ADR is worth reading every other decision for its Supersedes field.

    A match by terms is too loose to count.
    """
    pairs = discussion.ledger.pairs_of(item)
    decision = discussion.context.decisions.get(record) if item.links or item.wiki_links or pairs else None
    if decision is None:
        return False
    linked_before = discussion.earlier.linked_adrs if discussion.earlier else ()
    is_newly_linked = record in discussion.linked_adrs and record not in linked_before
    return is_newly_linked or decision.text.status in ENDED or any(pair.quote.is_superseded for pair in pairs)


def _rests_on_ended(item: Item, discussion: Discussion) -> bool:
    records = discussion.ledger.records_of(item)
    return bool(records) and all(discussion.ledger.has_ended(record, item) for record in records)


def _did_so_before(item: Item, discussion: Discussion) -> bool:
    """True if the item rested on ended records before the change too."""
    earlier, old_item = discussion.earlier, discussion.earlier_items.get(item)
    return earlier is not None and old_item is not None and _rests_on_ended(old_item, earlier)


def _also_writing(action: RunCommands, record: str, discussion: Discussion) -> RunCommands:
    return action if record.startswith(f"{discussion.path}/") else action._replace(writes=(*action.writes, record))


def _superseded_but_not_marked(discussion: Discussion) -> Iterator[Finding]:
    for new, old in _unmarked(discussion.context, discussion.context.superseding_decisions):
        if old.path in discussion.linked_adrs or discussion.key in (new.discussion, old.discussion):
            message = f"{_name(new.path, discussion)} supersedes {_name(old.path, discussion)}"
            yield _unmarked_finding(discussion, new, old, message)._replace(is_old=_was_unmarked(new, old, discussion))


def _was_unmarked(new: "Decision", old: "Decision", discussion: Discussion) -> bool:
    earlier = discussion.earlier
    if earlier is None:
        return discussion.change is None
    own_names = [_name(each.path, discussion) for each in (new, old) if each.discussion == discussion.key]
    if any(name not in earlier.files.records for name in own_names):
        return False
    before = _unmarked(earlier.context, filter(None, [earlier.context.decisions.get(new.path)]))
    return any(each.path == old.path for _, each in before)


def check_adrs(change: "WorkspaceChange") -> Iterator[Finding]:
    """A Supersedes field whose target does not say so, where the change brought that about."""
    context, earlier = change.context, change.earlier
    touched = list(filter(None, map(context.decisions.get, change.touched_adrs)))
    earlier_paths = {adr.path: change.earlier_path(adr.path) or adr.path for adr in touched}
    before = filter(None, map(earlier.decisions.get, earlier_paths.values()))
    was_any_marked = any(each.text.status not in WHOLLY_IN_FORCE for each in before)
    for new, old in _unmarked(context, context.superseding_decisions if was_any_marked else touched):
        new_before = earlier.decisions.get(earlier_paths.get(new.path, new.path))
        unmarked_before = [each.path for _, each in _unmarked(earlier, filter(None, [new_before]))]
        if earlier_paths.get(old.path, old.path) not in unmarked_before:
            yield _unmarked_finding(change, new, old, f"{new.path} supersedes {old.path}")


def _unmarked(context: CheckContext, decisions: Iterable["Decision"]) -> Iterator[tuple["Decision", "Decision"]]:
    """Each of the decisions, with each that it supersedes and that does not say so."""
    for new in decisions:
        if new.can_supersede:
            predecessors = context.decisions.predecessors(new)
            yield from ((new, old) for old in predecessors if old.text.status in WHOLLY_IN_FORCE)


def _unmarked_finding(about: "Discussion | WorkspaceChange", new: "Decision", old: "Decision", start: str) -> Finding:
    verb = "Superseded" if old in about.context.decisions.wholly_superseded_by(new) else "Partly superseded"
    fix = Fix(f"Set the status in {old.path} to: {verb} by {link_to_record(old.path, new.path)}")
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
