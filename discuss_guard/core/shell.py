"""The commands that findings print. Each one clears its finding when pasted into a POSIX shell."""

import posixpath
from typing import NamedTuple

from discuss_guard.core.globs import has_magic
from discuss_guard.core.wording import shell_word


class Shell(NamedTuple):
    program: str = "discuss-guard"
    """Already quoted, with -C if that is needed."""
    workspace: str = "."
    """The way from where the command will be pasted to the workspace."""
    prefix: str = ""
    """The way from the top of the repository to the workspace: empty, or ending in a slash."""
    sees: str = "files"
    """What the check looks at, and so how far a fix must go: files, index or commits."""

    def guard(self, *words: str, writes: str) -> str:
        command = " ".join([self.program, *map(shell_word, words)])
        return command if self.sees == "files" else f"{command} && {self.add(writes)}"

    def add(self, *paths: str) -> str:
        return f"git add -- {self._pathspecs(paths)}{self._commit('Record a discussion', paths)}"

    def rename(self, old: str, new: str) -> str:
        paths = " ".join(shell_word(posixpath.normpath(f"{self.workspace}/{path}")) for path in (old, new))
        if self.sees == "files":
            return f"mv -n -- {paths}"
        return f"git mv -- {paths}{self._commit('Renumber a decision', (old, new))}"

    def _commit(self, subject: str, paths: tuple[str, ...]) -> str:
        return f" && git commit -m '{subject}' -- {self._pathspecs(paths)}" if self.sees == "commits" else ""

    def _pathspecs(self, paths: tuple[str, ...]) -> str:
        # Named from the top, since git runs a commit hook there and the user may be anywhere.
        full = (self.prefix + path for path in paths)
        return " ".join(shell_word(f":(top,literal){path}" if has_magic(path) else f":/{path}") for path in full)
