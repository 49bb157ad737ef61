"""Writes a new decision, with all that it changes in the outline and in the decisions that it supersedes."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.edits import (
    applies_to_fields,
    supersedes_fields,
    with_fields,
    with_last_section,
    with_title,
)
from discuss_guard.decisions.ids import next_name
from discuss_guard.decisions.patterns import with_globs
from discuss_guard.errors import GuardError
from discuss_guard.markdown.document import Document, parse_line
from discuss_guard.outline.items import Item
from discuss_guard.project import Project
from discuss_guard.recording.adr import adr_text, next_adr_path, with_decider
from discuss_guard.recording.amend import add_dated_line
from discuss_guard.recording.draft import Draft, has_reason
from discuss_guard.recording.numbers import names_with_numbers
from discuss_guard.recording.removed_text import removed_sections
from discuss_guard.recording.supersede import Supersession, link_between, mark_superseded, supersessions_of
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.sources.worktree.scan import Scan
from discuss_guard.text.wording import one_line


class Written(NamedTuple):
    path: str
    draft: Draft
    """As it was worked out under the lock."""
    items: Sequence[Item] = ()
    """Those that link to the decision now."""
    supersessions: Sequence[Supersession] = ()
    is_new_discussion: bool = False


def write_decision(project: Project, first_draft: Draft, text: str) -> Written:
    """`text` is the first draft's, perhaps as the user edited it."""
    request = first_draft.request
    with project.writing() as changes:
        draft = Draft(project, request, first_draft)
        if draft.repeated:
            return Written(draft.repeated.path, draft)
        if bool(draft.quoting_record) != bool(first_draft.quoting_record) and not request.why:
            raise GuardError("the decisions changed meanwhile, so nothing was written. Try again.")
        supersessions = supersessions_of(project, draft)
        superseded = list(filter(None, (project.decisions.get(each.record) for each in supersessions)))
        if request.is_proposed:
            supersessions = []
        if draft.quoting_record:
            path = draft.quoting_record.path
            _add_to_record(changes, draft, draft.quoting_record, superseded)
        else:
            path = _add_record(changes, project, draft, text, superseded)
        removed = removed_sections(draft.edit, draft.superseded) if draft.edit else ""
        document = changes.edit(path, lambda old: with_last_section(old, removed))
        for each in supersessions:
            mark_superseded(changes, each, path, link_between(each.record, path, document))
        items: list[Item] = []
        if draft.edit and not draft.edit.is_empty:
            outline, items = draft.edit.edited_outline(path)
            changes.edit(draft.edit.discussion.outline_path, lambda _: outline)
        is_new_discussion = request.key is not None and request.key not in project.files.folders
    return Written(path, draft, items, supersessions, is_new_discussion)


def refuse_what_cannot_be_written(project: Project, draft: Draft) -> None:
    """To fail before the user types a reason."""
    supersessions_of(project, draft)
    if draft.edit and not draft.edit.is_empty:
        FileChanges(project.workspace).read(draft.edit.discussion.outline_path)


def _add_record(changes: FileChanges, project: Project, draft: Draft, text: str, superseded: Sequence[Decision]) -> str:
    """Returns the new decision's path."""
    request = draft.request
    document = Document(with_title(text))
    title = next((block.text for block in document.blocks), "")
    if draft.edit and not request.is_adr:
        path = _next_path(project, draft.edit.discussion.path, title)
    else:
        path = next_adr_path(project.workspace, project.context, title)
    if os.path.lexists(os.path.join(project.folder, path)):
        raise GuardError(f"{path} is in the way. Rename it, or give another title.")
    links = [link_between(path, old.path, old.document) for old in superseded]
    if request.is_adr:
        text = adr_text(document, path, project.context, links, request.applies_to, request.is_proposed)
        text = with_decider(project.workspace, Document(text))
    else:
        text = with_fields(document, [*supersedes_fields(links), *applies_to_fields(request.applies_to)])
    changes.edit(path, lambda _: text)
    return path


def _add_to_record(changes: FileChanges, draft: Draft, record: Decision, superseded: Sequence[Decision]) -> None:
    """Adds whatever the request says and the record does not."""
    request = draft.request
    predecessors = draft.decisions.predecessors(record)
    links = [link_between(record.path, old.path, old.document) for old in superseded if old not in predecessors]
    changes.edit(record.path, lambda document: with_fields(document, supersedes_fields(links)))
    changes.edit(record.path, lambda document: with_globs(document, request.applies_to))
    if request.title and parse_line(request.title).text != record.text.title:
        add_dated_line(changes, record.path, request.title)
    if request.why and not has_reason(record.document, request.why):
        add_dated_line(changes, record.path, one_line(request.why))


def _next_path(project: Project, folder: str, title: str) -> str:
    names = Scan(os.path.join(project.folder, folder), project.folder).files  # a blank file's too
    retired = names_with_numbers(project.workspace, project.context, folder)
    return f"{folder}/{next_name(names, title, project.workspace.layout.is_decision, retired)}"
