"""The one path from options to a result."""

from collections.abc import Callable, Sequence

from discuss_guard.check.applicable import applicable_to_change
from discuss_guard.check.discussions import CountedDiscussions, count_rounds
from discuss_guard.check.load import CheckOptions, LoadedDiscussions, NothingToCheck, load_revision, load_worktree
from discuss_guard.check.merge import findings_of_merge
from discuss_guard.check.result import Applicable, Result, Scope
from discuss_guard.check.scope import find_changes, keys_to_count, without_their_outline, workspace_change
from discuss_guard.check.snapshot_update import count_turn
from discuss_guard.check.unchecked import outlines_too_deep, outlines_too_large, unknown_counts
from discuss_guard.check.unrelated_commit import NO_STAGED_DISCUSSION
from discuss_guard.ledger.change_digest import DigestEntry, change_digest
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules import run_rules_on_all, unrecorded_decision
from discuss_guard.sources.config.discovery import find_workspace
from discuss_guard.sources.git.command import UNSHALLOW
from discuss_guard.workspace.config import Clock

Loader = Callable[[CheckOptions], LoadedDiscussions]


def run_check(options: CheckOptions, load: Loader | None = None) -> Result:
    """Checks one workspace. Unless `load` is given, the clock decides between a commit and the working tree."""
    if load is None:
        load = load_revision if options.clock == Clock.GIT else load_worktree
    folder = find_workspace(options.start) if options.record else None
    changes = count_turn(folder) if folder else {}
    try:
        loaded = load(options)
    except NothingToCheck as reason:
        return Result(options.clock, skip_reason=str(reason))
    before = loaded.earlier or loaded.at_head
    change = None
    if (before or options.every_adr) and options.scope != Scope.NAMED:
        change = workspace_change(loaded, before, options.every_adr)
        loaded = loaded._replace(context=change.context)
    if loaded.earlier:
        changes = find_changes(loaded, loaded.earlier, options)
    elif loaded.at_head:  # what git ignores is no uncommitted change
        changes = find_changes(loaded, loaded.at_head, options, among=loaded.files_as_git_sees) | changes
    keys = keys_to_count(options, loaded, changes)
    counted = count_rounds(loaded, keys, changes, options)
    if options.scope == Scope.ACTIVE:
        keys = {key for key in keys if key in changes or counted.discussions[key].is_active}
    discussions = [counted.discussions[key] for key in sorted(keys)]

    uncounted = unknown_counts(discussions, loaded, counted, options)
    unchecked = [*uncounted, *outlines_too_large(discussions)]
    if not options.keys:
        unchecked += [*loaded.unchecked, *outlines_too_deep(loaded, options)]
    count_notes = [] if uncounted else _count_notes(counted, keys)
    notes = [*loaded.notes, *count_notes, *loaded.context.config.warnings(), *_discussion_notes(discussions)]
    findings = run_rules_on_all(discussions, change)
    if loaded.merge_parents:
        findings = findings_of_merge(findings, loaded, options)
    checked_adrs = len(change.checked_adrs) if change else 0
    if options.scope == Scope.STAGED and not (discussions or checked_adrs or findings or notes or unchecked):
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
        is_history_truncated=not keys.isdisjoint(counted.history_truncated),
        changes=_digest(loaded, discussions, options),
        applicable=_applicable(loaded, options),
        notes=notes,
        unchecked=unchecked,
    )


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
    hunks = loaded.earlier.difference.hunks(loaded.context.decisions.folders)
    return applicable_to_change(hunks, earlier, loaded.context, loaded.workspace.top)


def _count_notes(counted: CountedDiscussions, keys: set[str]) -> list[str]:
    if counted.git_failure:
        return [f"Counting from the snapshot alone: {counted.git_failure}"]
    if keys & counted.count_truncated:
        return [f"This shallow clone hides history, so counts may be too low. {UNSHALLOW}"]
    return []


def _discussion_notes(discussions: Sequence[Discussion]) -> list[str]:
    notes = []
    for discussion in discussions:
        if discussion.files.outline.data is None:
            continue  # that is among the unchecked
        notes += discussion.unreadable_file_notes()
        if unrecorded_decision.looks_for_items(discussion) and discussion.outline.unread_lines:
            place = f"{discussion.outline_path}:{', '.join(map(str, discussion.outline.unread_lines[:20]))}"
            notes.append(f"{place}: this confirmed text has no item to check. Write each point as a bullet.")
    return notes
