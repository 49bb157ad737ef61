"""Changes the status or the patterns of a decision that exists, with all that follows in other files."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.edits import with_status
from discuss_guard.decisions.pattern_edits import with_patterns
from discuss_guard.decisions.read import read_decision
from discuss_guard.decisions.status import ENDED, Status
from discuss_guard.errors import GuardError
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.markdown.document import Document, parse_line
from discuss_guard.outline.items import Item
from discuss_guard.outline.read import read_outline
from discuss_guard.outline.rejecting import with_rejected
from discuss_guard.project import Project
from discuss_guard.recording.adr import with_decider
from discuss_guard.recording.amend import add_dated_line
from discuss_guard.recording.supersede import Supersession, discussions_using, mark_predecessors
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.text.escaping import shell_word
from discuss_guard.text.wording import one_line, shorten

STATUS_WORDS = {Status.CONFIRMED: "accepted", Status.REJECTED: "rejected", Status.RETIRED: "retired"}
"""The statuses that `revise` sets."""


class Revised(NamedTuple):
    before: Decision
    is_changed: bool
    supersessions: Sequence[Supersession]
    rejected_items: dict[str, list[Item]]
    """By the path of their outline."""


def revise(
    project: Project, argument: str, status: Status | None, globs: Sequence[str] | None, why: str | None
) -> Revised:
    """`argument` names the decision. A `status` or `globs` of None stays as it is."""
    supersessions: list[Supersession] = []
    rejected_items = {}
    with project.writing() as changes:
        decision = project.find_decision(argument)
        if status:
            _set_status(changes, decision, status)
        if globs is not None:
            changes.edit(decision.path, lambda old: with_patterns(old, globs, _neighbours(decision)))
        if why:
            _add_reason(changes, decision, status, one_line(why))
        if status is Status.CONFIRMED:
            changes.edit(decision.path, lambda old: with_decider(project.workspace, old))
            supersessions = mark_predecessors(changes, project, decision)
        elif status:
            for discussion in discussions_using(project, decision.path):
                items = [item for item in discussion.outline.items if _rests_only_on(decision, item, discussion)]
                if items:
                    _reject_items(changes, discussion, items, why and one_line(why))
                    rejected_items[discussion.outline_path] = items
    return Revised(decision, bool(changes.paths), supersessions, rejected_items)


def _set_status(changes: FileChanges, decision: Decision, status: Status) -> None:
    if decision.text.status is status and status in ENDED:
        return
    _refuse_other_change(decision, status)
    if status is Status.CONFIRMED and decision.text.status in (Status.CONFIRMED, Status.PARTLY_SUPERSEDED):
        return
    edited = changes.edit(decision.path, lambda old: with_status(old, status, _neighbours(decision)))
    if read_decision(edited).status is not status:
        raise GuardError(f"{decision.path} is laid out in a way that we cannot edit safely. Set its status by hand.")


def _refuse_other_change(decision: Decision, status: Status) -> None:
    """A proposal is accepted or rejected, and a decision in force is retired."""
    path = decision.path
    command = f"discuss-guard revise {shell_word(path)} --status"
    if decision.status is Status.PROPOSED and status is Status.RETIRED:
        raise GuardError(f"{path} is only proposed, so it cannot be retired. Use `{command} rejected`.")
    if decision.is_in_force and status is Status.REJECTED:
        raise GuardError(f"{path} is in force, so it cannot be rejected. Use `{command} retired --why REASON`.")
    if decision.status in ENDED:
        ended = f"{path} is {decision.status}, so it cannot be {STATUS_WORDS[status]}."
        if status is Status.CONFIRMED:
            start = f"{shell_word(decision.discussion)} --add TEXT" if decision.discussion else "--adr TITLE"
            raise GuardError(f"{ended} To decide it again, use `discuss-guard decide {start} --why REASON`.")
        raise GuardError(f"{ended} To see what is in force, use `discuss-guard list --in-force`.")


def _neighbours(decision: Decision) -> Iterator[Document]:
    """The other decisions in its folder, the newest first."""
    catalog, folder = decision.catalog, posixpath.dirname(decision.path)
    paths = [path for path in reversed(catalog.paths) if posixpath.dirname(path) == folder and path != decision.path]
    return (each.document for each in map(catalog.get, paths) if each)


def _add_reason(changes: FileChanges, decision: Decision, status: Status | None, why: str) -> None:
    """Adds nothing if the record has this line from any day."""
    line = f"{STATUS_WORDS[status].capitalize()}. {why}" if status else why
    as_read = parse_line(line).text
    if not any(block.text.partition(": ")[2] == as_read for block in decision.document.blocks):
        add_dated_line(changes, decision.path, line)


def _rests_only_on(decision: Decision, item: Item, discussion: Discussion) -> bool:
    """False if another decision still holds for the item, or has superseded its quote."""
    ledger = discussion.ledger
    records = ledger.records_of(item)
    others = [path for path in records if path != decision.path and decision.catalog.get(path)]
    is_superseded = any(pair.record == decision.path and pair.quote.is_superseded for pair in ledger.pairs_of(item))
    return decision.path in records and not is_superseded and all(ledger.has_ended(path, item) for path in others)


def _reject_items(changes: FileChanges, discussion: Discussion, items: Sequence[Item], why: str | None) -> None:
    """Moves the items to Rejected. Refuses if the outline then reads with other confirmed items than expected."""
    headings = discussion.config.confirmed_headings
    level = max(2, min(heading.level for heading in discussion.outline.sections))
    document, outline = discussion.document, discussion.outline
    for item in items:
        others = [each.name for each in outline.items if each.name != item.name]
        for _ in item.places:
            places = [place for each in outline.items if each.name == item.name for place in each.places]
            if places:
                document = Document(with_rejected(document, places[0], level, why))
                outline = read_outline(document, headings)
        if [each.name for each in outline.items] != others:
            raise GuardError(
                f"{discussion.outline_path} would not read as intended after this edit, so nothing was written. "
                f"Move {shorten(item.statement, 60)!r} under a heading Rejected by hand, and try again."
            )
    changes.edit(discussion.outline_path, lambda _: document.text)
