from collections.abc import Iterator

from discuss_guard.model.config import Level, Severity
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.finding import Finding, Rule
from discuss_guard.rules.common_fixes import not_staged_sentence, ways_to_record
from discuss_guard.text.wording import plural


def check(discussion: Discussion) -> Iterator[Finding]:
    if discussion.level == Level.OK:
        return
    times = plural(discussion.state.change_count, "time")
    message = f"The outline changed {times} with no decision or note (threshold {discussion.config.stale_threshold})."
    message += not_staged_sentence(discussion)
    unstaged = sorted(discussion.unstaged.records) if discussion.unstaged.would_reset_count else []
    fixes = ways_to_record(discussion, unstaged)
    yield Finding(
        RULE, discussion, discussion.outline_path, 1, message, fixes, is_forced=discussion.level == Level.FORCE
    )


RULE = Rule(
    "stale-outline",
    "The outline keeps changing, and no decision or note is written.",
    Severity.ERROR,
    check,
    reminds=True,
)
