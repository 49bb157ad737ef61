from collections.abc import Iterator, Sequence

from discuss_guard.decisions.quotes import REASON_HEADING
from discuss_guard.decisions.record_text import is_binary, records_something
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import ItemState, LedgerEntry
from discuss_guard.markdown.document import parse
from discuss_guard.outline.items import Item
from discuss_guard.rules.common_fixes import (
    not_staged_sentence,
    settle_items,
    stage_records,
    suggested_link,
    unrecorded_new_first,
)
from discuss_guard.rules.finding import Finding, Fix, Rule, RunCommands, Trigger
from discuss_guard.text.terms import terms_of
from discuss_guard.text.wording import plural
from discuss_guard.workspace.config import Severity
from discuss_guard.workspace.files import FileKind

_MAX_NAMED_RECORDS = 3


def looks_for_items(discussion: Discussion) -> bool:
    """False if the team has switched this rule off, or the outline is too large to parse."""
    is_off = RULE.severity_in(discussion) == Severity.OFF
    return discussion.config.unrecorded_threshold > 0 and not is_off and discussion.files.outline.data is not None


def check(discussion: Discussion) -> Iterator[Finding]:
    """One finding for the new items that certainly have no record, and one for the others."""
    threshold = discussion.config.unrecorded_threshold
    if threshold == 0 or not discussion.unrecorded:
        return
    if len(discussion.unrecorded) < threshold and not _is_last_chance(discussion):
        return
    if discussion.change and discussion.change.only_new_items_count and not discussion.newly_unrecorded:
        return
    certain = _certainly_unrecorded(discussion)
    certain_items = {entry.item for entry in certain}
    others = [entry for entry in unrecorded_new_first(discussion) if entry.item not in certain_items]
    if certain:
        yield _finding(discussion, certain)
    if others:
        is_old = discussion.change is not None and len(discussion.newly_unrecorded) == len(certain)
        subject = "other items" if certain else ""
        yield _finding(discussion, others)._replace(is_warning_by_default=True, is_old=is_old, subject=subject)


def _is_last_chance(discussion: Discussion) -> bool:
    return discussion.is_finished and (discussion.is_active or discussion.change is not None)


def _certainly_unrecorded(discussion: Discussion) -> list[LedgerEntry]:
    """The newly unrecorded items that no file could be the record of."""
    if not discussion.newly_unrecorded:
        return []
    possible_records = PossibleRecords(discussion)
    with_a_record = _keeping_their_record(discussion)
    certain = []
    for entry in discussion.newly_unrecorded:
        if entry.broken_link and suggested_link(entry, discussion) is None:
            certain.append(entry)  # its record is deleted, or left out of the commit
        elif entry.broken_link and discussion.ledger.pairs_of(entry.item):
            continue  # its record was only renamed
        elif entry.item not in with_a_record and not possible_records.might_state(entry.item):
            certain.append(entry)
    return certain


def _keeping_their_record(discussion: Discussion) -> set[Item]:
    """The new items whose record is still there, but no longer matches: they moved here, or a typo was mended."""

    def still_has_record(entry: LedgerEntry) -> bool:
        return entry.record is not None and discussion.context.files.exists(entry.record)

    items = [entry.item for entry in discussion.newly_unrecorded]
    moved_names = {entry.item.name for entry in discussion.earlier_entries_elsewhere(items) if still_has_record(entry)}
    earlier_entries = discussion.earlier.ledger.entries if discussion.earlier else []
    unlinked = {entry.item for entry in earlier_entries if entry.state != ItemState.LINKED and still_has_record(entry)}
    edited = {item for item, old in discussion.earlier_items.items() if old in unlinked and old.wording != item.wording}
    return {item for item in items if item in edited or item.name in moved_names}


def _finding(discussion: Discussion, entries: Sequence[LedgerEntry]) -> Finding:
    message, fixes = _message(discussion, entries), _fixes(discussion, entries)
    return Finding(RULE, discussion, discussion.outline_path, entries[0].item.line, message, fixes, entries)


def _message(discussion: Discussion, entries: Sequence[LedgerEntry]) -> str:
    message = f"No record links to or mentions {plural(len(entries), 'confirmed item')}."
    if discussion.is_finished:
        message += " The discussion is marked as finished."
    empty_records = discussion.ledger.empty_records([entry.item for entry in entries])
    for path in empty_records[:_MAX_NAMED_RECORDS]:
        name = path.removeprefix(f"{discussion.path}/")
        message += f" {name} records nothing: it has only headings, fields or a placeholder."
    return message + not_staged_sentence(discussion)


def _fixes(discussion: Discussion, entries: Sequence[LedgerEntry]) -> list[Fix]:
    if discussion.unstaged.records:
        still_unrecorded = {entry.item.name for entry in discussion.with_unstaged_records().unrecorded}
        if any(entry.item.name not in still_unrecorded for entry in entries):
            return [stage_records(discussion, discussion.unstaged.records)]
    fixes = [*_correct_links(discussion, entries), *settle_items(discussion, entries)]
    if discussion.ledger.bare_waiver:
        migrate = RunCommands((("migrate",),), (discussion.ledger.waivers_path,), blanks=())
        fixes.append(Fix("Or, if the entry in acknowledged.md that names no items was meant for these", migrate))
    return fixes


def _correct_links(discussion: Discussion, entries: Sequence[LedgerEntry]) -> list[Fix]:
    """The edit that settles all these items, if each has a broken link with a suggestion. Otherwise no fix."""
    edits = []
    for entry in entries:
        link = suggested_link(entry, discussion)
        if link is None:
            return []
        edits.append(f"on line {entry.item.line} to {link}")
    short_form = Fix("Correct each broken link, or else use a command below")
    return [Fix(f"Change the link {', and '.join(edits)}", short_form=short_form)]


RULE = Rule(
    "unrecorded-decision",
    "The outline has confirmed items that no record accounts for.",
    Severity.ERROR,
    check,
    triggers=(Trigger.NEW_ROUND, Trigger.FIRST_SIGHT),
)


class PossibleRecords:
    """A decision in prose might state any item, and a note one that it shares a term with.

    A quoting record states only its quotes. A decision that is only a title and a reason is treated as a note.
    """

    def __init__(self, discussion: Discussion) -> None:
        self._has_prose = False
        self._terms: set[str] = set()
        ledger = discussion.ledger
        for name, file in discussion.files.records.items():
            path = f"{discussion.path}/{name}"
            if path == ledger.waivers_path or ledger.quotes_of(path) or not records_something(file.data):
                continue
            if file.data is None or (file.kind == FileKind.DECISION and not _is_title_and_reason(file.data)):
                self._has_prose = True
                break
            if not is_binary(file.data):
                self._terms |= terms_of("\n".join(block.text for block in parse(file.data).all_blocks))

    def might_state(self, item: Item) -> bool:
        return self._has_prose or not self._terms.isdisjoint(item.terms)


def _is_title_and_reason(data: bytes) -> bool:
    """True for what `decide` writes when it is given no item."""
    return not is_binary(data) and [heading.text for heading in parse(data).headings[1:]] == [REASON_HEADING]
