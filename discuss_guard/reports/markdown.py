"""The report as Markdown, for the Action's step summary and for a comment on a pull request."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from discuss_guard.check.result import Applicable, Result
from discuss_guard.reports import applicable
from discuss_guard.reports.digest_rows import Row, rows_by_discussion
from discuss_guard.reports.fix_commands import Shell, fix_lines, shell_for
from discuss_guard.reports.item_lists import item_lines
from discuss_guard.reports.summary import NO_CHANGES, missing_section_warning, summary
from discuss_guard.rules.finding import Finding, edits_of, fixes_of
from discuss_guard.text.escaping import printable

_MAX_BYTES = 60_000  # GitHub takes no comment over 65,536 characters
_MAX_ITEMS = 50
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
    rows = rows_by_discussion(result)
    for heading in dict.fromkeys([*findings, *rows]):
        yield from (f"### {escape(heading)}", "")
        if heading in rows:
            yield from ("| Change | What | Why |", "|---|---|---|")
            yield from (_table_row(row, result) for row in rows[heading])
            yield ""
        yield from _findings_lines(findings.get(heading, []), shell)
    yield from _applicable_lines(result)


def _applicable_lines(result: Result) -> Iterator[str]:
    if not result.applicable:
        return
    yield from (f"### {applicable.HEADING}", "")
    yield from _applicable_table(result.applicable[: applicable.MAX_FOR_A_CHANGE], result)
    rest = result.applicable[applicable.MAX_FOR_A_CHANGE :]
    if rest:
        yield from (f"<details><summary>And {len(rest)} more</summary>", "")
        yield from _applicable_table(rest, result)
        yield from ("</details>", "")


def _applicable_table(decisions: Sequence[Applicable], result: Result) -> Iterator[str]:
    yield from ("| Decision | Why | Files |", "|---|---|---|")
    for each in decisions:
        decision = each.how.summary
        what = _link(decision.decided, decision.path, result)
        if decision.supersession_note:
            what += f"<br>{escape(decision.supersession_note)}"
        files = f"{escape(applicable.named_files(each))} ({escape(applicable.way_of(each))})"
        yield f"| {what} | {escape(decision.reason or '')} | {files} |"
    yield ""


def _table_row(row: Row, result: Result) -> str:
    label = f"**{row.label}**" if row.is_loss else row.label
    lines = [_link(row.text, row.path, result) if row.path else escape(row.text)]
    for detail in row.details:
        link = f" {_link(posixpath.basename(detail.path), detail.path, result)}" if detail.path else ""
        lines.append(escape(detail.text) + link)
    return f"| {label} | {'<br>'.join(lines)} | {escape(row.reason or '')} |"


def _link(text: str, path: str, result: Result) -> str:
    """In a workflow it is a full URL, since a relative link leads nowhere from a summary or a comment."""
    url = quote(result.location.prefix + path, errors="surrogateescape")
    server, repository, commit = (os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY", "SHA"))
    if server and repository and commit:
        url = f"{server}/{repository}/blob/{commit}/{url}"
    return f"[{escape(text)}]({url})"


def _findings_lines(findings: Sequence[Finding], shell: Shell) -> Iterator[str]:
    for finding in findings:
        place = f"{escape(shell.prefix + finding.path)}, line {finding.line}"
        yield f"**{finding.severity.capitalize()}: {finding.rule.name}** in {place}<br>"
        yield " ".join(map(escape, [finding.message, *(fix.advice for fix in edits_of(finding))]))
        yield ""
        for line, hint in item_lines(finding, findings, _MAX_ITEMS):
            yield f"- {escape(line)}<br>{escape(hint)}" if hint else f"- {escape(line)}"
        yield ""
    fixes = fixes_of(findings)
    if not fixes:
        return
    yield from ("<details><summary>How to fix this</summary>", "")
    for fix in fixes:
        advice, *commands = fix_lines(fix, shell)
        # The commands are indented, as one could close a fence.
        yield from (escape(advice), "", *(f"    {command.lstrip()}" for command in commands), "")
    yield from ("</details>", "")
