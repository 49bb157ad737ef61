"""Workflow commands that annotate the findings' lines, followed by the text report."""

from collections import Counter
from collections.abc import Iterator

from click import unstyle

from discuss_guard.core.finding import Finding
from discuss_guard.core.result import Result
from discuss_guard.core.wording import printable, shorten
from discuss_guard.reports import text

_PER_LEVEL = 10  # GitHub shows no more for one step


def render(result: Result) -> str:
    ranked = [(rank, finding, *note) for finding in result.findings for rank, note in enumerate(_notes(finding))]
    shown: Counter[str] = Counter()
    lines = []
    # Every finding gets one annotation before any gets its second.
    for _, finding, line, message in sorted(ranked, key=lambda entry: entry[0]):
        shown[finding.severity] += 1
        if shown[finding.severity] <= _PER_LEVEL:
            file = result.prefix + finding.problem.path
            lines.append(command(finding.severity, message, file=file, line=str(line), title=finding.rule))
    return "\n".join([*lines, unstyle(text.render(result))])


def command(level: str, message: str, **properties: str) -> str:
    fields = ",".join(f"{name}={_escape(value, ':,')}" for name, value in properties.items())
    return f"::{level} {fields}::{_escape(message)}"


def _notes(finding: Finding) -> Iterator[tuple[int, str]]:
    problem = finding.problem
    advice = "\n".join(f"{r.advice}: {r.command}" if r.command else printable(r.advice) for r in problem.remedies)
    for item in problem.items:
        yield item.line, f"Confirmed, but not recorded: {printable(shorten(item.text, 200))}\n{advice}"
    if not problem.items:
        yield problem.line, f"{printable(problem.message)}\n{advice}"


def _escape(value: str, more: str = "") -> str:
    for char in f"%\r\n{more}":
        value = value.replace(char, f"%{ord(char):02X}")
    return printable(value)
