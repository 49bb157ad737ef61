"""Whether git already has a discussion's files as they are on disk."""

from collections.abc import Iterable

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.command import Git
from discuss_guard.text.digest import content_of


def has_files(revision: str, names: Iterable[str], discussion: Discussion, workspace: Workspace) -> bool:
    """True if the revision exists, and has each of the discussion's named files with the same text."""
    git = Git(workspace.top)
    files = {discussion.files.outline_name: discussion.files.outline, **discussion.files.records}
    for name in names:
        blob = git.attempt("cat-file", "blob", f"{revision}:{workspace.prefix}{discussion.path}/{name}")
        if blob.status or content_of([blob.output]).digest != files[name].digest:
            return False
    return True
