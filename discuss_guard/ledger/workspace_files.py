"""What the pure parts may ask about files beyond one discussion."""

from collections.abc import Collection
from typing import Protocol

from discuss_guard.text.digest import Content


class WorkspaceFiles(Protocol):
    """The workspace's files on disk, in the index or in a commit."""

    @property
    def paths_under_root(self) -> Collection[str]:
        """Every file under the root, relative to it."""

    @property
    def adr_paths(self) -> Collection[str]:
        """Every ADR, relative to the workspace."""

    def content(self, path: str) -> Content | None:
        """An outline, a record or an ADR, by its path from the workspace. None if it cannot be read."""

    def exists(self, path: str) -> bool:
        """For a path from the workspace. True also where we cannot know, as outside the repository."""
