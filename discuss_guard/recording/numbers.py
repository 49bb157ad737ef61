"""The numbers that a folder's decisions hold, or once held."""

import os
import posixpath

from discuss_guard.decisions.ids import numbered_names
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.retired_numbers import linked_names_in
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.command import Git, GitError
from discuss_guard.sources.worktree.scan import Scan

# No plumbing command does this in one call, so the options override whatever the user's config could change.
_ONLY_PATHS = ("--format=", "--name-only", "-z", "--root", "--no-renames", "--no-follow", "--no-show-signature")


def names_with_numbers(workspace: Workspace, context: CheckContext, folder: str) -> set[str]:
    """The names in the folder whose numbers are not free: of files, even blank ones, of links, and of deleted files.

    A file that was only renumbered has given up its old number.
    """
    on_disk = Scan(os.path.join(workspace.folder, folder), workspace.folder).files.keys()
    committed = _names_in_history(workspace, folder)
    titles = {name.rest for name in numbered_names(on_disk) if name.has_title}
    renumbered = {name.name for name in numbered_names(committed) if name.rest in titles}
    return on_disk | (committed - renumbered) | linked_names_in(folder, context, context.document_paths)


def _names_in_history(workspace: Workspace, folder: str) -> set[str]:
    """Empty without git, and before the first commit."""
    if workspace.top is None:
        return set()
    start = f"{posixpath.normpath(workspace.prefix + folder)}/"
    try:
        paths = Git(workspace.top).text("log", *_ONLY_PATHS, "HEAD", "--", start)
    except GitError:
        return set()
    return {path.removeprefix(start) for path in paths.split("\0") if path}
