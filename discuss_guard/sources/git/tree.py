"""Reads a commit or the index: its files, their contents, and the discussions among them."""

import contextlib
import functools
import os
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import IO

from discuss_guard.errors import GuardError
from discuss_guard.markdown.links import folders_above
from discuss_guard.names import ADR_DIR_FILE, CONFIG, DEFAULT_ADR_DIRS, DEFAULT_ROOTS
from discuss_guard.sources.config.discovery import folders_upward
from discuss_guard.sources.config.workspace import Workspace, parse_config, prefix_of
from discuss_guard.sources.disk.files import DOCUMENT_LIMIT, too_large
from discuss_guard.sources.disk.paths import is_inside
from discuss_guard.sources.git.command import SUBMODULE, SYMLINK, Blob, Changes, Git, GitError, as_lines
from discuss_guard.text.digest import Content, content_of
from discuss_guard.workspace.files import DiscussionFiles, File, FileKind, parsable_outline
from discuss_guard.workspace.layout import Layout, is_decision_document, linked_adrs

WORKSPACE_MARKERS = (CONFIG, *DEFAULT_ROOTS)
_MARKER = re.compile("|".join(re.escape(f"/{marker}/") for marker in WORKSPACE_MARKERS))
_CHUNK = 1 << 20
_FETCH_OPTIONS = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin")


class Tree:
    """A commit, with any staged changes laid over it. Paths are from the top of the repository."""

    def __init__(self, git: Git, commit: str | None, staged: Changes | None = None) -> None:
        """`commit` is None before the first one."""
        self.git = git
        self.commit = commit
        self.staged = staged or {}

    @property
    def deletes_files(self) -> bool:
        return None in self.staged.values()

    def blobs(self, *paths: str) -> dict[str, Blob]:
        """The files at or below `paths`. With none given, all of them."""
        listing = self.git.text("ls-tree", "-r", "-z", self.commit, "--", *paths) if self.commit else ""
        blobs = {}
        for line in listing.split("\0")[:-1]:
            fields, _, path = line.partition("\t")
            mode, _, id = fields.split()
            blobs[path] = Blob(mode, id)
        folders = tuple(f"{path}/" for path in paths)
        for path, blob in self.staged.items():
            if blob is None:
                blobs.pop(path, None)
            elif not folders or f"{path}/".startswith(folders):
                blobs[path] = blob
        return blobs

    def exists(self, path: str) -> bool:
        """True also where we cannot know: outside the repository, in a submodule and behind a symlink."""
        if path in self._all_blobs or path in self._all_folders or path.split("/")[0] == "..":
            return True
        return any(_is_link(self._all_blobs.get(folder)) for folder in folders_above(path))

    def find_workspace(self, start: str, *, with_adrs: bool = True) -> Workspace | None:
        """The workspace as this tree has it, whatever is on disk. It is found as `discovery.find_workspace` does."""
        prefixes = {folder: prefix_of(folder, self.git.top) for folder in folders_upward(start)}
        names = (*WORKSPACE_MARKERS, *DEFAULT_ADR_DIRS, ADR_DIR_FILE)
        blobs = self.blobs(*(prefix + name for prefix in prefixes.values() for name in names))
        for folder, prefix in prefixes.items():
            roots = [root for root in DEFAULT_ROOTS if _has_folder(blobs, prefix + root)]
            if prefix + CONFIG in blobs or roots:
                return self._open_workspace(folder, blobs, roots[0] if roots else None)
        for folder, prefix in prefixes.items() if with_adrs else ():
            if prefix + ADR_DIR_FILE in blobs or any(_has_folder(blobs, prefix + name) for name in DEFAULT_ADR_DIRS):
                return self._open_workspace(folder, blobs, None)
        return None

    def workspaces_below(self, start: str) -> list[str]:
        """The folders at or below `start` that have a config file or a default root."""
        return workspaces_among(self._all_blobs, self.git.top, start)

    def _open_workspace(self, folder: str, blobs: Mapping[str, Blob], found_root: str | None) -> Workspace:
        prefix = prefix_of(folder, self.git.top)
        values = parse_config(self._read_settings(prefix + CONFIG, blobs))
        read_adr_dir = functools.partial(self._read_settings, prefix + ADR_DIR_FILE, blobs)
        return Workspace(folder, self.git.top, values, found_root, read_adr_dir)

    def _read_settings(self, path: str, blobs: Mapping[str, Blob]) -> bytes:
        """The bytes of a config file or an .adr-dir. Empty if there is none."""
        blob = blobs.get(path)
        if blob is None:
            return b""
        if blob.mode == SYMLINK:
            blob = self._follow_link(path, blob)
        if int(self.git.text("cat-file", "-s", blob.id)) > DOCUMENT_LIMIT:
            raise too_large(posixpath.basename(path))
        with self.git.stream("cat-file", "blob", blob.id) as output:
            return output.read()

    def _follow_link(self, path: str, link: Blob) -> Blob:
        link_text = self.git.text("cat-file", "blob", link.id)
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), link_text))
        blob = None if target.startswith(("/", "../")) else self.blobs(target).get(target)
        if blob is None or blob.mode == SYMLINK:
            raise GuardError(f"{posixpath.basename(path)} is a symlink to no committed file. Put the real file there.")
        return blob

    @functools.cached_property
    def _all_blobs(self) -> dict[str, Blob]:
        return self.blobs()

    @functools.cached_property
    def _all_folders(self) -> set[str]:
        parents = {posixpath.dirname(path) for path in self._all_blobs}
        return {"."}.union(*(folders_above(f"{parent}/") for parent in parents))


def workspaces_among(paths: Iterable[str], top: str, start: str) -> list[str]:
    """The folders at or below `start` in which one of these paths from `top` is a config file or in a default root."""
    prefixes = {found.string[: found.start()] for path in paths if (found := _MARKER.search(f"/{path}/"))}
    folders = (os.path.normpath(top + prefix) for prefix in prefixes)
    return sorted(folder for folder in folders if is_inside(folder, start))


class SparseCheckout:
    """The tracked files that a sparse checkout leaves out. git is started at the first question, and only once."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def leaves_out(self, path: str) -> bool:
        """For a file or a folder that is not on disk, by its path from the workspace."""
        return self._left_out is not None and self._left_out.exists(posixpath.normpath(self._workspace.prefix + path))

    @functools.cached_property
    def _left_out(self) -> Tree | None:
        """None if there is no git to ask."""
        if self._workspace.top is None:
            return None
        try:
            git = Git(self._workspace.top)
            entries = git.text("ls-files", "-z", "-t", "--stage").split("\0")
        except GitError:
            return None
        blobs: Changes = {}
        for entry in entries:
            if entry.startswith("S "):  # the tag for skip-worktree
                fields, _, path = entry.partition("\t")
                _, mode, id, _ = fields.split()
                blobs[path] = Blob(mode, id)
        return Tree(git, None, blobs)


def read_blobs(git: Git, ids: Collection[str], trees: Iterable[str]) -> Iterator[tuple[str, Content]]:
    """Each blob's id and content, from one git process. `trees` name their folders, as in "COMMIT:PATH"."""
    if not ids:
        return
    _fetch_missing(git, ids, trees)
    with git.stream("cat-file", "--batch", "--buffer", stdin=[as_lines(ids)]) as output:
        for id in ids:
            header = output.readline().split()
            if len(header) != 3:
                raise GitError(f"git cannot read the object {id}. Fetch again, or run `git fsck`.")
            yield id, content_of(_chunks(output, int(header[2])))
            output.read(1)  # the line end after each object


def _fetch_missing(git: Git, ids: Collection[str], trees: Iterable[str]) -> None:
    """In a partial clone, fetches the blobs in one go. Reading them would fetch them one by one."""
    remote = git.promisor_remote
    if remote is None:
        return
    objects = git.text("rev-list", "--objects", "--missing=print", "--ignore-missing", "--stdin", stdin=list(trees))
    missing = set(re.findall(r"(?m)^\?(\w+)", objects)).intersection(ids)
    if missing:
        no_negotiation = ("-c", "fetch.negotiationAlgorithm=noop")
        with contextlib.suppress(GitError):  # reading a blob then fetches it, or says why it cannot
            git.text(*no_negotiation, "fetch", *_FETCH_OPTIONS, "--", remote, stdin=sorted(missing))


def _chunks(stream: IO[bytes], size: int) -> Iterator[bytes]:
    while size and (chunk := stream.read(min(size, _CHUNK))):
        size -= len(chunk)
        yield chunk


def _is_link(blob: Blob | None) -> bool:
    return blob is not None and blob.mode in (SYMLINK, SUBMODULE)


def _has_folder(blobs: Mapping[str, Blob], folder: str) -> bool:
    return _is_link(blobs.get(folder)) or any(path.startswith(f"{folder}/") for path in blobs)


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
        links = sorted(path for path, blob in self._blobs.items() if _is_link(blob))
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
                    data = parsable_outline(content.data)
                    adrs = linked_adrs(f"{self.workspace.root}/{path}", data, self.adr_paths)
                    file = file._replace(data=data, linked_adrs=adrs)
                folders.setdefault(owner.key, {})[owner.name] = file
        return layout.discussions(folders)

    def _read(self, blobs: Iterable[Blob], folders: Iterable[str]) -> None:
        ids = {blob.id for blob in blobs} - self.known_contents.keys()
        trees = [f"{self.tree.commit}:{folder}" for folder in folders]
        self.known_contents.update(read_blobs(self.tree.git, ids, trees))


def open_root(tree: Tree, workspace: Workspace) -> TreeReader:
    reader = TreeReader(tree, workspace)
    if reader.is_root_a_link:
        raise linked_root(workspace)
    return reader


def linked_root(workspace: Workspace) -> GitError:
    cure = "Set `root` to the real folder, or use -C."
    return GitError(f"{workspace.root} is a symlink or a submodule to git. {cure}")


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
