from collections.abc import Iterator
from typing import TYPE_CHECKING

from discuss_guard.formats.numbering import link_to_record
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.ledger.withdrawals import new_entries, withdrawn_entries
from discuss_guard.rules.common_fixes import decide_commands, item_option
from discuss_guard.rules.finding import Finding, Fix, Rule, Trigger
from discuss_guard.text.wording import shorten
from discuss_guard.workspace.config import Severity

if TYPE_CHECKING:
    from discuss_guard.ledger.decisions import Decision


def check(discussion: Discussion) -> Iterator[Finding]:
    findings = [*_superseded_but_not_marked(discussion), *_left_behind_by_the_outline(discussion)]
    first_by_path: dict[str, Finding] = {}
    for finding in findings:
        first_by_path.setdefault(finding.path, finding)
    yield from first_by_path.values()


def _left_behind_by_the_outline(discussion: Discussion) -> Iterator[Finding]:
    for entry in withdrawn_entries(discussion):
        decision = _untouched_decision(entry, discussion)
        if decision and decision.reads_as_in_force:
            item = shorten(entry.item.statement, 100)
            message = f'The outline no longer confirms "{item}", but {_name(decision, discussion)} still records it.'
            fixes = [
                _supersede(decision, entry, discussion),
                Fix(f"Or edit {_name(decision, discussion)} so that it is true"),
            ]
            yield Finding(RULE, discussion, decision.path, decision.text.status_line, message, fixes)


def _untouched_decision(entry: LedgerEntry, discussion: Discussion) -> "Decision | None":
    """The item's decision, if the change left its text as it was. It may have a new name."""
    earlier = discussion.earlier
    old = earlier.context.decisions.get(entry.record) if earlier and entry.record else None
    if old is None:
        return None
    renamed = [
        f"{discussion.path}/{name}" for name, file in discussion.files.records.items() if file.digest == old.digest
    ]
    for decision in map(discussion.context.decisions.get, [old.path, *renamed]):
        if decision and decision.digest == old.digest:
            return decision
    return None


def _supersede(decision: "Decision", withdrawn: LedgerEntry, discussion: Discussion) -> Fix:
    """A `decide` for the item that took the withdrawn one's place, if one did."""
    added = new_entries(discussion)
    replacements = [entry for entry in added if entry.item.line == withdrawn.item.line or entry.record == decision.path]
    options = ("--supersedes", _name(decision, discussion))
    if replacements:
        action = decide_commands(discussion, [(*item_option(replacements[0].item, discussion), *options)])
    else:
        action = decide_commands(discussion, [options], blanks=("", "--why", ""))
    if decision.discussion != discussion.key:
        action = action._replace(writes=(*action.writes, decision.path))
    return Fix("Record what holds now", action)


def _superseded_but_not_marked(discussion: Discussion) -> Iterator[Finding]:
    for new in discussion.context.superseding_decisions:
        for old in discussion.context.decisions.predecessors(new):
            is_linked = old.path in discussion.files.outline.linked_adrs
            concerns_us = is_linked or discussion.key in (new.discussion, old.discussion)
            if concerns_us and new.reads_as_in_force and old.reads_as_in_force:
                message = f"{_name(new, discussion)} supersedes {_name(old, discussion)}, whose status does not say so."
                fix = Fix(f"Set the status in {old.path} to: Superseded by {link_to_record(old.path, new.path)}")
                yield Finding(RULE, discussion, old.path, old.text.status_line, message, [fix])


def _name(decision: "Decision", discussion: Discussion) -> str:
    return decision.path.removeprefix(f"{discussion.path}/")


RULE = Rule(
    "outdated-record",
    "A decision reads as in force, although its item was withdrawn or another decision supersedes it.",
    Severity.WARNING,
    check,
    triggers=(Trigger.NEW_ROUND, Trigger.EDITED_RECORD, Trigger.FIRST_SIGHT),
)
