"""Brings an item's record up to date, with no new decision."""

import datetime
from collections.abc import Sequence

from discuss_guard.errors import GuardError
from discuss_guard.formats.decision_edits import applies_to_fields, with_dated_line, with_fields
from discuss_guard.formats.file_mentions import declared_globs
from discuss_guard.formats.items import Item
from discuss_guard.formats.quotes import read_quotes, requoted
from discuss_guard.ledger.changed_items import stands_elsewhere
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.markdown.document import Document, escape_text, parse_line
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.text.wording import one_line, shorten


def record_to_amend(discussion: Discussion, item: Item) -> str:
    """Of several, the one whose quote differs."""
    ledger = discussion.ledger
    records = ledger.records_of(item)
    text = shorten(item.statement, 60)
    if not records:
        raise GuardError(f"{text!r} has no record to amend. Leave out --amend, to write one.")
    in_force = [record for record in records if not ledger.is_dead(record, item)]
    if not in_force:
        raise GuardError(f"{records[0]} no longer holds for {text!r}. Leave out --amend, to decide it again.")
    outdated = [pair.record for pair in ledger.pairs_of(item) if pair.quote.wording != item.wording]
    return next((record for record in outdated if record in in_force), in_force[0])


def amend(changes: FileChanges, discussion: Discussion, item: Item, record: str, why: str | None) -> None:
    """Adds no change if the record says all that already."""
    if discussion.ledger.quotes_of(record):
        _update_quote(changes, discussion, item, record)
        line = why
    else:
        line = f'The outline now says: "{escape_text(shorten(item.wording, 500))}" {why or ""}'
    if line:
        add_dated_line(changes, record, one_line(line))


def _update_quote(changes: FileChanges, discussion: Discussion, item: Item, record: str) -> None:
    """A quote that stands for another item stays as it is."""
    pair = next((pair for pair in discussion.ledger.pairs_of(item) if pair.record == record), None)
    if pair and not stands_elsewhere(pair, discussion):
        old = pair.quote
        if (old.statement, old.short_detail) != (item.statement, item.short_detail):
            changes.edit(record, lambda document: _with_quote(document, item, old.name))
    elif pair is None or pair.quote.name != item.name:
        changes.edit(record, lambda document: _with_quote(document, item, None))


def declare(changes: FileChanges, record: str, globs: Sequence[str]) -> None:
    """Adds the patterns that the record does not have yet."""

    def with_globs(document: Document) -> str:
        declared = {glob for _, glob in declared_globs(document)}
        return with_fields(document, applies_to_fields([glob for glob in globs if glob not in declared]))

    changes.edit(record, with_globs)


def _with_quote(document: Document, item: Item, old_name: str | None) -> str:
    """The old quote is looked up again, as an earlier edit may have moved it."""
    old = next((quote for quote in read_quotes(document) if quote.name == old_name), None)
    return document.edited(requoted(document, item, old))


def add_dated_line(changes: FileChanges, record: str, line: str) -> None:
    today = str(datetime.date.today())
    as_read = parse_line(f"{today}: {line}").text

    def has_line(document: Document) -> bool:
        return any(block.text == as_read for block in document.blocks)

    edited = changes.edit(record, lambda old: old.text if has_line(old) else with_dated_line(old, today, line))
    if not has_line(edited):
        raise GuardError(f"{record} ends inside a comment or a code block. Close that.")
