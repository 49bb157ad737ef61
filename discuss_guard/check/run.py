"""The one path from options to a result."""

from collections.abc import Callable, Sequence

from discuss_guard.applicability.coverage import record_folders
from discuss_guard.check.applicable import applicable_to_change
from discuss_guard.check.discussions import count_rounds
from discuss_guard.check.load import CheckOptions, LoadedDiscussions, NothingToCheck, load_revision, load_worktree
from discuss_guard.check.result import Applicable, Result, Scope
from discuss_guard.check.scope import find_changes, keys_to_count, uncommitted_changes, without_their_outline
from discuss_guard.check.snapshot_update import count_turn
from discuss_guard.check.unrelated_commit import NO_STAGED_DISCUSSION
from discuss_guard.errors import GuardError
from discuss_guard.ledger.change_digest import DigestEntry, change_digest
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.rules import run_rules_on_all, unrecorded_decision
from discuss_guard.sources.config.discovery import find_workspace
from discuss_guard.sources.git.command import UNSHALLOW, HiddenHistory
from discuss_guard.workspace.config import Clock

Loader = Callable[[CheckOptions], LoadedDiscussions]


def run_check(options: CheckOptions, load: Loader | None = None) -> Result:
    """Checks one workspace. Unless `load` is given, the clock decides between a commit and the working tree."""
    if load is None:
        load = load_revision if options.clock == Clock.GIT else load_worktree
    folder = find_workspace(options.start) if options.record else None
    turn_changes = count_turn(folder) if folder else {}
    try:
        loaded = load(options)
    except NothingToCheck as reason:
        return Result(options.clock, skip_reason=str(reason))
    if loaded.earlier:
        changes = find_changes(loaded, loaded.earlier, options)
    else:
        changes = uncommitted_changes(loaded, options) | turn_changes
    change = _workspace_change(loaded, options)
    keys = keys_to_count(options, loaded, changes)
    counted = count_rounds(loaded, keys, changes, options)
    if options.scope == Scope.ACTIVE:
        keys = {key for key in keys if counted.discussions[key].is_active}
    discussions = [counted.discussions[key] for key in sorted(keys)]

    notes = [*loaded.notes, *counted.notes, *_workspace_notes(loaded.context), *_discussion_notes(discussions)]
    truncated = keys & counted.history_truncated
    if truncated and options.clock == Clock.GIT:
        raise hidden_history(min(truncated))
    if truncated:
        notes.append(f"This shallow clone hides history, so counts may be too low. {UNSHALLOW}")
    findings = run_rules_on_all(discussions, change)
    checked_adrs = len(change.touched_adrs) if change else 0
    if options.scope == Scope.STAGED and not (discussions or checked_adrs or findings or notes):
        return Result(options.clock, skip_reason=NO_STAGED_DISCUSSION)
    return Result(
        options.clock,
        loaded.workspace.location,
        loaded.source,
        options.scope,
        discussions,
        findings,
        has_adrs=bool(loaded.context.files.adr_paths),
        checked_adrs=checked_adrs,
        left_out=len(loaded.files) - len(keys),
        is_history_truncated=bool(truncated),
        changes=_digest(loaded, discussions, options),
        applicable=_applicable(loaded, options),
        notes=notes,
        unchecked=() if options.keys else loaded.unchecked,
    )


def _workspace_change(loaded: LoadedDiscussions, options: CheckOptions) -> WorkspaceChange | None:
    """None if there is nothing to compare with, or if only some discussions were asked for."""
    before = loaded.earlier or loaded.at_head
    if before is None or options.scope == Scope.NAMED:
        return None
    loaded.context.moves = before.difference.moves()
    return WorkspaceChange(loaded.context.with_files(before.workspace_files), loaded.context, before.adrs_at_base)


def _digest(
    loaded: LoadedDiscussions, discussions: Sequence[Discussion], options: CheckOptions
) -> list[DigestEntry] | None:
    if options.base is None or loaded.earlier is None:
        return None
    touched = [discussion for discussion in discussions if discussion.change]
    emptied = without_their_outline(loaded, loaded.earlier, touched)
    earlier = loaded.context.with_files(loaded.earlier.workspace_files)
    entries = change_digest([*touched, *emptied], earlier, loaded.context)
    touched_keys = {discussion.key for discussion in touched}
    if options.scope == Scope.NAMED:
        return [entry for entry in entries if entry.discussion in touched_keys]
    # A file that git ignores or filters differs on disk, but is no change.
    return [entry for entry in entries if entry.discussion in touched_keys or entry.discussion not in loaded.files]


def _applicable(loaded: LoadedDiscussions, options: CheckOptions) -> list[Applicable]:
    if options.base is None or loaded.earlier is None or not loaded.context.decisions.paths:
        return []
    earlier = loaded.context.with_files(loaded.earlier.workspace_files)
    return applicable_to_change(
        loaded.earlier.difference.hunks(record_folders(loaded.context)), earlier, loaded.context
    )


def hidden_history(key: str) -> GuardError:
    return HiddenHistory(f"this shallow clone hides the history of {key}. {UNSHALLOW}")


def _workspace_notes(context: CheckContext) -> list[str]:
    notes = context.config.warnings()
    too_deep = context.layout.outlines_too_deep(context.files.paths_under_root)
    if too_deep:
        others = f" and {len(too_deep) - 1} more" if len(too_deep) > 1 else ""
        cause = f"a discussion lies one or two folders below {context.root}, and no deeper"
        notes.append(f"Skipped {context.root}/{too_deep[0]}{others}: {cause}.")
    return notes


def _discussion_notes(discussions: Sequence[Discussion]) -> list[str]:
    notes = []
    for discussion in discussions:
        notes += discussion.unreadable_file_notes()
        if unrecorded_decision.looks_for_items(discussion) and discussion.outline.unread_lines:
            place = f"{discussion.outline_path}:{', '.join(map(str, discussion.outline.unread_lines[:20]))}"
            notes.append(f"{place}: this confirmed text has no item to check. Write each point as a bullet.")
        waiver = discussion.ledger.waiver_of_everything
        if waiver:
            place = f"{discussion.ledger.waivers_path}:{waiver.entry.line}"
            cure = "Run `discuss-guard migrate` to limit it to today's."
            notes.append(f"{place}: this entry names no items, so it waives all of them, later ones too. {cure}")
    return notes
