"""What all the discussions of one check share."""

import enum
from collections.abc import Collection
from typing import NamedTuple, Protocol

from discuss_guard.model.config import Config
from discuss_guard.model.layout import Layout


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

    def exists(self, path: str) -> bool:
        """For a path from the workspace. True also where we cannot know, as outside the repository."""


class CheckContext(NamedTuple):
    root: str
    """Relative to the workspace."""
    config: Config
    layout: Layout
    now: float
    files: WorkspaceFiles
