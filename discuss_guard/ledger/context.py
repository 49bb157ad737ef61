"""What all the discussions of one check share."""

import enum
import functools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from discuss_guard.markdown.fields import mentions_supersedes
from discuss_guard.markdown.links import WikiPages
from discuss_guard.text.encoding import decode
from discuss_guard.workspace.config import Config
from discuss_guard.workspace.files import WorkspaceFiles
from discuss_guard.workspace.layout import Layout

if TYPE_CHECKING:
    from discuss_guard.decisions.catalog import Decision, Decisions


class Source(enum.Enum):
    """Where a check reads its files."""

    WORKTREE = enum.auto()
    INDEX = enum.auto()
    REVISION = enum.auto()


class CheckContext:
    def __init__(
        self,
        root: str,
        config: Config,
        layout: Layout,
        now: float,
        files: WorkspaceFiles,
        loaded_decisions: Mapping[str, bytes] | None = None,
        moves: Mapping[str, str | None] = {},
    ) -> None:
        """`loaded_decisions` are texts by path, from a caller that loads only some of the workspace's decisions."""
        self.root = root
        """Relative to the workspace."""
        self.config = config
        self.layout = layout
        self.now = now
        self.files = files
        self._loaded_decisions = loaded_decisions
        self.moves = moves
        """The files that the change in hand took away, each with its new path if git knows one."""

    def data(self, path: str) -> bytes:
        """Empty for a file that is missing, or too large to parse."""
        content = self.files.content(path)
        return (content and content.data) or b""

    def differing_from(self, other: "CheckContext", paths: Iterable[str]) -> list[str]:
        """Those of the files that `other` lacks, or has with another text."""
        pairs = ((path, self.files.content(path), other.files.content(path)) for path in paths)
        return [path for path, own, others in pairs if own and (others is None or others.digest != own.digest)]

    @functools.cached_property
    def document_paths(self) -> list[str]:
        """The paths of every outline, record and ADR."""
        under_root = filter(self.layout.possible_owners, self.files.paths_under_root)
        return sorted([*(f"{self.root}/{name}" for name in under_root), *self.files.adr_paths])

    @functools.cached_property
    def decisions(self) -> "Decisions":
        from discuss_guard.decisions.catalog import Decisions  # most turns of the stop hook never need it

        return Decisions(self.root, self.config, self.layout, self.files)

    @functools.cached_property
    def superseding_decisions(self) -> list["Decision"]:
        """The loaded decisions that may have a Supersedes field."""
        texts = self._loaded_decisions
        if texts is None:
            texts = {path: self.data(path) for path in self.decisions.paths}
        paths = [path for path, data in texts.items() if mentions_supersedes(decode(data))]
        return [decision for path in paths if (decision := self.decisions.get(path))]

    @functools.cached_property
    def wiki_pages(self) -> WikiPages:
        """The files under the root, and then the ADRs."""
        under_root = [f"{self.root}/{name}" for name in sorted(self.files.paths_under_root)]
        return WikiPages([*under_root, *sorted(self.files.adr_paths)])

    def with_files(self, files: WorkspaceFiles) -> "CheckContext":
        return CheckContext(self.root, self.config, self.layout, self.now, files, self._loaded_decisions)

    def with_moves(self, moves: Mapping[str, str | None]) -> "CheckContext":
        return CheckContext(self.root, self.config, self.layout, self.now, self.files, self._loaded_decisions, moves)
