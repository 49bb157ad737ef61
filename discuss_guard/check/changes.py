"""Which discussions a change touches, and what they were before it."""

from discuss_guard.check.loaded import LoadedDiscussions
from discuss_guard.check.options import CheckOptions
from discuss_guard.model.discussion import Change, Discussion
from discuss_guard.model.renames import earlier_keys
from discuss_guard.model.result import Scope
from discuss_guard.text.encoding import decode


def find_changes(loaded: LoadedDiscussions, options: CheckOptions) -> dict[str, Change]:
    """The change to each discussion that has one. A folder that only moved has none."""
    if loaded.earlier is None:
        return {}
    chose_scope = options.scope in (Scope.BASE, Scope.STAGED)
    earlier_context = loaded.context._replace(files=loaded.earlier.workspace_files)
    old_keys = earlier_keys(loaded.earlier.discussions, loaded.files)
    changes = {}
    for key in loaded.files:
        if key not in old_keys:
            changes[key] = Change(None, chose_scope)
            continue
        earlier = Discussion(old_keys[key], loaded.earlier.discussions[old_keys[key]], earlier_context)
        change = Change(earlier, chose_scope)
        if _is_touched(Discussion(key, loaded.files[key], loaded.context, change=change), earlier):
            changes[key] = change
    return changes


def _is_touched(discussion: Discussion, earlier: Discussion) -> bool:
    """True if its files changed, or if an item lost a record that lay elsewhere, such as an ADR."""
    if discussion.files.fingerprint != earlier.files.fingerprint:
        return True
    text = decode(discussion.files.outline.data or b"")
    may_link_elsewhere = any(start in text for start in ("../", "..\\", "](/", "[["))  # spares parsing the others
    return may_link_elsewhere and bool(discussion.newly_unrecorded)
