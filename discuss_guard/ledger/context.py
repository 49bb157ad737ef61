"""What all the discussions of one check share."""

import enum
import functools
from collections.abc import Mapping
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
            texts = {path: each.data or b"" for path in self.decisions.paths if (each := self.files.content(path))}
        paths = [path for path, data in texts.items() if mentions_supersedes(decode(data))]
        return [decision for path in paths if (decision := self.decisions.get(path))]

    @functools.cached_property
    def paths_by_tail(self) -> dict[str, list[str]]:
        """The files under the root and the ADRs, by each lower-case ending of their path: "a.md", "notes/a.md"..."""
        paths = [*(f"{self.root}/{name}" for name in self.files.paths_under_root), *self.files.adr_paths]
        by_tail: dict[str, list[str]] = {}
        for path in paths:
            tail = path.lower()
            while tail:
                by_tail.setdefault(tail, []).append(path)
                tail = tail.partition("/")[2]
        return by_tail

    @functools.cached_property
    def wiki_pages(self) -> WikiPages:
        """The files under the root, and then the ADRs."""
        under_root = [f"{self.root}/{name}" for name in sorted(self.files.paths_under_root)]
        return WikiPages([*under_root, *sorted(self.files.adr_paths)])

    def with_files(self, files: WorkspaceFiles) -> "CheckContext":
        return CheckContext(self.root, self.config, self.layout, self.now, files, self._loaded_decisions)

    def with_moves(self, moves: Mapping[str, str | None]) -> "CheckContext":
        return CheckContext(self.root, self.config, self.layout, self.now, self.files, self._loaded_decisions, moves)
