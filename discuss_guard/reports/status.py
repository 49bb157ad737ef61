"""The table of `status`."""

from collections.abc import Sequence

from rich.text import Text

from discuss_guard.check.result import Result
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.reports.fix_commands import shell_for
from discuss_guard.reports.table import cell, render_table
from discuss_guard.reports.times import date
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import plural
from discuss_guard.workspace.config import Clock, Level
from discuss_guard.workspace.files import FileKind

_HEADINGS = ("Discussion", "Round", "Count", "Level", "Decisions", "Notes", "Recorded", "Changed")
_COLOURS = {Level.OK: "green", Level.SUGGEST: "yellow", Level.FORCE: "red"}


def render(results: Sequence[Result]) -> str:
    (result,) = results
    if result.skip_reason:
        return printable(result.skip_reason)
    if not result.discussions:
        return "No discussion could be read." if result.unchecked else "No discussions yet."
    table = render_table(_HEADINGS, map(_row, result.discussions))
    if not result.findings:
        return table
    command = f"{shell_for(result).program} check --all"
    if result.clock != Clock.AUTO:
        command += f" --clock {result.clock}"
    return f"{table}\n\n{plural(len(result.findings), 'finding')}. For details and fixes: {command}"


def _row(discussion: Discussion) -> list[Text]:
    changed = date(discussion.files.changed_at)
    if discussion.is_active:
        changed += " (active)"
    return [
        cell(discussion.key),
        cell(discussion.state.round),
        cell(f"{discussion.state.change_count}/{discussion.config.stale_threshold or '-'}"),
        cell(discussion.level, _COLOURS[discussion.level]),
        cell(len(discussion.files.records_of(FileKind.DECISION))),
        cell(len(discussion.files.records_of(FileKind.NOTE))),
        _recorded_cell(discussion),
        cell(changed),
    ]


def _recorded_cell(discussion: Discussion) -> Text:
    if not discussion.has_confirmed_section:
        return cell("no section", "dim")
    confirmed = len(discussion.outline.items)
    return cell(f"{confirmed - len(discussion.unrecorded)}/{confirmed}", "yellow" if discussion.unrecorded else "")
