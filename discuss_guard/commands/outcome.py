"""What `decide`, `revise` and `ack` print about what they wrote."""

from collections.abc import Sequence

from discuss_guard.check.applicable import globs_that_fit_nothing
from discuss_guard.commands.console import print_line, print_list, print_note
from discuss_guard.decisions.catalog import Decisions
from discuss_guard.decisions.related import related_decisions
from discuss_guard.decisions.summarize import bad_patterns
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.outline.items import Item
from discuss_guard.project import Project
from discuss_guard.recording.decide import Written
from discuss_guard.recording.supersede import Supersession
from discuss_guard.text.escaping import shell_word
from discuss_guard.text.wording import shorten


def print_items(heading: str, items: Sequence[Item]) -> None:
    print_list(heading, [f"line {item.line}: {shorten(item.text, 200)}" for item in items])


def print_still_unrecorded(discussion: Discussion) -> None:
    print_items("Still unrecorded:", [entry.item for entry in discussion.unrecorded])


def print_nothing_new(path: str) -> None:
    print_line(f"{path} says that already, so nothing was written.")


def print_written(project: Project, written: Written) -> None:
    draft = written.draft
    if draft.repeated:
        print_nothing_new(written.path)
        return
    if written.is_new_discussion:
        print_line(f"Started the discussion {draft.request.key}")
    if draft.quoting_record is None:
        print_line(f"Wrote {written.path}")
    else:
        print_line(f"{written.path} has that already, so no second decision was written. Anything new went there.")
    if draft.request.is_proposed:
        print_line(f"It is not in force until: discuss-guard revise {shell_word(written.path)} --status accepted")
    if draft.edit and draft.edit.replaced:
        print_line(f"Took out of the outline: {shorten(draft.edit.replaced.statement, 200)}")
    print_supersessions(written.supersessions)
    print_items("Linked to it:", written.items)
    if draft.edit:
        discussion = project.discussion(draft.edit.discussion.key)
        _print_still_confirmed(discussion, written)
        print_still_unrecorded(discussion)
    print_related(written.path, project.decisions)
    warn_of_patterns(project, draft.request.applies_to)


def _print_still_confirmed(discussion: Discussion, written: Written) -> None:
    """Names the items that the outline keeps although their decision has just been superseded."""
    ledger = discussion.ledger
    superseded = {each.record for each in written.supersessions}
    items = [
        item
        for item in discussion.outline.items
        if written.path not in ledger.linked_records(item)
        and any(ledger.has_ended(record, item) for record in superseded.intersection(ledger.records_of(item)))
    ]
    print_items("Still confirmed, although its decision is superseded:", items)
    if items:
        print_line("Take out of the outline what no longer holds. Next time, --replaces ITEM does that for you.")


def print_supersessions(supersessions: Sequence[Supersession]) -> None:
    for each in supersessions:
        heading = f"Marked {each.record} as {'partly superseded' if each.is_partly else 'superseded'}"
        print_line(f"{heading}. Still in force:" if each.staying else heading)
        for item in each.staying:
            print_line(f"  {shorten(item.statement, 200)}")


def print_related(path: str, decisions: Decisions) -> None:
    decision = decisions.get(path)
    related = related_decisions(decision, decisions) if decision else []
    lines = [f"{shorten(each.title_or_name, 200)} ({each.path})" for each in related]
    print_list("Related decisions in force. If one contradicts this, the user needs to know:", lines)


def warn_of_patterns(project: Project, globs: Sequence[str]) -> None:
    for message in bad_patterns(project.decisions):
        print_note(message)
    for glob in globs_that_fit_nothing(globs, project.folder):
        print_note(f"No file fits {glob} yet. It is read as in .gitignore, from the workspace's folder.")
