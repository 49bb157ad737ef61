"""The Action's step summary."""

import re
from collections.abc import Iterator

from discuss_guard.core.finding import Finding
from discuss_guard.core.result import Result
from discuss_guard.core.wording import printable, shorten
from discuss_guard.reports.text import summary

_MAX_BYTES = 900_000  # GitHub drops a summary of 1 MiB
_MAX_ITEMS = 100


def render(result: Result) -> str:
    parts = [render_message(summary(result)), *(f"{escape(fault)}\n" for fault in result.unchecked[:_MAX_ITEMS])]
    size = 0
    for done, finding in enumerate(result.findings):
        part = "\n".join(_lines(finding, result.prefix))
        size += len(part.encode())
        if size > _MAX_BYTES:
            parts.append(f"And {len(result.findings) - done} more, which the log lists.\n")
            break
        parts.append(part)
    return "\n".join(parts)


def render_message(message: str) -> str:
    return f"## discuss-guard\n\n{escape(message)}\n"


def escape(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&$!#@]|^[-+=]|(?<=\d)[.)](?= )|:(?=[/\w])|(?<=www)\.", r"\\\g<0>", printable(text))


def _lines(finding: Finding, prefix: str) -> Iterator[str]:
    problem = finding.problem
    yield f"### {finding.severity}: {finding.rule}\n"
    yield f"{escape(prefix + problem.path)}, line {problem.line}: {escape(problem.message)}\n"
    if problem.items:
        yield "".join(f"- line {item.line}: {escape(shorten(item.text, 200))}\n" for item in problem.items[:_MAX_ITEMS])
    for remedy in problem.remedies:
        # An indented code block has no fence that a command could close.
        yield f"{escape(remedy.advice)}:\n\n    {remedy.command}\n" if remedy.command else f"{escape(remedy.advice)}\n"
