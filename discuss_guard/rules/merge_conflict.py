from collections.abc import Iterator

from discuss_guard.decisions.record_text import is_binary
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.markdown.conflicts import conflict_line
from discuss_guard.rules.finding import Finding, Fix, Rule
from discuss_guard.workspace.config import Severity


def check(discussion: Discussion) -> Iterator[Finding]:
    files = {discussion.files.outline_name: discussion.files.outline, **discussion.files.records}
    for name, file in files.items():
        yield from _findings(discussion, f"{discussion.path}/{name}", file.data)


def check_adrs(change: WorkspaceChange) -> Iterator[Finding]:
    for path in change.checked_adrs:
        yield from _findings(change, path, change.context.data(path))


def _findings(about: Discussion | WorkspaceChange, path: str, data: bytes | None) -> Iterator[Finding]:
    line = conflict_line(data) if data and not is_binary(data) else None
    if line:
        fix = Fix("Keep what still holds from both sides, and delete the markers")
        yield Finding(RULE, about, path, line, "This file has git's conflict markers.", [fix])


RULE = Rule(
    "merge-conflict",
    "An outline or a record has git's conflict markers.",
    Severity.ERROR,
    check,
    check_change=check_adrs,
)
