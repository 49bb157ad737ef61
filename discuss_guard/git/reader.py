"""The discussions as they are in a commit, or in the index."""

import posixpath
from collections.abc import Collection, Mapping

from discuss_guard.config.workspace import Workspace
from discuss_guard.git.blobs import read_blobs
from discuss_guard.git.diff import SUBMODULE, SYMLINK, Blob, Changes
from discuss_guard.git.tree import Tree
from discuss_guard.model.files import DiscussionFiles, File
from discuss_guard.model.layout import Layout


class TreeReader:
    """One workspace in one tree. It is to git what Worktree is to the disk."""

    def __init__(self, tree: Tree, workspace: Workspace) -> None:
        self.tree = tree
        self.workspace = workspace
        self._root = workspace.prefix + workspace.root
        blobs = tree.blobs(self._root)
        self.is_root_a_link = blobs.pop(self._root, None) is not None
        """True if git holds the root as a symlink or a submodule."""
        self._blobs = {path.removeprefix(f"{self._root}/"): blob for path, blob in blobs.items()}

    @property
    def paths_under_root(self) -> Collection[str]:
        return self._blobs.keys()

    def exists(self, path: str) -> bool:
        if path.startswith(f"{self.workspace.root}/") and path.removeprefix(f"{self.workspace.root}/") in self._blobs:
            return True  # which spares us listing the whole tree
        return self.tree.exists(posixpath.normpath(self.workspace.prefix + path))

    def notes(self) -> list[str]:
        """A message for each outline that is skipped."""
        links = sorted(path for path, blob in self._blobs.items() if blob.mode == SYMLINK)
        outlines = filter(self.workspace.layout.is_outline_path, links)
        return [f"{self.workspace.root}/{path} is skipped: git holds it as a symlink." for path in outlines]

    def read_all(self, mtime: float) -> dict[str, DiscussionFiles]:
        """Every discussion's files. git keeps no mtimes, so they all get the one given."""
        layout = self.workspace.layout
        blobs = {path: blob for path, blob in outlines_and_records(self._blobs, layout).items() if blob}
        ids = {blob.id for blob in blobs.values()}
        contents = dict(read_blobs(self.tree.git, ids, [f"{self.tree.commit}:{self._root}"]))
        folders: dict[str, dict[str, File]] = {}
        for path, blob in blobs.items():
            content = contents[blob.id]
            for owner in layout.possible_owners(path):
                folders.setdefault(owner.key, {})[owner.name] = File(owner.kind, content.digest, mtime, content.data)
        return layout.discussions(folders)


def outlines_and_records(blobs: Mapping[str, Blob | None], layout: Layout) -> Changes:
    """Those of these paths under the root that can be outlines or records. One that cannot be read is None.

    A record that is a symlink counts by the text of the link.
    """
    kept: Changes = {}
    for path, blob in blobs.items():
        if not layout.possible_owners(path):
            continue
        is_submodule = blob is not None and blob.mode == SUBMODULE
        is_linked_outline = blob is not None and blob.mode == SYMLINK and layout.is_outline_path(path)
        kept[path] = None if is_submodule or is_linked_outline else blob
    return kept
