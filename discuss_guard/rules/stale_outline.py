from collections.abc import Iterator

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules.common_fixes import (
    ack_command,
    decide_commands,
    not_staged_sentence,
    settle_items,
    stage_records,
    unrecorded_new_first,
)
from discuss_guard.rules.finding import Finding, Fix, Rule
from discuss_guard.text.wording import plural
from discuss_guard.workspace.config import Level, Severity


def check(discussion: Discussion) -> Iterator[Finding]:
    if discussion.level == Level.OK:
        return
    times = plural(discussion.state.change_count, "time")
    is_forced = discussion.level == Level.FORCE
    threshold = discussion.config.force_threshold if is_forced else discussion.config.stale_threshold
    message = f"The outline changed {times} with no decision or note (threshold {threshold})."
    if discussion.has_confirmed_section and not discussion.unrecorded:
        message += " No confirmed item is unrecorded."
    message += not_staged_sentence(discussion)
    finding = Finding(RULE, discussion, discussion.outline_path, 1, message, _fixes(discussion))
    yield finding._replace(is_forced=is_forced, is_warning_by_default=_accounts_for_all_items(discussion))


def _accounts_for_all_items(discussion: Discussion) -> bool:
    """An edited item whose quote is out of date has a record, and is left to outdated-record."""
    if not discussion.has_confirmed_section or discussion.outline.unread_lines:
        return False
    return all(discussion.ledger.pairs_of(entry.item) for entry in discussion.unrecorded)


def _fixes(discussion: Discussion) -> list[Fix]:
    if discussion.unstaged.records and discussion.unstaged.would_reset_count:
        return [stage_records(discussion, discussion.unstaged.records)]
    if discussion.newly_unrecorded:
        return settle_items(discussion, unrecorded_new_first(discussion))
    not_yet = Fix("Or, if there is nothing to record yet, say why", ack_command(discussion))
    if discussion.unrecorded:
        return [*settle_items(discussion, discussion.unrecorded), not_yet]
    if discussion.has_confirmed_section:
        return [
            Fix("If there is nothing to record yet, say why", ack_command(discussion)),
            Fix(f"Or keep what was learned in a note, in {discussion.path}/notes/"),
        ]
    return [Fix("Record what is settled", decide_commands(discussion, [()], blanks=("", "--why", ""))), not_yet]


RULE = Rule(
    "stale-outline",
    "The outline keeps changing, and no decision or note is written.",
    Severity.ERROR,
    check,
)
