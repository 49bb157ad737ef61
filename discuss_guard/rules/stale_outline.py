from collections.abc import Iterator

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules.common_fixes import (
    ack_command,
    decide_commands,
    not_staged_sentence,
    settle_items,
    stage_records,
)
from discuss_guard.rules.finding import Finding, Fix, Rule, Trigger
from discuss_guard.text.wording import plural
from discuss_guard.workspace.config import Level, Severity


def check(discussion: Discussion) -> Iterator[Finding]:
    if discussion.level == Level.OK:
        return
    times = plural(discussion.state.change_count, "time")
    message = f"The outline changed {times} with no decision or note (threshold {discussion.config.stale_threshold})."
    if discussion.has_confirmed_section and not discussion.unrecorded:
        message += " No confirmed item is unrecorded."
    message += not_staged_sentence(discussion)
    is_forced = discussion.level == Level.FORCE
    yield Finding(RULE, discussion, discussion.outline_path, 1, message, _fixes(discussion), is_forced=is_forced)


def _fixes(discussion: Discussion) -> list[Fix]:
    if discussion.unstaged.records and discussion.unstaged.would_reset_count:
        return [stage_records(discussion, discussion.unstaged.records)]
    if discussion.unrecorded:
        return settle_items(discussion)
    if discussion.has_confirmed_section:
        return [
            Fix("If there is nothing to record yet, say why", ack_command(discussion)),
            Fix(f"Or keep what was learned in a note, in {discussion.path}/notes/"),
        ]
    return [
        Fix("Record what is settled", decide_commands(discussion, [()], blanks=("", "--why", ""))),
        Fix("Or, if there is nothing to record yet, say why", ack_command(discussion)),
    ]


RULE = Rule(
    "stale-outline",
    "The outline keeps changing, and no decision or note is written.",
    Severity.ERROR,
    check,
    triggers=(Trigger.COUNT,),
)
