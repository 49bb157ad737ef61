"""Writes a new decision, with all that it changes in the outline and in the decisions that it supersedes."""

import datetime
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.check.on_disk import read_discussion
from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.edits import (
    applies_to_fields,
    supersedes_fields,
    with_dated_line,
    with_fields,
    with_last_section,
    with_superseded_status,
    with_title,
)
from discuss_guard.decisions.ids import link_to_record, next_name, parse_name
from discuss_guard.decisions.quotes import read_quotes, successor_notes
from discuss_guard.decisions.read import read_decision
from discuss_guard.decisions.status import Status
from discuss_guard.errors import GuardError
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.retired_numbers import linked_names_in
from discuss_guard.ledger.superseding import Supersession, supersession
from discuss_guard.markdown.document import Document, escape_text, parse_line
from discuss_guard.markdown.links import relative_link
from discuss_guard.outline.items import Item
from discuss_guard.recording.adr import adr_text, next_adr_path
from discuss_guard.recording.amend import add_dated_line, declare
from discuss_guard.recording.draft import Draft, has_reason
from discuss_guard.recording.removed_text import removed_sections
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.sources.worktree.scan import Scan
from discuss_guard.text.wording import one_line


class Written(NamedTuple):
    path: str
    items: Sequence[Item]
    """Those that link to it now."""
    supersessions: Sequence[Supersession]
    is_record_changed: bool


def write_decision(workspace: Workspace, draft: Draft, text: str) -> Written:
    """`text` is the draft's, perhaps as the user edited it. The caller holds the lock."""
    changes = FileChanges(workspace)
    supersessions = _supersessions(workspace, draft)
    superseded = list(filter(None, (draft.discussion.context.decisions.get(each.record) for each in supersessions)))
    if draft.quoting_record:
        path = draft.quoting_record.path
        _add_to_record(changes, draft, draft.quoting_record, superseded)
    else:
        path = _add_record(changes, workspace, draft, text, superseded)
    removed = removed_sections(draft)
    document = changes.edit(path, lambda old: with_last_section(old, removed))
    for each in supersessions:
        _mark_superseded(changes, each, path, _link(each.record, path, document))
    items: list[Item] = []
    if draft.items or draft.added:
        outline, items = draft.edited_outline(path)
        changes.edit(draft.discussion.outline_path, lambda _: outline)
    changes.write()
    return Written(path, items, supersessions, is_record_changed=path in changes.paths)


def check_superseded(draft: Draft) -> None:
    for record in draft.superseded:
        decision = draft.discussion.context.decisions.get(record)
        if decision is None or decision.text.status == Status.SUPERSEDED:
            raise GuardError(f"{record} is superseded already. Name its successor.")


def _add_record(
    changes: FileChanges, workspace: Workspace, draft: Draft, text: str, superseded: Sequence[Decision]
) -> str:
    """Returns the new decision's path."""
    discussion, request = draft.discussion, draft.request
    context = discussion.context
    document = Document(with_title(text))
    title = next((block.text for block in document.blocks), "")
    path = next_adr_path(workspace, context, title) if request.is_adr else _next_path(workspace, discussion, title)
    if os.path.lexists(os.path.join(workspace.folder, path)):
        raise GuardError(f"{path} is in the way. Rename it, or give another title.")
    links = [_link(path, old.path, old.document) for old in superseded]
    if request.is_adr:
        text = adr_text(document, path, context, links, request.applies_to)
    else:
        text = with_fields(document, [*supersedes_fields(links), *applies_to_fields(request.applies_to)])
    changes.set(path, text.encode(errors="replace"))
    return path


def _add_to_record(changes: FileChanges, draft: Draft, record: Decision, superseded: Sequence[Decision]) -> None:
    """Adds whatever the request says and the record does not."""
    request = draft.request
    predecessors = draft.discussion.context.decisions.predecessors(record)
    links = [_link(record.path, old.path, old.document) for old in superseded if old not in predecessors]
    changes.edit(record.path, lambda document: with_fields(document, supersedes_fields(links)))
    declare(changes, record.path, request.applies_to)
    if request.title and parse_line(request.title).text != record.text.title:
        add_dated_line(changes, record.path, request.title)
    if request.why and not has_reason(record.document, request.why):
        add_dated_line(changes, record.path, one_line(request.why))


def _next_path(workspace: Workspace, discussion: Discussion, title: str) -> str:
    names = Scan(os.path.join(workspace.folder, discussion.path), workspace.folder).files  # a blank file's too
    retired = linked_names_in(discussion.path, discussion.context, discussion.context.document_paths)
    return f"{discussion.path}/{next_name(names, title, workspace.layout.is_decision, retired)}"


def _link(source: str, target: str, document: Document) -> str:
    """A Markdown link from one decision to another, whose text is `document`.

    The label follows the target: "2. Use Redis" for adr-tools, the file's name for log4brains, and otherwise its id.
    """
    title = document.headings[0].text if document.headings else ""
    name = parse_name(target)
    number, _, words = title.partition(". ")
    if name and number == str(name.numbers.start) and not re.search(r"[()\[\]\"']", words):
        return link_to_record(source, target, f"{number}. {escape_text(words)}")
    stem = target.rpartition("/")[2].removesuffix(".md")
    return link_to_record(source, target, stem if re.fullmatch(r"\d{8}-[a-z0-9-]+", stem) else None)


def _supersessions(workspace: Workspace, draft: Draft) -> list[Supersession]:
    discussion = draft.discussion
    check_superseded(draft)
    decided = [*draft.items, *filter(None, [draft.replaced])]
    found = []
    for record in draft.superseded:
        worktree = Worktree(workspace)
        owners = [key for key in worktree.keys if key != discussion.key and _uses_record(record, key, worktree)]
        discussions = [discussion, *(read_discussion(worktree, key) for key in owners)]
        found.append(supersession(record, decided, discussions, is_exact=record not in draft.request.superseded))
    return [each for each in found if each.ended or not each.staying]


def _uses_record(record: str, key: str, worktree: Worktree) -> bool:
    """True if the discussion `key` holds the record, or links to it as an ADR."""
    if record in worktree.adr_paths:
        return record in worktree.read(key).outline.linked_adrs
    return record.startswith(f"{worktree.workspace.root}/{key}/")


def _mark_superseded(changes: FileChanges, supersession: Supersession, successor: str, link: str) -> None:
    """Sets the old decision's status, and refuses if the edited text does not read back with that status."""
    record, ended, staying = supersession

    def with_notes(document: Document) -> str:
        """Says which of its items the successor is for."""
        quotes = read_quotes(document)
        names = {item.name for item in ended}
        if quotes:
            is_split = bool(staying) or any(quote.is_superseded for quote in quotes)
            ending = [quote for quote in quotes if is_split and quote.name in names and not quote.is_superseded]
            return document.edited(successor_notes(ending, link))
        if not staying:
            return document.text
        texts = ", ".join(f'"{escape_text(item.statement)}"' for item in ended)
        return with_dated_line(document, str(datetime.date.today()), f"On the point {texts}, {link} now holds.")

    changes.edit(record, with_notes)
    marked = changes.edit(record, lambda document: with_superseded_status(document, link, is_partly=bool(staying)))
    has_status = read_decision(marked).status == (Status.PARTLY_SUPERSEDED if staying else Status.SUPERSEDED)
    has_link = f"({relative_link(record, successor)})" in marked.text
    if not has_status or not has_link:
        raise GuardError(f"{record} is laid out in a way that we cannot edit safely. Set its status by hand.")
