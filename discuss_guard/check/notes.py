"""What a check tells the user beside its findings."""

from collections.abc import Sequence

from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules import unrecorded_decision


def workspace_notes(context: CheckContext) -> list[str]:
    notes = context.config.warnings()
    too_deep = context.layout.outlines_too_deep(context.files.paths_under_root)
    if too_deep:
        others = f" and {len(too_deep) - 1} more" if len(too_deep) > 1 else ""
        cause = f"a discussion lies one or two folders below {context.root}, and no deeper"
        notes.append(f"Skipped {context.root}/{too_deep[0]}{others}: {cause}.")
    return notes


def discussion_notes(discussions: Sequence[Discussion]) -> list[str]:
    notes = []
    for discussion in discussions:
        notes += discussion.unreadable_file_notes()
        if unrecorded_decision.looks_for_items(discussion) and discussion.outline.prose_line:
            place = f"{discussion.outline_path}:{discussion.outline.prose_line}"
            notes.append(f"{place}: this confirmed text has no item to check. Write each point as a bullet.")
        waiver = discussion.ledger.waiver_of_everything
        if waiver:
            place = f"{discussion.ledger.waivers_path}:{waiver.line}"
            cure = "Run `discuss-guard migrate` to limit it to today's."
            notes.append(f"{place}: this entry names no items, so it waives all of them, later ones too. {cure}")
    return notes
