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
from discuss_guard.rules.finding import Finding, Fix, Rule, RunCommands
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
    is_last_chance = discussion.is_finished and (discussion.is_active or discussion.change is not None)
    if len(discussion.unrecorded) < threshold and not is_last_chance:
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


def _certainly_unrecorded(discussion: Discussion) -> list[LedgerEntry]:
    """The newly unrecorded items that no file could be the record of."""
    if not discussion.newly_unrecorded:
        return []
    stated = _that_prose_might_state(discussion)
    with_a_record = _keeping_their_record(discussion)
    certain = []
    for entry in discussion.newly_unrecorded:
        if entry.broken_link and suggested_link(entry, discussion) is None:
            certain.append(entry)  # its record is deleted, or left out of the commit
        elif entry.broken_link and discussion.ledger.pairs_of(entry.item):
            continue  # its record was only renamed
        elif entry.item not in with_a_record and entry.item not in stated:
            certain.append(entry)
    return certain


def _that_prose_might_state(discussion: Discussion) -> set[Item]:
    """A decision in prose might state any item, and a note one that it shares a term with.

    A quoting record states only its quotes. A title and a reason, as `decide` writes with no item, count as a note.
    """
    ledger = discussion.ledger
    terms: set[str] = set()
    for name, file in discussion.files.records.items():
        path = f"{discussion.path}/{name}"
        if path == ledger.waivers_path or ledger.quotes_of(path) or not records_something(file.data):
            continue
        document = parse(b"" if file.data is None or is_binary(file.data) else file.data)
        is_title_and_reason = [heading.text for heading in document.headings[1:]] == [REASON_HEADING]
        if file.data is None or (file.kind == FileKind.DECISION and not is_title_and_reason):
            return set(discussion.outline.items)
        terms |= terms_of("\n".join(block.text for block in document.all_blocks))
    return {item for item in discussion.outline.items if not terms.isdisjoint(item.terms)}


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
    for path in discussion.ledger.empty_records([entry.item for entry in entries])[:_MAX_NAMED_RECORDS]:
        name = path.removeprefix(f"{discussion.path}/")
        message += f" {name} records nothing: it has only headings, fields or a placeholder."
    return message + not_staged_sentence(discussion)


def _fixes(discussion: Discussion, entries: Sequence[LedgerEntry]) -> list[Fix]:
    if discussion.unstaged.records:
        still_unrecorded = {entry.item.name for entry in discussion.with_unstaged_records().unrecorded}
        if any(entry.item.name not in still_unrecorded for entry in entries):
            return [stage_records(discussion, discussion.unstaged.records)]
    fixes = settle_items(discussion, entries)
    if discussion.ledger.bare_waiver:
        migrate = RunCommands((("migrate",),), (discussion.ledger.waivers_path,), blanks=())
        fixes.append(Fix("Or, if the entry in acknowledged.md that names no items was meant for these", migrate))
    return fixes


RULE = Rule(
    "unrecorded-decision",
    "The outline has confirmed items that no record accounts for.",
    Severity.ERROR,
    check,
)
