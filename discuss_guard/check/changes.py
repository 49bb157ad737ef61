"""Which discussions a change touches, and what they were before it."""

from discuss_guard.check.loaded import LoadedDiscussions
from discuss_guard.check.options import CheckOptions
from discuss_guard.check.result import Scope
from discuss_guard.ledger.discussion import Change, Discussion
from discuss_guard.rounds.renames import earlier_keys
from discuss_guard.text.encoding import decode
from discuss_guard.workspace.files import DiscussionFiles


def find_changes(loaded: LoadedDiscussions, options: CheckOptions) -> dict[str, Change]:
    """The change to each discussion that has one. A folder that only moved has none."""
    if loaded.earlier is None:
        return dict(loaded.turn_changes)
    ignores_old_debt = options.scope in (Scope.BASE, Scope.STAGED)
    earlier_context = loaded.context.with_files(loaded.earlier.workspace_files)
    old_keys = earlier_keys(loaded.earlier.discussions, loaded.files)
    names_at_base: dict[str, list[str]] = {}
    for path in loaded.earlier.paths_at_base:
        for owner in loaded.context.layout.possible_owners(path):
            names_at_base.setdefault(owner.key, []).append(owner.name)

    changes = {}
    touched: list[Discussion] = []
    for key, files in loaded.files.items():
        old_key = old_keys.get(key)
        earlier = Discussion(old_key, loaded.earlier.discussions[old_key], earlier_context) if old_key else None
        change = Change(earlier, ignores_old_debt, touched, names_at_base.get(old_key or key, ()))
        discussion = Discussion(key, files, loaded.context, change=change)
        if earlier is None or _is_touched(discussion, loaded.files_as_git_sees.get(key, files), earlier):
            changes[key] = change
            touched.append(discussion)
    return changes


def _is_touched(discussion: Discussion, files_as_git_sees: DiscussionFiles, earlier: Discussion) -> bool:
    """True if its files changed, or if an item lost a record that lay elsewhere, such as an ADR."""
    if files_as_git_sees.fingerprint != earlier.files.fingerprint:
        return True
    text = decode(discussion.files.outline.data or b"")
    may_link_elsewhere = any(start in text for start in ("../", "..\\", "](/", "[["))  # spares parsing the others
    return may_link_elsewhere and bool(discussion.newly_unrecorded)
