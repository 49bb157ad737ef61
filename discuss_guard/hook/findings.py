"""Chooses the rules for each discussion that a turn changed, and runs them."""

from collections.abc import Callable, Sequence

from discuss_guard.check.snapshot_update import SnapshotUpdate, TurnChange
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules import rules_for, run_rules, without_duplicates
from discuss_guard.rules.finding import Finding, Trigger
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.text.digest import content_of
from discuss_guard.workspace.config import Clock


def turn_findings(
    update: SnapshotUpdate, every_stop_keys: Sequence[str], clock: Clock, is_ours: Callable[[str], bool]
) -> tuple[list[Finding], list[str]]:
    """The findings of the rules that the turn triggers, and notes for the user."""
    with_new_round = [change.discussion for change in update.changes if change.trigger == Trigger.NEW_ROUND]
    new_round_keys = {discussion.key for discussion in with_new_round}
    other_keys = [key for key in every_stop_keys if key not in new_round_keys and is_ours(key)]
    counted = [*with_new_round, *filter(None, map(update.discussion, other_keys))]
    notes: list[str] = []
    if counted and clock != Clock.MTIME:
        counted, notes = _counted_with_git(update, counted, clock)
    findings = [finding for discussion in counted for finding in run_rules(discussion, rules_for(Trigger.COUNT))]

    workspace = update.worktree.workspace
    for change in update.changes:
        if change.trigger == Trigger.FIRST_SIGHT and workspace.top is None:
            continue  # only git can tell a new discussion from an old one
        found = run_rules(change.discussion, rules_for(change.trigger))
        if found and _is_this_turns_work(change, workspace, is_ours):
            findings += found
    return without_duplicates(findings), notes


def _is_this_turns_work(change: TurnChange, workspace: Workspace, is_ours: Callable[[str], bool]) -> bool:
    """Nothing is held against files that came with a clone or a pull."""
    if change.trigger == Trigger.FIRST_SIGHT:
        return is_ours(change.discussion.key) and _git_has("HEAD", change, workspace) is False
    return not _git_has("@{upstream}", change, workspace)


def _git_has(revision: str, change: TurnChange, workspace: Workspace) -> bool | None:
    """Whether the revision has the outline and the edited records as they are. None if there is no git to ask."""
    if workspace.top is None:
        return None
    from discuss_guard.sources.git.command import Git, GitError

    files = change.discussion.files
    edited = {name: files.records[name] for name in change.edited_records} | {files.outline_name: files.outline}
    try:
        git = Git(workspace.top)
        for name, file in edited.items():
            blob = git.attempt("cat-file", "blob", f"{revision}:{workspace.prefix}{change.discussion.path}/{name}")
            if blob.status or content_of([blob.output]).digest != file.digest:
                return False
    except GitError:
        return None
    return True


def _counted_with_git(
    update: SnapshotUpdate, discussions: Sequence[Discussion], clock: Clock
) -> tuple[list[Discussion], list[str]]:
    from discuss_guard.check.discussions import count_rounds
    from discuss_guard.check.load import load_scanned_worktree
    from discuss_guard.check.loaded import CheckOptions

    options = CheckOptions(update.worktree.workspace.folder, clock)
    loaded = load_scanned_worktree(options, update.worktree, update.snapshot)
    counted = count_rounds(loaded, [each.key for each in discussions], {}, options)
    recounted = []
    notes = []
    for each in discussions:
        if each.key in counted.discussions:
            state = counted.discussions[each.key].state
            recounted.append(Discussion(each.key, each.files, each.context, state, each.change))
        if each.key in counted.history_truncated:
            notes.append(f"This shallow clone hides history, so the count of {each.key} may be too low.")
    return recounted, notes
