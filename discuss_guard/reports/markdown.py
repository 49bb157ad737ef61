"""The Action's step summary."""

import re
from collections.abc import Iterator

from discuss_guard.model.finding import Finding
from discuss_guard.model.result import Result
from discuss_guard.reports.fix_commands import fix_commands
from discuss_guard.reports.shell import Shell, shell_for
from discuss_guard.reports.summary import summary
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import shorten

_MAX_BYTES = 900_000  # GitHub drops a summary of 1 MiB
_MAX_ITEMS = 100
_MARKUP = r"""(?x)
      [\\`*_\[\]<>|~&$!\#@]
    | ^[-+=]                # a bullet or an underline
    | (?<=\d)[.)](?=\ )     # a numbered list
    | :(?=[/\w])            # a URL or an emoji's short code
    | (?<=www)\.
"""


def render(result: Result) -> str:
    shell = shell_for(result)
    parts = [render_message(summary(result))]
    parts += [f"{escape(message)}\n" for message in result.unchecked[:_MAX_ITEMS]]
    size = 0
    for shown, finding in enumerate(result.findings):
        part = "\n".join(_finding_blocks(finding, shell))
        size += len(part.encode())
        if size > _MAX_BYTES:
            parts.append(f"And {len(result.findings) - shown} more, which the log lists.\n")
            break
        parts.append(part)
    return "\n".join(parts)


def render_message(message: str) -> str:
    return f"## discuss-guard\n\n{escape(message)}\n"


def escape(text: str) -> str:
    """The text as Markdown that shows just that text."""
    return re.sub(_MARKUP, r"\\\g<0>", printable(text))


def _finding_blocks(finding: Finding, shell: Shell) -> Iterator[str]:
    yield f"### {finding.severity}: {finding.rule.name}\n"
    yield f"{escape(shell.prefix + finding.path)}, line {finding.line}: {escape(finding.message)}\n"
    if finding.items:
        items = [entry.item for entry in finding.items[:_MAX_ITEMS]]
        yield "".join(f"- line {item.line}: {escape(shorten(item.text, 200))}\n" for item in items)
    for fix in finding.fixes:
        # Indented, as a command could close a fence.
        code = "".join(f"    {command}\n" for command in fix_commands(fix, shell))
        yield f"{escape(fix.advice)}:\n\n{code}" if code else f"{escape(fix.advice)}\n"
