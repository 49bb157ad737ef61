"""Whether git already has an outline as it is on disk."""

from discuss_guard.config.workspace import Workspace
from discuss_guard.git.command import Git
from discuss_guard.model.discussion import Discussion
from discuss_guard.text.digest import content_of


def has_outline(revision: str, discussion: Discussion, workspace: Workspace) -> bool:
    """True if the revision exists, and has this outline with the same text."""
    blob = Git(workspace.top).attempt("cat-file", "blob", f"{revision}:{workspace.prefix}{discussion.outline_path}")
    return blob.status == 0 and content_of([blob.output]).digest == discussion.files.outline.digest
