"""The tables of `status`, `log` and `list`, drawn with rich. Only those commands import this."""

import io
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from discuss_guard.check.result import Result
from discuss_guard.formats.status import Status
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.search import Hit
from discuss_guard.reports.fix_commands import shell_for
from discuss_guard.reports.json import timestamp
from discuss_guard.rounds.compare import changed_records, renamed_records
from discuss_guard.sources.git.replay import Event
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import plural, shorten
from discuss_guard.workspace.config import Clock, Level
from discuss_guard.workspace.files import DiscussionFiles, FileKind

_STATUS_HEADINGS = ("Discussion", "Round", "Count", "Level", "Decisions", "Notes", "Recorded", "Changed")
_LEVEL_COLOURS = {Level.OK: "green", Level.SUGGEST: "yellow", Level.FORCE: "red"}
_TIMELINE_HEADINGS = ("Commit", "Date", "Round", "Count", "Change", "Subject")
_DECISION_HEADINGS = ("Status", "Date", "Decision")
_STATUS_COLOURS = {
    Status.CONFIRMED: "green",
    Status.PROPOSED: "yellow",
    Status.PARTLY_SUPERSEDED: "yellow",
    Status.SUPERSEDED: "red",
    Status.REJECTED: "red",
}
_DATE_AND_GAPS = len("  2026-01-30  ")
_EXCERPT = 100
_UNLIMITED_WIDTH = 100_000
_PADDING_AT_LINE_END = r"(?m) +(?=(\x1b\[0m)? *$)"  # rich puts it before the code that ends a style


def render_status(results: Sequence[Result]) -> str:
    (result,) = results
    if result.skip_reason:
        return printable(result.skip_reason)
    if not result.discussions:
        return "No discussion could be read." if result.unchecked else "No discussions yet."
    table = _render_table(_STATUS_HEADINGS, map(_status_row, result.discussions))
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
        _cell(discussion.key),
        _cell(discussion.state.round),
        _cell(f"{discussion.state.change_count}/{discussion.config.stale_threshold or '-'}"),
        _cell(discussion.level, _LEVEL_COLOURS[discussion.level]),
        _cell(len(discussion.files.records_of(FileKind.DECISION))),
        _cell(len(discussion.files.records_of(FileKind.NOTE))),
        _recorded_cell(discussion),
        _cell(changed),
    ]


def _recorded_cell(discussion: Discussion) -> Text:
    if not discussion.has_confirmed_section:
        return _cell("no section", "dim")
    confirmed = len(discussion.outline.items)
    return _cell(f"{confirmed - len(discussion.unrecorded)}/{confirmed}", "yellow" if discussion.unrecorded else "")


def render_timeline(events: Sequence[Event], subjects: Mapping[str, str]) -> str:
    rows: list[Sequence[object]] = []
    for event in events:
        commit, state = event.commit, event.after
        first_change, *other_changes = _changes(event)
        subject = shorten(subjects[commit.id], 60)
        rows.append([commit.id[:8], _date(commit.time), state.round, state.change_count, first_change, subject])
        rows += [["", "", "", "", change, ""] for change in other_changes]
    return _render_table(_TIMELINE_HEADINGS, [list(map(_cell, row)) for row in rows])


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


def render_decisions(hits: Sequence[Hit], words: Sequence[str]) -> str:
    width = _terminal_width()
    status_width = max(len(hit.decision.text.status or _DECISION_HEADINGS[0]) for hit in hits)
    room = width - status_width - _DATE_AND_GAPS
    return _render_table(_DECISION_HEADINGS, [_decision_row(hit, words, room) for hit in hits], width)


def _decision_row(hit: Hit, words: Sequence[str], room: int) -> list[Text]:
    decision = hit.decision
    lines = [_cell(decision.title_or_name, "bold"), *_path_lines("", decision.path, room)]
    if hit.successor:
        folder = decision.path.rpartition("/")[0]
        lines += _path_lines("Successor: ", hit.successor.removeprefix(f"{folder}/"), room)
    if hit.matching_line:
        number, text = hit.matching_line
        lines.append(_cell(f"Line {number}: {_excerpt(text, words)}"))
    description = Text("\n").join(lines)
    description.highlight_words(words, "underline", case_sensitive=False)
    status = decision.text.status
    return [
        _cell(status or "-", _STATUS_COLOURS.get(status or Status.OTHER, "")),
        _cell(decision.text.date or "-"),
        description,
    ]


def _path_lines(label: str, path: str, room: int) -> list[Text]:
    """The path, broken after a slash where it is too long for one line."""
    lines = [label]
    for part in path.replace("/", "/\0").split("\0"):
        if lines[-1] != label and cell_len(lines[-1] + part) > room:
            lines.append("  ")
        lines[-1] += part
    return [_cell(line, "dim") for line in lines]


def _excerpt(line: str, words: Sequence[str]) -> str:
    """The part of a long line around the first word that it has."""
    positions = [line.lower().find(word.lower()) for word in words]
    start = max(min((position for position in positions if position >= 0), default=0) - _EXCERPT // 3, 0)
    if len(line) <= _EXCERPT:
        return line
    before = "..." if start else ""
    after = "..." if start + _EXCERPT < len(line) else ""
    return before + line[start : start + _EXCERPT] + after


def _cell(text: object, style: str = "") -> Text:
    """A cell whose text is never read as markup or as a terminal command."""
    return Text(printable(str(text)), style)


def _terminal_width() -> int:
    """In a pipe there is no limit, so that each path and title stays on one line."""
    return shutil.get_terminal_size(fallback=(_UNLIMITED_WIDTH, 0)).columns


def _render_table(headings: Sequence[str], rows: Iterable[Sequence[Text]], width: int = _UNLIMITED_WIDTH) -> str:
    """The table. Only its last column wraps to fit `width`. The caller strips the colours where they are not wanted."""
    table = Table(box=None, pad_edge=False, header_style="")
    for heading in headings:
        table.add_column(_cell(heading, "bold"), no_wrap=heading != headings[-1], overflow="fold")
    for row in rows:
        table.add_row(*row)
    output = io.StringIO()
    console = Console(file=output, width=width, color_system="standard", legacy_windows=False)
    console.print(table)
    return re.sub(_PADDING_AT_LINE_END, "", output.getvalue()).removesuffix("\n")
