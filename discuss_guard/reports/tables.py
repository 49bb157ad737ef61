"""The tables of `status` and `log`."""

import unicodedata
from collections.abc import Mapping, Sequence

from click import style, unstyle

from discuss_guard.core.compare import changed_records
from discuss_guard.core.discussion import Discussion
from discuss_guard.core.replay import Event
from discuss_guard.core.result import Result
from discuss_guard.core.state import DECISIONS, NOTES
from discuss_guard.core.wording import plural, printable, shorten
from discuss_guard.reports.json import timestamp

_COLOURS = {"ok": "green", "suggest": "yellow", "force": "red"}


def status(result: Result) -> str:
    if not result.discussions:
        return printable(result.skipped) or (
            "No discussion could be read." if result.unchecked else "No discussions yet."
        )
    head = ("Discussion", "Round", "Count", "Level", "Decisions", "Notes", "Unrecorded", "Changed")
    table = _table(head, [_status_row(discussion) for discussion in result.discussions])
    if not result.findings:
        return table
    clock = "" if result.clock == "auto" else f" --clock {result.clock}"
    program = result.discussions[0].setting.shell.program
    return f"{table}\n\n{plural(len(result.findings), 'finding')}. For details and fixes: {program} check --all{clock}"


def _status_row(discussion: Discussion) -> list[str]:
    kinds = [file.kind for file in discussion.sight.records.values()]
    return [
        printable(discussion.key),
        str(discussion.state.round),
        f"{discussion.state.change_count}/{discussion.config.stale_threshold or '-'}",
        style(discussion.level, fg=_COLOURS[discussion.level]),
        str(kinds.count(DECISIONS)),
        str(kinds.count(NOTES)),
        str(len(discussion.unrecorded)),
        timestamp(discussion.sight.changed_at)[:10] + (" (active)" if discussion.active else ""),
    ]


def timeline(events: Sequence[Event], subjects: Mapping[str, str]) -> str:
    rows = []
    for event in events:
        commit, first, *rest = event.commit, *map(printable, _changes(event))
        counts = [str(event.after.round), str(event.after.change_count)]
        rows.append(
            [commit.id[:8], timestamp(commit.time)[:10], *counts, first, printable(shorten(subjects[commit.id], 60))]
        )
        rows += [["", "", "", "", change, ""] for change in rest]
    return _table(("Commit", "Date", "Round", "Count", "Change", "Subject"), rows)


def _changes(event: Event) -> list[str]:
    now = event.after.sight
    if event.before is None and not event.commit.is_merge:
        return ["started", *(f"added {name}" for name in sorted(now.records))]
    changes = [f"moved from {event.old_key}"] if event.old_key != event.key else []
    if event.commit.is_merge or event.before is None:
        return [*changes, "merged"]
    then = event.before.sight
    if then.outline.digest != now.outline.digest:
        changes.append("edited the outline")
    for name in sorted(changed_records(then, now)):
        changes.append(
            f"{'deleted' if name not in now.records else 'edited' if name in then.records else 'added'} {name}"
        )
    return changes


def _table(head: Sequence[str], body: Sequence[Sequence[str]]) -> str:
    rows = [[style(title, bold=True) for title in head], *body]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = ([cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)] for row in rows)
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _width(cell: str) -> int:
    chars = (char for char in unstyle(cell) if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in chars)
