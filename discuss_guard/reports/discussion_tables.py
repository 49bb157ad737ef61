"""The tables of `status` and `log`: where each discussion stands, and how one of them got there."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from discuss_guard.check.result import Result
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.reports.fix_commands import shell_for
from discuss_guard.reports.json import timestamp
from discuss_guard.reports.table import cell, render_table
from discuss_guard.rounds.compare import changed_records, renamed_records
from discuss_guard.sources.git.replay import Event
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import plural, shorten
from discuss_guard.workspace.config import Clock, Level
from discuss_guard.workspace.files import DiscussionFiles, FileKind

_STATUS_HEADINGS = ("Discussion", "Round", "Count", "Level", "Decisions", "Notes", "Recorded", "Changed")
_LEVEL_COLOURS = {Level.OK: "green", Level.SUGGEST: "yellow", Level.FORCE: "red"}
_TIMELINE_HEADINGS = ("Commit", "Date", "Round", "Count", "Change", "Subject")


def render_status(results: Sequence[Result]) -> str:
    (result,) = results
    if result.skip_reason:
        return printable(result.skip_reason)
    if not result.discussions:
        return "No discussion could be read." if result.unchecked else "No discussions yet."
    table = render_table(_STATUS_HEADINGS, map(_status_row, result.discussions))
    if not result.findings:
        return table
    command = f"{shell_for(result).program} check --all"
    if result.clock != Clock.AUTO:
        command += f" --clock {result.clock}"
    return f"{table}\n\n{plural(len(result.findings), 'finding')}. For details and fixes: {command}"


def _status_row(discussion: Discussion) -> list[Text]:
    changed = _date(discussion.files.changed_at)
    if discussion.is_active:
        changed += " (active)"
    return [
        cell(discussion.key),
        cell(discussion.state.round),
        cell(f"{discussion.state.change_count}/{discussion.config.stale_threshold or '-'}"),
        cell(discussion.level, _LEVEL_COLOURS[discussion.level]),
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


def render_timeline(events: Sequence[Event], subjects: Mapping[str, str]) -> str:
    rows: list[Sequence[object]] = []
    for event in events:
        commit, state = event.commit, event.after
        first_change, *other_changes = _changes(event)
        subject = shorten(subjects[commit.id], 60)
        rows.append([commit.id[:8], _date(commit.time), state.round, state.change_count, first_change, subject])
        rows += [["", "", "", "", change, ""] for change in other_changes]
    return render_table(_TIMELINE_HEADINGS, [list(map(cell, row)) for row in rows])


def _changes(event: Event) -> list[str]:
    now = event.after.files
    changes = []
    if event.old_key != event.key:
        changes.append(f"moved from {event.old_key}")
    if event.commit.is_merge:
        return [*changes, "merged"]
    if event.before is None:
        return ["started", *(f"added {name}" for name in sorted(now.records))]
    then = event.before.files
    if then.outline.digest != now.outline.digest:
        changes.append("edited the outline")
    changes += [f"renamed {old_name} to {name}" for name, old_name in renamed_records(then, now).items()]
    for name in sorted(changed_records(then, now)):
        changes.append(f"{_verb(name, then, now)} {name}")
    return changes


def _verb(name: str, then: DiscussionFiles, now: DiscussionFiles) -> str:
    if name not in now.records:
        return "deleted"
    return "edited" if name in then.records else "added"


def _date(seconds: float) -> str:
    """The day in UTC, as in 2026-01-30."""
    return timestamp(seconds).partition("T")[0]
