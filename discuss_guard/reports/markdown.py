"""The report as Markdown, for the Action's step summary and for a comment on a pull request."""

import re
from collections.abc import Iterator, Sequence

from discuss_guard.check.result import Result
from discuss_guard.ledger.change_digest import ChangeKind
from discuss_guard.reports.fix_commands import Shell, fix_commands, nearest_record_hint, shell_for
from discuss_guard.reports.summary import NO_CHANGES, missing_section_warning, rows_by_discussion, summary
from discuss_guard.rules.finding import Finding, edits_of, fixes_of
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import shorten

_MAX_BYTES = 60_000  # GitHub takes no comment over 65,536 characters
_MAX_ITEMS = 50
_LOSSES = (ChangeKind.ITEM_WITHDRAWN, ChangeKind.ITEM_WAIVED, ChangeKind.DECISION_DELETED)
_MARKUP = r"""(?x)
      [\\`*_\[\]<>|~&$!\#@]
    | ^[-+=]                # a bullet or an underline
    | (?<=\d)[.)](?=\ )     # a numbered list
    | :(?=[/\w])            # a URL or an emoji's short code
    | (?<=www)\.
"""


def render(results: Sequence[Result]) -> str:
    lines = ["## discuss-guard", ""]
    size = 0
    for result in results:
        for line in _result_lines(result, is_one_of_several=len(results) > 1):
            size += len(line.encode()) + 1
            if size > _MAX_BYTES:
                return "\n".join([*lines, "", "And more, which the log lists.", ""])
            lines.append(line)
    return "\n".join(lines)


def render_message(message: str) -> str:
    return f"## discuss-guard\n\n{escape(message)}\n"


def escape(text: str) -> str:
    """The text as Markdown that shows just that text."""
    escaped = re.sub(_MARKUP, r"\\\g<0>", printable(text))
    return re.sub(r"(?<=\\@)(?=\w)", "<!---->", escaped)  # GitHub would notify the user even after an escaped @


def _result_lines(result: Result, is_one_of_several: bool) -> Iterator[str]:
    place = f"In {result.location.prefix or './'}: " if is_one_of_several else ""
    for sentence in (place + summary(result), missing_section_warning(result), *result.unchecked, *result.notes):
        if sentence:
            yield from (escape(sentence), "")
    if result.changes == []:
        yield from (NO_CHANGES, "")
    shell = shell_for(result)
    findings = result.findings_by_discussion()
    rows = rows_by_discussion(result.changes or ())
    for heading in dict.fromkeys([*findings, *rows]):
        yield from (f"### {escape(heading)}", "")
        if heading in rows:
            yield from ("| Change | What | Record |", "|---|---|---|")
            for row in rows[heading]:
                label = f"**{row.label}**" if row.kind in _LOSSES else row.label
                yield f"| {label} | {escape(row.text)} | {escape(row.detail)} |"
            yield ""
        yield from _findings_lines(findings.get(heading, []), shell)


def _findings_lines(findings: Sequence[Finding], shell: Shell) -> Iterator[str]:
    for finding in findings:
        place = f"{escape(shell.prefix + finding.path)}, line {finding.line}"
        yield f"**{finding.severity.capitalize()}: {finding.rule.name}** in {place}<br>"
        yield " ".join(map(escape, [finding.message, *(fix.advice for fix in edits_of(finding))]))
        yield ""
        for entry in finding.items[:_MAX_ITEMS]:
            hint = nearest_record_hint(entry, finding.discussion)
            item = f"- Line {entry.item.line}: {escape(shorten(entry.item.text, 200))}"
            yield f"{item}<br>{escape(hint)}" if hint else item
        if len(finding.items) > _MAX_ITEMS:
            yield f"- And {len(finding.items) - _MAX_ITEMS} more"
        if finding.items:
            yield ""
    fixes = fixes_of(findings)
    if not fixes:
        return
    yield from ("<details><summary>How to fix this</summary>", "")
    for fix in fixes:
        commands = fix_commands(fix, shell)
        yield from (escape(fix.advice) + (":" if commands else "."), "")
        if commands:
            yield from (f"    {command}" for command in commands)  # indented, as a command could close a fence
            yield ""
    yield from ("</details>", "")
