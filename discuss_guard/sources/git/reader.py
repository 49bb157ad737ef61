"""The discussions as they are in a commit, or in the index."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping

from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.diff import SUBMODULE, SYMLINK, Blob, Changes
from discuss_guard.sources.git.tree import Tree, read_blobs
from discuss_guard.text.digest import Content
from discuss_guard.workspace.adrs import is_decision_document, linked_adrs
from discuss_guard.workspace.files import DiscussionFiles, File, FileKind
from discuss_guard.workspace.layout import Layout


class TreeReader:
    """One workspace in one tree. It is to git what Worktree is to the disk."""

    def __init__(self, tree: Tree, workspace: Workspace, known: dict[str, Content] | None = None) -> None:
        """`known` are contents by blob id, which readers of similar trees can share."""
        self.tree = tree
        self.workspace = workspace
        self.known_contents = {} if known is None else known
        self._root = workspace.prefix + workspace.root
        self._adr_folders = adr_folders_from_top(workspace)
        blobs = tree.blobs(self._root, *self._adr_folders.values())
        self.is_root_a_link = self._root in blobs
        """True if git holds the root as a symlink or a submodule."""
        self._blobs = _below(self._root, blobs)
        self._adr_blobs: dict[str, Blob] = {}
        for folder, from_top in self._adr_folders.items():
            for name, blob in _below(from_top, blobs).items():
                if is_decision_document(name) and blob.mode != SUBMODULE:
                    self._adr_blobs[f"{folder}/{name}"] = blob
        self.paths_under_root: Collection[str] = self._blobs.keys()
        self.adr_paths: Collection[str] = self._adr_blobs.keys()

    def content(self, path: str) -> Content | None:
        blob = self._adr_blobs.get(path)
        if blob and blob.id not in self.known_contents:
            self._read(self._adr_blobs.values(), self._adr_folders.values())
        blob = blob or self._blobs.get(path.removeprefix(f"{self.workspace.root}/"))
        return self.known_contents.get(blob.id) if blob else None

    def exists(self, path: str) -> bool:
        if path.startswith(f"{self.workspace.root}/") and path.removeprefix(f"{self.workspace.root}/") in self._blobs:
            return True  # which spares us listing the whole tree
        return self.tree.exists(posixpath.normpath(self.workspace.prefix + path))

    def names_by_key(self, paths: Iterable[str]) -> dict[str, set[str]]:
        """These paths from the top of the repository, as the names that they have in each discussion."""
        names: dict[str, set[str]] = {}
        for path in paths:
            if path.startswith(f"{self._root}/"):
                for owner in self.workspace.layout.possible_owners(path.removeprefix(f"{self._root}/")):
                    names.setdefault(owner.key, set()).add(owner.name)
        return names

    def notes(self) -> list[str]:
        """A message for each outline, or folder of a discussion, that git holds as a symlink or a submodule."""
        layout = self.workspace.layout
        links = sorted(path for path, blob in self._blobs.items() if blob.mode in (SYMLINK, SUBMODULE))
        if not links:
            return []
        keys = layout.folders_with_outline(self._blobs)
        notes = []
        for path in links:
            is_named_like_a_file = re.search(r"\.[A-Za-z]+$", path) is not None
            may_be_folder = not is_named_like_a_file and layout.could_hold_discussion_files(path, keys)
            if layout.is_outline_path(path) or may_be_folder:
                kind = "symlink" if self._blobs[path].mode == SYMLINK else "submodule"
                notes.append(f"{self.workspace.root}/{path} is skipped: git holds it as a {kind}.")
        return notes

    def read_all(self, mtime: float) -> dict[str, DiscussionFiles]:
        """Every discussion's files. git keeps no mtimes, so they all get the one given."""
        layout = self.workspace.layout
        blobs = {path: blob for path, blob in outlines_and_records(self._blobs, layout).items() if blob}
        self._read(blobs.values(), [self._root])
        folders: dict[str, dict[str, File]] = {}
        for path, blob in blobs.items():
            content = self.known_contents[blob.id]
            for owner in layout.possible_owners(path):
                file = File(owner.kind, content.digest, mtime, content.data)
                if owner.kind == FileKind.OUTLINE:
                    adrs = linked_adrs(f"{self.workspace.root}/{path}", content.data, self.adr_paths)
                    file = file._replace(linked_adrs=adrs)
                folders.setdefault(owner.key, {})[owner.name] = file
        return layout.discussions(folders)

    def _read(self, blobs: Iterable[Blob], folders: Iterable[str]) -> None:
        ids = {blob.id for blob in blobs} - self.known_contents.keys()
        trees = [f"{self.tree.commit}:{folder}" for folder in folders]
        self.known_contents.update(read_blobs(self.tree.git, ids, trees))


def adr_folders_from_top(workspace: Workspace) -> dict[str, str]:
    """The path from the top of the repository for each of `adr_dirs` that is inside it."""
    folders = {folder: posixpath.normpath(workspace.prefix + folder) for folder in workspace.config().adr_dirs}
    return {folder: from_top for folder, from_top in folders.items() if from_top.split("/")[0] != ".."}


def _below(folder: str, blobs: Mapping[str, Blob]) -> dict[str, Blob]:
    """The blobs in the folder, by their paths from it."""
    return {path.removeprefix(f"{folder}/"): blob for path, blob in blobs.items() if path.startswith(f"{folder}/")}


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
