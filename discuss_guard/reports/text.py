"""Findings for a person to read. The caller strips the colours where they are not wanted."""

from collections.abc import Iterator

from click import style

from discuss_guard.core.finding import Finding
from discuss_guard.core.result import Result
from discuss_guard.core.wording import plural, printable, shorten

_COLOURS = {"error": "red", "warning": "yellow"}
_LEFT_OUT = {"named": "not named", "base": "unchanged", "staged": "not staged", "active": "inactive"}


def render(result: Result) -> str:
    return "\n\n".join([*("\n".join(_lines(finding)) for finding in result.findings), summary(result)])


def _lines(finding: Finding) -> Iterator[str]:
    problem = finding.problem
    place = style(printable(f"{problem.path}:{problem.line}:"), bold=True)
    yield f"{place} {style(finding.severity, fg=_COLOURS[finding.severity], bold=True)}: {finding.rule}"
    yield f"  {printable(problem.message)}"
    for item in problem.items:
        yield f"    {style(f'line {item.line}:', dim=True)} {printable(shorten(item.text, 200))}"
    for remedy in problem.remedies:
        yield f"  {printable(remedy.advice)}{':' if remedy.command else ''}"
        if remedy.command:
            yield f"    {style(remedy.command, fg='cyan')}"


def summary(result: Result) -> str:
    if result.skipped:
        return printable(result.skipped)
    counts = [plural(count, severity) for severity in _COLOURS if (count := result.count_of(severity))]
    if result.unchecked:
        counts.append(f"{plural(len(result.unchecked), 'path')} that could not be read")
    checked = f"Checked {plural(len(result.discussions), 'discussion')}"
    left_out = (
        f" Left out {result.left_out} ({_LEFT_OUT[result.scope]}); --all checks every one." if result.left_out else ""
    )
    return f"{checked}: {', '.join(counts) or 'no findings'}.{left_out}"
