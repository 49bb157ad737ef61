"""Chooses the rules for each discussion that a turn changed, and runs them."""

from collections.abc import Callable, Collection, Sequence

from discuss_guard.check.snapshot_update import SnapshotUpdate
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules import RULES, outdated_record, run_rules, stale_outline
from discuss_guard.rules.finding import Finding
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.workspace.config import Clock

_RULES_ON_CONTENT = [rule for rule in RULES if rule.reminds and rule is not stale_outline.RULE]
_UPSTREAM = "@{upstream}"


def stale_outline_findings(
    update: SnapshotUpdate, other_keys: Sequence[str], clock: Clock
) -> tuple[list[Finding], list[str]]:
    """stale-outline, for the discussions with a new round and for `other_keys`. Also returns notes for the user."""
    discussions = [*update.with_new_round, *filter(None, map(update.discussion, other_keys))]
    notes: list[str] = []
    if discussions and clock != Clock.MTIME:
        discussions, notes = _counted_with_git(update, discussions, clock)
    return [finding for discussion in discussions for finding in run_rules(discussion, [stale_outline.RULE])], notes


def content_findings(update: SnapshotUpdate, is_ours: Callable[[str], bool]) -> list[Finding]:
    """The other rules that remind. Nothing is held against files that came with a clone or a pull."""
    workspace = update.worktree.workspace
    findings = []
    for discussion in update.with_new_round:
        found = run_rules(discussion, _RULES_ON_CONTENT)
        if found and not _git_has(_UPSTREAM, [discussion.files.outline_name], discussion, workspace):
            findings += found
    for discussion, names in update.with_edited_records.items():
        found = run_rules(discussion, [outdated_record.RULE])
        edited = [*names, discussion.files.outline_name]
        if found and not _git_has(_UPSTREAM, edited, discussion, workspace):
            findings += found
    for discussion in update.first_seen if workspace.top else ():
        found = run_rules(discussion, _RULES_ON_CONTENT)
        if found and is_ours(discussion.key) and _is_uncommitted(discussion, workspace):
            findings += found
    return findings


def _is_uncommitted(discussion: Discussion, workspace: Workspace) -> bool:
    """False also if there is no git to ask."""
    return _git_has("HEAD", [discussion.files.outline_name], discussion, workspace) is False


def _git_has(revision: str, names: Collection[str], discussion: Discussion, workspace: Workspace) -> bool | None:
    """Whether the revision has these files as they are. None if there is no git to ask."""
    if workspace.top is None:
        return None
    from discuss_guard.sources.git.command import GitError
    from discuss_guard.sources.git.outline_status import has_files

    try:
        return has_files(revision, names, discussion, workspace)
    except GitError:
        return None


def _counted_with_git(
    update: SnapshotUpdate, discussions: Sequence[Discussion], clock: Clock
) -> tuple[list[Discussion], list[str]]:
    from discuss_guard.check.discussions import count_rounds
    from discuss_guard.check.load_worktree import load_scanned_worktree
    from discuss_guard.check.options import CheckOptions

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
