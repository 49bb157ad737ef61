"""The Confirmed section has grown, and no decision was written."""

from collections.abc import Iterator

from discuss_guard.core.discussion import Discussion
from discuss_guard.core.finding import Problem, unstaged_remark, ways_to_record
from discuss_guard.core.state import moves_baseline
from discuss_guard.core.wording import plural


def check(discussion: Discussion) -> Iterator[Problem]:
    threshold = discussion.config.unrecorded_threshold
    if not threshold or len(discussion.unrecorded) < threshold or discussion.growth < threshold:
        return
    items = discussion.unrecorded
    message = f"No decision records {plural(len(items), 'newly confirmed item')}.{unstaged_remark(discussion)}"
    unstaged = sorted(name for name, file in discussion.unstaged.items() if moves_baseline(name, file))
    yield Problem(discussion.outline_path, items[0].line, message, ways_to_record(discussion, unstaged), items)
