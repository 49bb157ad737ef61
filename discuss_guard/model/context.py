"""What all the discussions of one check share."""

import enum
from collections.abc import Collection
from typing import NamedTuple, Protocol

from discuss_guard.model.config import Config
from discuss_guard.model.layout import Layout
from discuss_guard.text.digest import Content


class Source(enum.Enum):
    """Where a check reads its files."""

    WORKTREE = enum.auto()
    INDEX = enum.auto()
    REVISION = enum.auto()


class WorkspaceFiles(Protocol):
    """The workspace's files in one source."""

    @property
    def paths_under_root(self) -> Collection[str]:
        """Every file under the root, relative to it."""

    @property
    def adr_paths(self) -> Collection[str]:
        """Every ADR, relative to the workspace."""

    def content(self, path: str) -> Content | None:
        """A record or an ADR, by its path from the workspace. None if it is no regular file."""

    def exists(self, path: str) -> bool:
        """For a path from the workspace. True also where we cannot know, as outside the repository."""


class CheckContext(NamedTuple):
    root: str
    """Relative to the workspace."""
    config: Config
    layout: Layout
    now: float
    files: WorkspaceFiles
