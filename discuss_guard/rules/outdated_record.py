import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from discuss_guard.decisions.ids import link_to_record
from discuss_guard.decisions.status import ENDED, WHOLLY_IN_FORCE, Status
from discuss_guard.ledger.changed_items import ChangedItem, changed_under_prose, withdrawn_under_prose
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.lost_successors import with_lost_successor
from discuss_guard.ledger.outdated_quotes import outdated_quotes
from discuss_guard.ledger.retired_numbers import linked_names_in
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.outline.items import Item
from discuss_guard.rules.common_fixes import decide_commands, item_options, retire_command
from discuss_guard.rules.finding import Finding, Fix, Rule, RunCommands
from discuss_guard.text.wording import plural, shorten, shorten_both
from discuss_guard.workspace.config import Severity

if TYPE_CHECKING:
    from discuss_guard.decisions.catalog import Decision

_MAX_QUOTED = 3
_MAX_TEXT = 120


def check(discussion: Discussion) -> Iterator[Finding]:
    findings = [
        *_superseded_but_not_marked(discussion),
        *_superseded_by_nothing(discussion),
        *_no_longer_in_the_outline(discussion),
        *_resting_on_ended_records(discussion),
    ]
    first_by_record: dict[str, Finding] = {}  # a record gets one finding, however many cases fit
    for finding in sorted(findings, key=lambda finding: finding.is_old):
        first_by_record.setdefault(finding.subject or finding.path, finding)
    yield from first_by_record.values()


def _no_longer_in_the_outline(discussion: Discussion) -> Iterator[Finding]:
    """For each record, a finding for the items that were edited, and then one for those that are gone."""
    all_changes = [*outdated_quotes(discussion), *changed_under_prose(discussion), *withdrawn_under_prose(discussion)]
    all_changes.sort(key=lambda each: (each.item is None, each.is_old))
    options = item_options([each.item for each in all_changes if each.item], discussion)
    groups: dict[tuple[str, bool], list[ChangedItem]] = {}
    for each in all_changes:
        groups.setdefault((each.record, each.item is None), []).append(each)
    for (record, are_gone), changes in groups.items():
        sentences = [_sentence(each, _name(record, discussion)) for each in changes[:_MAX_QUOTED]]
        if len(changes) > _MAX_QUOTED:
            sentences.append(f"The same goes for {plural(len(changes) - _MAX_QUOTED, 'more item')}.")
        if are_gone:
            fixes = _fixes_for_gone_items(record, [each.old for each in changes], discussion)
        else:
            own_options = {each.item: options[each.item] for each in changes if each.item}
            fixes = _fixes_for_edits(record, own_options, discussion)
        decision = discussion.context.decisions.get(record)
        status_line = decision.text.status_line if decision else 1
        line = changes[0].old.line if discussion.ledger.quotes_of(record) else status_line
        yield Finding(RULE, discussion, record, line, " ".join(sentences), fixes, is_old=changes[0].is_old)


def _sentence(changed: ChangedItem, name: str) -> str:
    if changed.item is None:
        statement = shorten(changed.old.statement, _MAX_TEXT)
        return f'The outline no longer confirms "{statement}", but {name} still records it.'
    old, new = shorten_both(changed.old.wording, changed.item.wording, _MAX_TEXT)
    return f'The outline now says "{new}", but {name} records "{old}".'


def _fixes_for_edits(record: str, options: Mapping[Item, tuple[str, str]], discussion: Discussion) -> list[Fix]:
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


def _fixes_for_gone_items(record: str, items: Sequence[Item], discussion: Discussion) -> list[Fix]:
    name = _name(record, discussion)
    quotes = [quote for quote in discussion.ledger.quotes_of(record) if not quote.is_superseded]
    decision = discussion.context.decisions.get(record)
    retire = []
    if decision and len(quotes) <= len(items) and not _may_have_other_items(record, discussion):
        retire = [Fix("If not, retire the decision", retire_command(decision))]
    if not quotes:
        is_own = record.startswith(f"{discussion.path}/")  # prose from elsewhere is about more than this item
        put_back_by_hand = Fix("If it still holds, put it back in the outline")
        return [put_back_by_hand, *(retire if is_own else []), _edit_by_hand(record, discussion)]
    take_out = Fix(f"If not, take it out of {name}. The rest of that record stays in force")
    put_back = decide_commands(discussion, [("--add", item.statement) for item in items], blanks=())
    return [Fix("If it still holds, put it back", put_back), *(retire or [take_out])]


def _may_have_other_items(record: str, discussion: Discussion) -> bool:
    """True if an item of this discussion rests on the record, or another outline links to it."""
    if any(record in discussion.ledger.records_of(item) for item in discussion.outline.items):
        return True
    context = discussion.context
    paths = [
        f"{context.root}/{name}" for name in context.files.paths_under_root if context.layout.is_outline_path(name)
    ]
    folder, _, name = record.rpartition("/")
    return name in linked_names_in(folder, context, [path for path in paths if path != discussion.outline_path])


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
        if record is None or _is_untouched(item, discussion) or not _may_have_ended(record, item, discussion):
            continue
        old_item = discussion.earlier_items.get(item)
        if _rests_on_ended(item, discussion) and not (earlier and old_item and _rests_on_ended(old_item, earlier)):
            by_record.setdefault(record, []).append(item)
    for record, items in by_record.items():
        texts = ", ".join(f'"{shorten(item.statement, _MAX_TEXT)}"' for item in items[:_MAX_QUOTED])
        message = f"The outline confirms {texts}, but {_name(record, discussion)} is not in force."
        decide = decide_commands(discussion, list(item_options(items, discussion).values()))
        fixes = [Fix("If it holds again, record that", decide), Fix("Or take it out of the confirmed section")]
        yield Finding(RULE, discussion, discussion.outline_path, items[0].line, message, fixes, subject=record)


def _is_untouched(item: Item, discussion: Discussion) -> bool:
    """True if the item and its records are as they were. Most turns of the stop hook then read no status."""
    earlier, old = discussion.earlier, discussion.earlier_items.get(item)
    if earlier is None or old is None or (old.text, old.links) != (item.text, item.links):
        return False
    if earlier.files.records != discussion.files.records:
        return False
    elsewhere = [each for each in discussion.ledger.records_of(item) if not each.startswith(f"{discussion.path}/")]
    return not discussion.context.differing_from(earlier.context, elsewhere)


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


def _superseded_by_nothing(discussion: Discussion) -> Iterator[Finding]:
    paths = [f"{discussion.path}/{name}" for name in discussion.files.records]
    earlier = discussion.earlier
    for decision in with_lost_successor(discussion.context, paths):
        if earlier is None:
            is_old = discussion.change is None
        else:
            is_old = bool(with_lost_successor(earlier.context, [f"{earlier.path}/{_name(decision.path, discussion)}"]))
        yield _lost_successor_finding(discussion, decision)._replace(is_old=is_old)


def _lost_successor_finding(about: Discussion | WorkspaceChange, decision: "Decision") -> Finding:
    successors = decision.all_successors
    successor = f"{successors[0]}, which is rejected" if successors else "a decision that does not exist"
    message = f"This decision is marked as superseded by {successor}, so neither is in force."
    fix = Fix("Name its real successor. If it has none, set its status to Accepted, or to Deprecated if it has ended")
    return Finding(RULE, about, decision.path, decision.text.status_line, message, [fix])


def check_change(change: WorkspaceChange) -> Iterator[Finding]:
    yield from _unmarked_adrs(change)
    yield from _newly_superseded_by_nothing(change)


def _newly_superseded_by_nothing(change: WorkspaceChange) -> Iterator[Finding]:
    """In the checked ADRs, and in any decision if the change deletes or rejects one."""
    context, earlier = change.context, change.earlier
    touched = filter(None, map(context.decisions.get, context.differing_from(earlier, context.decisions.paths)))
    is_any_gone = not set(context.decisions.paths).issuperset(earlier.decisions.paths)
    is_any_lost = is_any_gone or any(each.text.status is Status.REJECTED for each in touched)
    for decision in with_lost_successor(context, context.decisions.paths if is_any_lost else change.checked_adrs):
        old_path = change.earlier_path(decision.path)
        is_old = old_path is not None and with_lost_successor(earlier, [old_path])
        if change.every_adr or not is_old:
            yield _lost_successor_finding(change, decision)


def _unmarked_adrs(change: WorkspaceChange) -> Iterator[Finding]:
    """A Supersedes field whose target does not say so, where the change brought that about."""
    context, earlier = change.context, change.earlier
    touched = list(filter(None, map(context.decisions.get, change.checked_adrs)))
    earlier_paths = {adr.path: change.earlier_path(adr.path) or adr.path for adr in touched}
    before = filter(None, map(earlier.decisions.get, earlier_paths.values()))
    was_any_marked = any(each.text.status not in WHOLLY_IN_FORCE for each in before)
    for new, old in _unmarked(context, context.superseding_decisions if was_any_marked else touched):
        new_before = earlier.decisions.get(earlier_paths.get(new.path, new.path))
        unmarked_before = [each.path for _, each in _unmarked(earlier, filter(None, [new_before]))]
        if change.every_adr or earlier_paths.get(old.path, old.path) not in unmarked_before:
            yield _unmarked_finding(change, new, old, f"{new.path} supersedes {old.path}")


def _unmarked(context: CheckContext, decisions: Iterable["Decision"]) -> Iterator[tuple["Decision", "Decision"]]:
    """Each of the decisions, with each that it supersedes and that does not say so."""
    for new in decisions:
        if new.can_supersede:
            predecessors = context.decisions.predecessors(new)
            yield from ((new, old) for old in predecessors if old.text.status in WHOLLY_IN_FORCE)


def _unmarked_finding(about: Discussion | WorkspaceChange, new: "Decision", old: "Decision", start: str) -> Finding:
    verb = "Superseded" if old in about.context.decisions.wholly_superseded_by(new) else "Partly superseded"
    fix = Fix(f"Set the status in {old.path} to: {verb} by {link_to_record(old.path, new.path)}")
    return Finding(RULE, about, old.path, old.text.status_line, f"{start}, whose status does not say so.", [fix])


def _name(record: str, discussion: Discussion) -> str:
    return record.removeprefix(f"{discussion.path}/")


RULE = Rule(
    "outdated-record",
    "A record and the outline disagree on what holds, or a status is wrong about what supersedes the decision.",
    Severity.WARNING,
    check,
    check_change=check_change,
)
