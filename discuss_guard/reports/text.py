"""Findings for a person to read. The caller strips the colours where they are not wanted."""

from collections.abc import Iterator, Sequence

from click import style

from discuss_guard.model.config import Severity
from discuss_guard.model.finding import Finding
from discuss_guard.model.fixes import Fix
from discuss_guard.model.result import Result
from discuss_guard.reports.fix_commands import fix_command
from discuss_guard.reports.shell import Shell, shell_for
from discuss_guard.reports.summary import summary
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import shorten

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}


def render(results: Sequence[Result]) -> str:
    parts = []
    for result in results:
        if len(results) > 1:
            parts.append(f"In {style(printable(result.location.prefix or './'), bold=True)}")
        parts.append("\n\n".join([*_paragraphs(result), summary(result)]))
    return "\n".join(parts)


def _paragraphs(result: Result) -> Iterator[str]:
    shell = shell_for(result)
    for finding in result.findings:
        lines = list(_finding_lines(finding))
        for fix in finding.fixes:
            lines += _fix_lines(fix, shell)
        yield "\n".join(lines)


def _finding_lines(finding: Finding) -> Iterator[str]:
    place = style(printable(f"{finding.path}:{finding.line}:"), bold=True)
    severity = style(finding.severity, fg=_COLOURS[finding.severity], bold=True)
    yield f"{place} {severity}: {finding.rule.name}"
    yield f"  {printable(finding.message)}"
    for item in finding.items:
        line = style(f"line {item.line}:", dim=True)
        yield f"    {line} {printable(shorten(item.text, 200))}"


def _fix_lines(fix: Fix, shell: Shell) -> list[str]:
    command = fix_command(fix, shell)
    if command is None:
        return [f"  {printable(fix.advice)}"]
    return [f"  {printable(fix.advice)}:", f"    {style(command, fg='cyan')}"]
