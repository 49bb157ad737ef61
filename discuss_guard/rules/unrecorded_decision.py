from collections.abc import Iterator

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules.common_fixes import (
    not_staged_sentence,
    settle_items,
    stage_records,
    suggested_link,
    unrecorded_new_first,
)
from discuss_guard.rules.finding import Finding, Fix, Rule, Trigger
from discuss_guard.text.wording import plural
from discuss_guard.workspace.config import Severity

_MAX_NAMED_RECORDS = 3


def looks_for_items(discussion: Discussion) -> bool:
    """False if the team has switched this rule off, or the outline is too large to parse."""
    is_off = RULE.severity_in(discussion) == Severity.OFF
    return discussion.config.unrecorded_threshold > 0 and not is_off and discussion.files.outline.data is not None


def check(discussion: Discussion) -> Iterator[Finding]:
    threshold = discussion.config.unrecorded_threshold
    if threshold == 0 or not discussion.unrecorded:
        return
    if len(discussion.unrecorded) < threshold and not _is_last_chance(discussion):
        return
    if _adds_no_unrecorded_item(discussion):
        return
    entries = unrecorded_new_first(discussion)
    line = entries[0].item.line
    yield Finding(RULE, discussion, discussion.outline_path, line, _message(discussion), _fixes(discussion), entries)


def _is_last_chance(discussion: Discussion) -> bool:
    return discussion.is_finished and (discussion.is_active or discussion.change is not None)


def _adds_no_unrecorded_item(discussion: Discussion) -> bool:
    """True if a change is being checked, and it neither adds an unrecorded item nor finishes the discussion."""
    change = discussion.change
    if change is None or not change.only_new_items_count or change.earlier is None:
        return False
    finishes = discussion.is_finished and not change.earlier.is_finished
    return not discussion.newly_unrecorded and not finishes


def _message(discussion: Discussion) -> str:
    message = f"No record links to or mentions {plural(len(discussion.unrecorded), 'confirmed item')}."
    if discussion.is_finished:
        message += " The discussion is marked as finished."
    empty_records = discussion.ledger.empty_records([entry.item for entry in discussion.unrecorded])
    for path in empty_records[:_MAX_NAMED_RECORDS]:
        name = path.removeprefix(f"{discussion.path}/")
        message += f" {name} records nothing: it has only headings, fields or a placeholder."
    return message + not_staged_sentence(discussion)


def _fixes(discussion: Discussion) -> list[Fix]:
    unstaged = discussion.unstaged.records
    if unstaged and len(discussion.with_unstaged_records().unrecorded) < len(discussion.unrecorded):
        return [stage_records(discussion, unstaged)]
    return [*_correct_links(discussion), *settle_items(discussion)]


def _correct_links(discussion: Discussion) -> list[Fix]:
    """The edit that settles every unrecorded item, if each has a broken link with a suggestion. Otherwise no fix."""
    edits = []
    for entry in discussion.unrecorded:
        link = suggested_link(entry, discussion)
        if link is None:
            return []
        edits.append(f"on line {entry.item.line} to {link}")
    short_form = Fix("Correct each broken link, or else use a command below")
    return [Fix(f"Change the link {', and '.join(edits)}", short_form=short_form)]


RULE = Rule(
    "unrecorded-decision",
    "The outline has confirmed items that no record accounts for.",
    Severity.WARNING,
    check,
    triggers=(Trigger.NEW_ROUND, Trigger.FIRST_SIGHT),
)
