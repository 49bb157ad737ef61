"""Keeps a record that git ignores, such as a log, from resetting the snapshot's count. It does not reset git's."""

from discuss_guard.names import ACKNOWLEDGED
from discuss_guard.rounds.combine import with_unedited_from
from discuss_guard.rounds.compare import State, changed_records
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.ignore_files import ignored_paths
from discuss_guard.workspace.config import CompareBy
from discuss_guard.workspace.files import DiscussionFiles, FileKind


def with_ignored_records_seen(
    stored: State | None, now: DiscussionFiles, key: str, workspace: Workspace, compare_by: CompareBy
) -> State | None:
    """`stored`, as if it had been counted with the ignored records as they are now. If none changed, `stored` itself.

    What `decide` and `ack` write resets the count even if git ignores it, so that a fix always clears its finding.
    """
    if stored is None or workspace.top is None:
        return stored
    changed = changed_records(stored.files, now, compare_by)
    if not changed:
        return stored
    records = {**stored.files.records, **now.records}
    if any(_is_decision_or_waivers(name, records[name].kind) for name in changed):
        return stored
    folder = f"{workspace.prefix}{workspace.root}/{key}/"
    paths = ignored_paths(workspace.top, [folder + name for name in (now.outline_name, *changed)])
    ignored = {path.removeprefix(folder) for path in paths}
    if not ignored or now.outline_name in ignored:  # where git ignores the whole discussion, every record counts
        return stored
    files = with_unedited_from(now, stored.files, edited=ignored)
    record_rounds = {name: stored.record_rounds.get(name, stored.round) for name in files.records}
    return stored._replace(files=files, record_rounds=record_rounds)


def _is_decision_or_waivers(name: str, kind: FileKind) -> bool:
    is_decision = kind == FileKind.DECISION and name.lower().endswith(".md")
    return is_decision or name.lower() == ACKNOWLEDGED
