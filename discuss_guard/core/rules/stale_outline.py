"""The outline keeps changing, and nothing is written down."""

from collections.abc import Iterator

from discuss_guard.core.discussion import Discussion
from discuss_guard.core.finding import Problem, unstaged_remark, ways_to_record
from discuss_guard.core.wording import plural


def check(discussion: Discussion) -> Iterator[Problem]:
    if discussion.level == "ok":
        return
    remedies = ways_to_record(discussion, sorted(discussion.unstaged) if discussion.staging_resets else [])
    message = describe(discussion) + unstaged_remark(discussion)
    yield Problem(discussion.outline_path, 1, message, remedies, always_error=discussion.level == "force")


def describe(discussion: Discussion) -> str:
    times = plural(discussion.state.change_count, "time")
    return f"The outline changed {times} with no decision or note (threshold {discussion.config.stale_threshold})."
