"""Changes to the user's files, gathered first so that they can be shown, or made, as a whole."""

import contextlib
import difflib
import os
from collections.abc import Iterator
from typing import NamedTuple

from discuss_guard.errors import GuardError
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.sources.disk.files import has_hard_link, read_file
from discuss_guard.sources.disk.paths import confine
from discuss_guard.sources.worktree.file_changes import write_without_litter
from discuss_guard.text.encoding import TextFile, decode

_SCRIPT_LIMIT = 1 << 20


def read_script(path: str) -> str:
    """The start of a script, for searching only. It is empty if unreadable, and a binary file is no error."""
    try:
        with open(path, "rb") as file:
            return decode(file.read(_SCRIPT_LIMIT))
    except OSError:
        return ""


class Edit(NamedTuple):
    """One file's text before and after. None means that the file does not exist."""

    old: str | None
    new: str | None
    executable: bool


class Plan:
    """Pending edits to files in one scope. `read` sees them at once, and the disk only on `apply`."""

    def __init__(self, scope: InstallScope) -> None:
        self.scope = scope
        self.edits: dict[str, Edit] = {}
        self.notes: list[str] = []  # what the user should know about the edits
        self.todos: list[str] = []  # what the user must do by hand
        self._files: dict[str, TextFile] = {}

    def read(self, path: str) -> str | None:
        """The file's text with plain line ends, or None if there is no such file."""
        if path in self.edits:
            return self.edits[path].new
        name = self.scope.display_name(path)
        data = read_file(self._real_path(path), name)
        if data is None:
            return None
        self._files[path] = TextFile(data)
        try:
            return self._files[path].text
        except UnicodeDecodeError:
            raise GuardError(f"{name}:1: not valid text. Save it as UTF-8.") from None

    def read_or_empty(self, path: str) -> str:
        """The file's text, which is empty if there is no such file."""
        return self.read(path) or ""

    def write(self, path: str, text: str, *, executable: bool = False) -> None:
        """Plans to give the file this text. It keeps its encoding and line ends, unless it is to be executed."""
        self._add_edit(path, text, executable)

    def remove(self, path: str) -> None:
        """Plans to remove the file."""
        self._add_edit(path, None, executable=False)

    def remove_or_write(self, path: str, text: str) -> None:
        """Plans to remove a file that we created. If the user has made it a link, it stays and gets `text`."""
        if not os.path.islink(path) and not has_hard_link(path):
            self.remove(path)
        else:
            self.write(path, text)

    def diff(self) -> Iterator[str]:
        """The lines of a unified diff of all the edits."""
        for path, edit in self.edits.items():
            name = self.scope.display_name(path)
            old_name = "/dev/null" if edit.old is None else name
            new_name = "/dev/null" if edit.new is None else name
            old_lines = (edit.old or "").splitlines()
            new_lines = (edit.new or "").splitlines()
            yield from difflib.unified_diff(old_lines, new_lines, old_name, new_name, lineterm="")

    def apply(self) -> Iterator[str]:
        """Makes the edits as it is iterated, and yields a line about each, such as "created AGENTS.md"."""
        for path, edit in self.edits.items():
            name = self.scope.display_name(path)
            if edit.new is None:
                self._delete(path)
                yield f"removed {name}"
            else:
                self._save(path, edit.new, edit.executable)
                verb = "created" if edit.old is None else "updated"
                yield f"{verb} {name}"

    def _add_edit(self, path: str, new: str | None, executable: bool) -> None:
        """Replaces any earlier edit of the file. An edit that would change nothing is dropped."""
        earlier = self.edits.pop(path, None)
        old = earlier.old if earlier else self.read(path)
        if new != old or (executable and not _can_be_executed(path)):
            self.edits[path] = Edit(old, new, executable)

    def _save(self, path: str, text: str, executable: bool) -> None:
        real_path = self._real_path(path)
        if os.path.exists(real_path) and not os.access(real_path, os.W_OK):
            name = self.scope.display_name(path)
            raise GuardError(f"{name} is read-only, and was left alone. Make it writable first.")
        old_file = TextFile() if executable else self._files.get(path, TextFile())
        os.makedirs(os.path.dirname(real_path), exist_ok=True)
        write_without_litter(real_path, old_file.with_text(text))
        if executable:
            os.chmod(real_path, os.stat(real_path).st_mode | 0o111)

    def _delete(self, path: str) -> None:
        """Deletes the file, and the folders that this leaves empty."""
        os.unlink(path)
        folder = os.path.dirname(path)
        with contextlib.suppress(OSError):  # rmdir fails at the first folder that is not empty
            while self.scope.may_remove_folder(folder) and not self.scope.is_in_git_folder(folder):
                os.rmdir(folder)
                folder = os.path.dirname(folder)

    def _real_path(self, path: str) -> str:
        """The path with symlinks resolved. Raises GuardError if one leads out of the project."""
        # People keep their own settings behind symlinks, and a linked worktree has its .git folder elsewhere.
        if self.scope.is_user or self.scope.is_in_git_folder(path):
            return os.path.realpath(path)
        boundary = self.scope.top or self.scope.folder
        return confine(path, boundary, self.scope.display_name(path))


def _can_be_executed(script_path: str) -> bool:
    return os.access(script_path, os.X_OK) and "\r\n" not in read_script(script_path)
