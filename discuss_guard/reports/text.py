"""Findings for a person to read. The caller strips the colours where they are not wanted."""

from collections.abc import Iterator, Sequence

from click import style

from discuss_guard.check.result import Result
from discuss_guard.reports.applicable import render_for_change
from discuss_guard.reports.digest_rows import Row, rows_by_discussion
from discuss_guard.reports.fix_commands import fix_lines, shell_for
from discuss_guard.reports.item_lists import item_lines
from discuss_guard.reports.summary import missing_section_warning, summary
from discuss_guard.rules.finding import Finding, edits_of, fixes_of
from discuss_guard.text.escaping import printable
from discuss_guard.workspace.config import Severity

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow"}


def render(results: Sequence[Result]) -> str:
    parts = []
    for result in results:
        if len(results) > 1 or _is_below_the_user(result):
            parts.append(f"In {style(printable(result.location.prefix or './'), bold=True)}")
        warning = missing_section_warning(result)
        closing = f"{printable(warning)}\n{summary(result)}" if warning else summary(result)
        applicable = [render_for_change(result.applicable)] if result.applicable else []
        parts.append("\n\n".join([*_digest_paragraphs(result), *applicable, *_paragraphs(result), closing]))
    return "\n".join(parts)


def _is_below_the_user(result: Result) -> bool:
    """Paths are shown from the workspace, so one that is in a subfolder has to be named."""
    first_folder = shell_for(result).workspace.split("/")[0]
    return bool(result.location.prefix) and first_folder not in (".", "..")


def _digest_paragraphs(result: Result) -> Iterator[str]:
    for heading, rows in rows_by_discussion(result).items():
        label_width = max(len(row.label) for row in rows)
        lines = [style(f"Changes in {printable(heading)}:", bold=True)]
        for row in rows:
            lines.append(f"  {row.label:{label_width}}  {printable(row.text)}")
            lines += [f"  {'':{label_width}}    {printable(line)}" for line in _lines_below(row)]
        yield "\n".join(lines)


def _lines_below(row: Row) -> Iterator[str]:
    for detail in row.details:
        yield f"{detail.text} {detail.path}" if detail.path else detail.text
    if row.reason:
        yield f"Why: {row.reason}"
    if row.path:
        yield row.path


def _paragraphs(result: Result) -> Iterator[str]:
    """One for each discussion: its findings, and then their fixes."""
    shell = shell_for(result)
    for findings in result.findings_by_discussion().values():
        lines: list[str] = []
        for finding in findings:
            lines += _finding_lines(finding, findings)
        for fix in fixes_of(findings):
            advice, *commands = fix_lines(fix, shell)
            lines.append(f"  {advice}")
            lines += [f"  {style(command, fg='cyan')}" for command in commands]
        yield "\n".join(lines)


def _finding_lines(finding: Finding, findings: Sequence[Finding]) -> Iterator[str]:
    place = style(printable(f"{finding.path}:{finding.line}:"), bold=True)
    severity = style(finding.severity, fg=_COLOURS[finding.severity], bold=True)
    yield f"{place} {severity}: {finding.rule.name}"
    yield f"  {printable(finding.message)}"
    for line, hint in item_lines(finding, findings):
        yield f"    {printable(line)}"
        if hint:
            yield f"      {style(printable(hint), dim=True)}"
    for fix in edits_of(finding):
        yield f"  {printable(fix.advice)}"
