"""Workflow commands that annotate the findings' lines, followed by the text report."""

from collections.abc import Sequence

from click import unstyle

from discuss_guard.check.result import Result
from discuss_guard.reports import text
from discuss_guard.reports.fix_commands import Shell, fix_lines, shell_for
from discuss_guard.reports.item_lists import item_lines
from discuss_guard.rules.finding import Finding
from discuss_guard.text.escaping import printable

_MAX_ITEMS = 10


def render(results: Sequence[Result]) -> str:
    failures = [failure for result in results for failure in result.unchecked]
    lines = [workflow_command("error", f"Could not check: {failure}", title="discuss-guard") for failure in failures]
    for result in results:
        shell = shell_for(result)
        lines += [_annotation(finding, shell) for finding in result.findings]
    return "\n".join([*lines, unstyle(text.render(results))])


def workflow_command(level: str, message: str, **properties: str) -> str:
    fields = ",".join(f"{name}={_escape(value, also=':,')}" for name, value in properties.items())
    return f"::{level} {fields}::{_escape(message)}"


def _annotation(finding: Finding, shell: Shell) -> str:
    items = [f"- {line} {hint or ''}".rstrip() for line, hint in item_lines(finding, [finding], _MAX_ITEMS)]
    advice = [line for fix in finding.fixes for line in fix_lines(fix, shell)]
    body = "\n".join(map(printable, [finding.message, *items, *advice]))
    file = shell.prefix + finding.path
    return workflow_command(finding.severity, body, file=file, line=str(finding.line), title=finding.rule.name)


def _escape(value: str, also: str = "") -> str:
    for char in f"%\r\n{also}":
        value = value.replace(char, f"%{ord(char):02X}")
    return printable(value)
