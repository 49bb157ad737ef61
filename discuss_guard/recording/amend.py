"""Brings an item's record up to date, with no new decision."""

import datetime
import re
from collections.abc import Sequence

from discuss_guard.decisions.edits import as_code_block, with_dated_line
from discuss_guard.decisions.patterns import declared_globs, with_globs
from discuss_guard.decisions.quotes import BEFORE_OLD_QUOTE, added_quote, read_quotes, requoted
from discuss_guard.decisions.read import read_decision
from discuss_guard.errors import GuardError
from discuss_guard.ledger.changed_items import stands_elsewhere
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.item_lookup import find_items
from discuss_guard.ledger.quote_pairs import QuotePair
from discuss_guard.markdown.document import Document, escape_text, parse_line
from discuss_guard.outline.items import Item
from discuss_guard.project import Project
from discuss_guard.recording.start import discussion_to_edit
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.text.wording import one_line, shorten

_WORD_OR_SIGN = r"\w+|\S"


def amend_items(
    project: Project, key: str, item_arguments: Sequence[str], why: str | None, globs: Sequence[str]
) -> dict[str, bool]:
    """Returns each item's record, and whether it changed."""
    with project.writing() as changes:
        discussion = discussion_to_edit(project, key)
        items = find_items(item_arguments, discussion.outline.items)
        records = {item: _record_to_amend(discussion, item) for item in items}
        for item, record in records.items():
            _amend(changes, discussion, item, record, why, has_globs=bool(globs))
            changes.edit(record, lambda document: with_globs(document, globs))
    return {record: record in changes.paths for record in records.values()}


def _record_to_amend(discussion: Discussion, item: Item) -> str:
    """Of several, the one whose quote differs."""
    ledger = discussion.ledger
    records = ledger.records_of(item)
    text = shorten(item.statement, 60)
    if not records:
        raise GuardError(f"{text!r} has no record to amend. Leave out --amend, to write one.")
    in_force = [record for record in records if not ledger.has_ended(record, item)]
    if not in_force:
        raise GuardError(f"{records[0]} no longer holds for {text!r}. Leave out --amend, to decide it again.")
    outdated = [pair.record for pair in ledger.pairs_of(item) if pair.quote.wording != item.wording]
    return next((record for record in outdated if record in in_force), in_force[0])


def _amend(
    changes: FileChanges, discussion: Discussion, item: Item, record: str, why: str | None, has_globs: bool
) -> None:
    """Adds no change if the record says all that already."""
    line = why
    if discussion.ledger.quotes_of(record):
        _update_quote(changes, discussion, item, record)
    elif not has_globs:
        line = f'The outline now says: "{escape_text(shorten(item.wording, 500))}" {why or ""}'
    if line:
        add_dated_line(changes, record, one_line(line))


def _update_quote(changes: FileChanges, discussion: Discussion, item: Item, record: str) -> None:
    """A quote that stands for another item stays as it is."""
    pair = next((pair for pair in discussion.ledger.pairs_of(item) if pair.record == record), None)
    if pair and not stands_elsewhere(pair, discussion):
        changes.edit(record, lambda document: _with_new_words(document, pair))
    elif pair is None or pair.quote.name != item.name:
        changes.edit(record, lambda document: document.edited([added_quote(document, item)]))


def _with_new_words(document: Document, pair: QuotePair) -> str:
    """Detail that only the record has stays in the quote. Any text that is replaced moves to the record's end."""
    item = pair.item
    quotes = read_quotes(document)  # again, as an earlier edit may have moved this one
    old = next(quote for quote in quotes if quote.name == pair.quote.name and not quote.is_superseded)
    edits = requoted(document, item, old, with_detail=False)
    reworded = read_quotes(Document(document.edited(edits)))[quotes.index(old)]
    if pair._replace(quote=reworded).is_changed or not _is_within(item.short_detail, old.short_detail):
        edits = requoted(document, item, old, with_detail=True)

    kept = [text for _, text in edits]
    lost: list[str] = []
    for span, _ in edits:
        source = document.text[slice(*span)]
        if not any(_is_within(source, text) for text in (*kept, *lost)):
            lost.append(source)
    text = document.edited(edits)
    if not lost:
        return text
    line = f"{BEFORE_OLD_QUOTE}\n\n{as_code_block(lost)}"
    return with_dated_line(Document(text), str(datetime.date.today()), line)


def _is_within(part: str, whole: str) -> bool:
    """True if `whole` has all the words and signs of `part`, in their order."""
    rest = iter(re.findall(_WORD_OR_SIGN, whole))
    return all(word in rest for word in re.findall(_WORD_OR_SIGN, part))


def add_dated_line(changes: FileChanges, record: str, line: str) -> None:
    today = str(datetime.date.today())
    as_read = parse_line(f"{today}: {line}").text

    def has_line(document: Document) -> bool:
        return any(block.text == as_read for block in document.blocks)

    def with_line(old: Document) -> str:
        text = old.text if has_line(old) else with_dated_line(old, today, line)
        if read_decision(Document(text)) != read_decision(old) or declared_globs(Document(text)) != declared_globs(old):
            raise GuardError(f"{shorten(line, 60)!r} would read as a field of {record}. Put it in other words.")
        return text

    if not has_line(changes.edit(record, with_line)):
        raise GuardError(f"{record} ends inside a comment or a code block. Close that.")
