from collections.abc import Iterator

from discuss_guard.model.baseline import moves_baseline
from discuss_guard.model.config import Severity
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.finding import Finding, Rule
from discuss_guard.rules.common_fixes import not_staged_sentence, ways_to_record
from discuss_guard.text.wording import plural


def check(discussion: Discussion) -> Iterator[Finding]:
    threshold = discussion.config.unrecorded_threshold
    if not threshold or len(discussion.unrecorded) < threshold or discussion.growth < threshold:
        return
    items = discussion.unrecorded
    message = f"No decision records {plural(len(items), 'newly confirmed item')}.{not_staged_sentence(discussion)}"
    unstaged = sorted(name for name, file in discussion.unstaged.records.items() if moves_baseline(name, file))
    fixes = ways_to_record(discussion, unstaged)
    yield Finding(RULE, discussion, discussion.outline_path, items[0].line, message, fixes, items)


RULE = Rule(
    "unrecorded-decision",
    "The outline has confirmed items that no record accounts for.",
    Severity.WARNING,
    check,
    reminds=True,
)
