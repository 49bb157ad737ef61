"""What `log` shows: a discussion's timeline."""

from collections.abc import Mapping, Sequence

from discuss_guard.reports.tables import cell, date_of, render_table
from discuss_guard.rounds.compare import changed_records, renamed_records
from discuss_guard.sources.git.replay import Event
from discuss_guard.text.wording import shorten

_TIMELINE_HEADINGS = ("Commit", "Date", "Round", "Count", "Change", "Subject")


def render_timeline(events: Sequence[Event], subjects: Mapping[str, str]) -> str:
    rows: list[Sequence[object]] = []
    for event in events:
        commit, state = event.commit, event.after
        first_change, *other_changes = _changes(event)
        subject = shorten(subjects[commit.id], 60)
        rows.append([commit.id[:8], date_of(commit.time), state.round, state.change_count, first_change, subject])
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
        if name in now.records:
            changes.append(f"{'edited' if name in then.records else 'added'} {name}")
        else:
            changes.append(f"deleted {name}")
    return changes
