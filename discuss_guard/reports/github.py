"""Workflow commands that annotate the findings' lines, followed by the text report."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from click import unstyle

from discuss_guard.check.result import Result
from discuss_guard.reports import text
from discuss_guard.reports.fix_commands import fix_lines
from discuss_guard.reports.shell import shell_for
from discuss_guard.rules.finding import Finding
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import shorten

_MAX_PER_LEVEL = 10  # GitHub shows no more for one step


class _Annotation(NamedTuple):
    rank: int
    """Its place among the annotations of its finding."""
    level: str
    command: str


def render(results: Sequence[Result]) -> str:
    annotations = [annotation for result in results for annotation in _annotations(result)]
    # Every finding gets one annotation before any gets its second.
    annotations.sort(key=lambda annotation: annotation.rank)
    count_by_level: Counter[str] = Counter()
    lines = []
    for annotation in annotations:
        count_by_level[annotation.level] += 1
        if count_by_level[annotation.level] <= _MAX_PER_LEVEL:
            lines.append(annotation.command)
    return "\n".join([*lines, unstyle(text.render(results))])


def workflow_command(level: str, message: str, **properties: str) -> str:
    fields = ",".join(f"{name}={_escape(value, also=':,')}" for name, value in properties.items())
    return f"::{level} {fields}::{_escape(message)}"


def _annotations(result: Result) -> Iterator[_Annotation]:
    shell = shell_for(result)
    for finding in result.findings:
        advice = "\n".join(line for fix in finding.fixes for line in fix_lines(fix, shell))
        file = result.location.prefix + finding.path
        for rank, (line, message) in enumerate(_messages(finding)[:_MAX_PER_LEVEL]):
            body = f"{printable(message)}\n{advice}"
            command = workflow_command(finding.severity, body, file=file, line=str(line), title=finding.rule.name)
            yield _Annotation(rank, finding.severity, command)


def _messages(finding: Finding) -> list[tuple[int, str]]:
    """A line number and a message for each of the finding's items, or else for the finding itself."""
    if not finding.items:
        return [(finding.line, finding.message)]
    items = [entry.item for entry in finding.items]
    return [(item.line, f"No record links to or mentions this item: {shorten(item.text, 200)}") for item in items]


def _escape(value: str, also: str = "") -> str:
    for char in f"%\r\n{also}":
        value = value.replace(char, f"%{ord(char):02X}")
    return printable(value)
