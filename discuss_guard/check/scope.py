"""Chooses the discussions to check: those that a change touches, those that are named, or all."""

import functools
import re
from collections.abc import Collection, Sequence

from discuss_guard.check.load import CheckOptions, EarlierFiles, LoadedDiscussions
from discuss_guard.check.result import Scope
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Change, Discussion
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.markdown.links import folders_above
from discuss_guard.project import find_key
from discuss_guard.rounds.compare import earlier_keys
from discuss_guard.text.digest import BLANK_DIGEST
from discuss_guard.text.encoding import decode
from discuss_guard.workspace.files import DiscussionFiles, File, FileKind
from discuss_guard.workspace.layout import is_never_a_record

_LEAVES_THE_FOLDER = r"""\.\.[/\\]|[(<"'=:]\s*/(?!/)|\[\["""  # a path upward, one from the top, or a wiki link


def find_changes(
    loaded: LoadedDiscussions, before: EarlierFiles, options: CheckOptions, among: Collection[str] | None = None
) -> dict[str, Change]:
    """The change to each discussion that has one, or to each of those `among` some keys. A mere move is none."""
    only_new_items_count = options.scope in (Scope.BASE, Scope.STAGED)
    earlier_context = loaded.context.with_files(before.workspace_files)
    old_keys = earlier_keys(before.discussions, loaded.files)
    names_at_base: dict[str, list[str]] = {}
    for path in before.paths_at_base:
        for owner in loaded.context.layout.possible_owners(path):
            names_at_base.setdefault(owner.key, []).append(owner.name)

    parents = loaded.merge_parents or [before]
    workspace_before = functools.cache(lambda: _discussions_of(parents, loaded.context))
    changes = {}
    touched: list[Discussion] = []
    for key in loaded.files if among is None else among:
        files = loaded.files[key]
        old_key = old_keys.get(key)
        earlier = Discussion(old_key, before.discussions[old_key], earlier_context) if old_key else None
        change = Change(earlier, only_new_items_count, touched, names_at_base.get(old_key or key, ()), workspace_before)
        discussion = Discussion(key, files, loaded.context, change=change)
        if earlier is None or _is_touched(discussion, loaded.files_as_git_sees.get(key, files), earlier):
            changes[key] = change
            touched.append(discussion)
    return changes


def _discussions_of(parents: Sequence[EarlierFiles], context: CheckContext) -> list[Discussion]:
    discussions = []
    for parent in parents:
        its_context = context.with_files(parent.workspace_files)
        discussions += [Discussion(key, files, its_context) for key, files in parent.discussions.items()]
    return discussions


def workspace_change(
    loaded: LoadedDiscussions, before: EarlierFiles | None, every_adr: bool = False
) -> WorkspaceChange:
    """Its context is the loaded one, and also knows the files that the change moves."""
    if before is None:
        return WorkspaceChange(loaded.context, loaded.context, every_adr=every_adr)
    context = loaded.context.with_moves(before.difference.moves())
    earlier = loaded.context.with_files(before.workspace_files)
    return WorkspaceChange(earlier, context, before.adrs_at_base, every_adr, before.difference.files_after)


def without_their_outline(
    loaded: LoadedDiscussions, before: EarlierFiles, touched: Sequence[Discussion]
) -> list[Discussion]:
    """The discussions whose outline the change deleted, or moved out of a folder that stays.

    Each is given a blank outline, so that its items count as withdrawn.
    """
    context = loaded.context
    earlier_context = context.with_files(before.workspace_files)
    gone_keys = before.discussions.keys() - earlier_keys(before.discussions, loaded.files).values()
    if not gone_keys:
        return []
    paths = [path for path in context.files.paths_under_root if not is_never_a_record(path)]
    remaining_folders = {folder for path in paths for folder in folders_above(path)}
    discussions = []
    deleted_paths = {path for path, new_path in context.moves.items() if new_path is None}
    for key in sorted(gone_keys):
        earlier = Discussion(key, before.discussions[key], earlier_context)
        if key not in remaining_folders and earlier.outline_path not in deleted_paths:
            continue
        if not context.files.exists(earlier.outline_path):  # an outline that exists was unreadable, not deleted
            blank = DiscussionFiles.of(earlier.files.outline_name, File(FileKind.OUTLINE, BLANK_DIGEST, 0, b""), {})
            discussions.append(Discussion(key, blank, context, change=Change(earlier, touched=touched)))
    return discussions


def _is_touched(discussion: Discussion, files_as_git_sees: DiscussionFiles, earlier: Discussion) -> bool:
    """True if its files changed, or if an item lost a record that lay elsewhere, such as an ADR."""
    if files_as_git_sees.fingerprint != earlier.files.fingerprint:
        return True
    text = decode(discussion.files.outline.data or b"")
    may_link_elsewhere = re.search(_LEAVES_THE_FOLDER, text) is not None  # spares parsing the others
    return may_link_elsewhere and bool(discussion.newly_unrecorded)


def keys_to_count(options: CheckOptions, loaded: LoadedDiscussions, changed_keys: Collection[str]) -> set[str]:
    """The discussions in scope. For Scope.ACTIVE that is every one, as only history tells which are active."""
    if options.scope != Scope.NAMED:
        return set(changed_keys if options.scope in (Scope.BASE, Scope.STAGED) else loaded.files)
    try:
        return {find_key(word, loaded.files, loaded.workspace, options.start) for word in options.keys}
    except GuardError as error:  # the key may name a discussion that could not be read, so say which those are
        raise GuardError(" ".join([str(error), *loaded.unchecked])) from None
