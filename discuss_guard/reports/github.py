"""Workflow commands that annotate the findings' lines, followed by the text report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from click import unstyle

from discuss_guard.check.result import Result
from discuss_guard.reports import text
from discuss_guard.reports.fix_commands import Shell, fix_lines, shell_for
from discuss_guard.reports.item_lists import item_hint
from discuss_guard.rules.finding import Finding
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import shorten

_MAX_PER_LEVEL = 10  # GitHub shows no more for one step


def render(results: Sequence[Result]) -> str:
    by_finding = []
    for result in results:
        shell = shell_for(result)
        for findings in result.findings_by_discussion().values():
            by_finding += [_annotations(finding, findings, shell) for finding in findings]
    count_by_level: Counter[str] = Counter()
    failures = [failure for result in results for failure in result.unchecked]
    lines = [workflow_command("error", f"Could not check: {failure}", title="discuss-guard") for failure in failures]
    # Every finding gets one annotation before any gets its second.
    for level, command in filter(None, chain.from_iterable(zip_longest(*by_finding))):
        count_by_level[level] += 1
        if count_by_level[level] <= _MAX_PER_LEVEL:
            lines.append(command)
    return "\n".join([*lines, unstyle(text.render(results))])


def workflow_command(level: str, message: str, **properties: str) -> str:
    fields = ",".join(f"{name}={_escape(value, also=':,')}" for name, value in properties.items())
    return f"::{level} {fields}::{_escape(message)}"


def _annotations(finding: Finding, findings: Sequence[Finding], shell: Shell) -> Iterator[tuple[str, str]]:
    """The level and the command of each."""
    advice = "\n".join(line for fix in finding.fixes for line in fix_lines(fix, shell))
    file = shell.prefix + finding.path
    for line, message in _messages(finding, findings):
        body = f"{printable(message)}\n{advice}"
        command = workflow_command(finding.severity, body, file=file, line=str(line), title=finding.rule.name)
        yield finding.severity, command


def _messages(finding: Finding, findings: Sequence[Finding]) -> list[tuple[int, str]]:
    """A line number and a message for each of the finding's first items, or else for the finding itself."""
    if not finding.items:
        return [(finding.line, finding.message)]
    messages = []
    for entry in finding.items[:_MAX_PER_LEVEL]:
        message = f"No record links to or mentions this item: {shorten(entry.item.text, 200)}"
        if entry.broken_link:
            message += f". {item_hint(entry, finding.discussion, findings)}"
        messages.append((entry.item.line, message))
    return messages


def _escape(value: str, also: str = "") -> str:
    for char in f"%\r\n{also}":
        value = value.replace(char, f"%{ord(char):02X}")
    return printable(value)
