"""A workspace as it is on disk: its config, files, decisions and discussions, and the one way to change them."""

import contextlib
import functools
import os
import posixpath
import sys
import time
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.names import DEFAULT_ROOTS
from discuss_guard.sources.config.discovery import find_top, find_workspace
from discuss_guard.sources.config.workspace import Workspace, open_workspace
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.text.escaping import shell_word
from discuss_guard.text.wording import did_you_mean

if TYPE_CHECKING:  # the hooks wait for every import, so what only some callers need is loaded by its method
    from discuss_guard.decisions.catalog import Decision, Decisions
    from discuss_guard.ledger.discussion import Discussion
    from discuss_guard.sources.git.tree import SparseCheckout
    from discuss_guard.sources.worktree.file_changes import FileChanges


class Project:
    """Nothing but the config is read until it is asked for. Paths are relative to `folder`."""

    def __init__(self, workspace: Workspace, start: str | None = None) -> None:
        self.workspace = workspace
        self.folder = workspace.folder
        self.config = workspace.config()
        self._start = start or workspace.folder
        self._context: CheckContext | None = None
        self._files: Worktree | None = None

    @classmethod
    def open(cls, start: str, *, with_adrs: bool = True) -> "Project":
        """The project of a command that is typed in `start`. Where there is none yet, the top of the repository.

        If `with_adrs` is set, a folder that has only ADRs is a project too.
        """
        folder = find_workspace(start, with_adrs=with_adrs) or find_top(start) or start
        return cls(open_workspace(folder), start)

    @classmethod
    def at(cls, folder: str) -> "Project":
        """The project in exactly this folder."""
        return cls(open_workspace(folder))

    @property
    def has_root(self) -> bool:
        return os.path.isdir(self.workspace.root_path)

    @property
    def files(self) -> Worktree:
        if self._files is None:
            self._files = Worktree(self.workspace)
        return self._files

    @property
    def context(self) -> CheckContext:
        if self._context is None:
            workspace = self.workspace
            self._context = CheckContext(workspace.root, self.config, workspace.layout, time.time(), self.files)
        return self._context

    @property
    def decisions(self) -> "Decisions":
        return self.context.decisions

    def discussion(self, key: str) -> "Discussion":
        """The discussion, with no rounds counted."""
        from discuss_guard.ledger.discussion import Discussion

        return Discussion(key, self.files.read(key), self.context)

    def find_key(self, word: str) -> str:
        """The key that a KEY argument means."""
        if not self.has_root:
            root = self.workspace.root
            raise GuardError(f"no {root} folder here or above, so no discussion is called {word}. Use -C to say where.")
        return find_key(word, self.files.folders, self.workspace, self._start)

    def find_decision(self, argument: str, key: str | None = None) -> "Decision":
        """The decision that a DECISION argument means: a path, an ADR's id, KEY/D03, or a number in `key`."""
        folders = [os.path.join(self.folder, self.workspace.root, key)] if key else []
        folders += [self._start, self.folder]
        for folder in folders:
            if decision := self.decisions.get(relative(os.path.join(folder, argument), self.folder)):
                return decision
        fits = list(filter(None, map(self.decisions.get, self._paths_with_id(argument, key))))
        if len(fits) > 1:
            paths = ", ".join(each.path for each in fits)
            raise GuardError(f"{argument} names several decisions. Give one of: {paths}")
        if not fits:
            raise GuardError(
                f"{argument} names no decision. Give a path that `discuss-guard list` shows, an ADR's id, or KEY/D03."
            )
        return fits[0]

    def _paths_with_id(self, argument: str, key: str | None) -> list[str]:
        """The id of an ADR that has no number is its file's name."""
        from discuss_guard.decisions.ids import DecisionId

        key_word, _, last_word = argument.rpartition("/")
        id = DecisionId.parse(last_word)
        if id is None:
            return [path for path in self.files.adr_paths if posixpath.basename(path) == f"{argument}.md"]
        if not key_word:
            return self.decisions.with_id(id, key)
        paths = self.decisions.with_id(id, self.find_key(key_word))
        return [path for path in paths if path not in self.files.adr_paths]

    @contextlib.contextmanager
    def writing(self) -> "Iterator[FileChanges]":
        """Holds the lock, and at the end writes all the changes or none.

        The files are read again inside the block, and after it. What was taken from them before may be outdated.
        """
        from discuss_guard.sources.worktree.file_changes import FileChanges

        self.refuse_sparse_checkout()
        with self._locked():
            self._files = self._context = None
            changes = FileChanges(self.workspace)
            yield changes
            changes.write()
        self._files = self._context = None

    def refuse_sparse_checkout(self) -> None:
        """Where records are left out, a writer would reuse their numbers and their paths."""
        has_known_root = self.has_root or "root" in self.workspace.config_values
        roots = [self.workspace.root] if has_known_root else DEFAULT_ROOTS
        left_out = [folder for folder in (*roots, *self.config.adr_dirs) if self.sparse_checkout.leaves_out(folder)]
        if left_out:
            raise GuardError(f"{left_out_message(self.workspace, left_out)}. Nothing was written.")

    @functools.cached_property
    def sparse_checkout(self) -> "SparseCheckout":
        from discuss_guard.sources.git.tree import SparseCheckout

        return SparseCheckout(self.workspace)

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        """Keeps out other writers, and the stop hook if there is a root. A team with only ADRs gets no root."""
        from discuss_guard.sources.disk.lock import locked_path
        from discuss_guard.sources.disk.user_cache import entry_path
        from discuss_guard.sources.snapshot.cache import Cache
        from discuss_guard.sources.snapshot.lock import COMMAND_TIMEOUT_SECONDS, LOCK_FILE, locked

        path = self.workspace.top or self.folder  # the workspaces of one repository may share an ADR folder
        if sys.platform == "win32":  # it cannot lock a folder
            path = Cache(entry_path("locks", path)).writable_path(LOCK_FILE)
        with contextlib.ExitStack() as locks:
            locks.enter_context(locked_path(path, COMMAND_TIMEOUT_SECONDS))
            if self.has_root:
                with contextlib.suppress(OSError):  # the stop hook cannot write to a read-only cache either
                    locks.enter_context(locked(self.workspace.cache, COMMAND_TIMEOUT_SECONDS))
            yield


def left_out_message(workspace: Workspace, folders: Sequence[str]) -> str:
    """Says that a sparse checkout leaves out files of these folders, and gives the cure. It has no full stop."""
    words = " ".join(shell_word(posixpath.normpath(workspace.prefix + folder)) for folder in folders)
    return f"this sparse checkout leaves out files of {words}. At the top, run `git sparse-checkout add {words}`"


def find_key(word: str, keys: Collection[str], workspace: Workspace, start: str) -> str:
    """The key that a KEY argument means: a key, a topic, or a path from the folder `start`."""
    if word in keys:
        return word
    root = workspace.root
    word_as_path = relative(os.path.realpath(os.path.join(start, word)), workspace.folder)
    by_spelling = {_normalized(key): key for key in keys}
    wanted = _normalized(word)
    for path in (_normalized(word_as_path), wanted):
        parts = path.removeprefix(f"{root}/").split("/")
        for folder in ("/".join(parts[:2]), parts[0]):  # a key has two folders, or one
            if path.startswith(f"{root}/") and folder in by_spelling:
                return by_spelling[folder]

    fits = [key for spelling, key in by_spelling.items() if wanted in (spelling, posixpath.basename(spelling))]
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise GuardError(f"{word} is the topic of several discussions. Name one of: {', '.join(sorted(fits))}")
    if keys:
        raise GuardError(f"no discussion is called {word}. {did_you_mean(word, sorted(keys))}")
    raise GuardError(f"no discussion is called {word}. There is none under {root}.")


def _normalized(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(path.replace("\\", "/")))
