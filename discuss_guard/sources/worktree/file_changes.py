"""Writes the user's files, all or none. `Project.writing` holds the lock meanwhile."""

import contextlib
import difflib
import os
from collections.abc import Callable, Collection, Iterator

from discuss_guard.errors import GuardError, Malformed
from discuss_guard.markdown.conflicts import conflict_line
from discuss_guard.markdown.document import Document, parse
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.files import read_file, remove, write_users_file
from discuss_guard.sources.disk.interrupts import on_interrupt
from discuss_guard.sources.disk.paths import confine
from discuss_guard.text.encoding import decode, encode_like, is_unicode

_TEMP_FOLDER = ".discuss-guard.tmp"


class FileChanges:
    """New contents for several files, which are written all or not at all. Paths are relative to the workspace."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._old: dict[str, bytes | None] = {}
        self._new: dict[str, bytes] = {}
        self._moves: dict[str, str] = {}

    def read(self, path: str) -> bytes:
        """The file's bytes with the changes so far, or none. Refuses a file that we could not write back."""
        if path in self._new:
            return self._new[path]
        real_path = self._real_path(path)
        data = self._old[path] = read_file(real_path, path)
        if data is None:
            return b""
        if not is_unicode(data):
            raise GuardError(f"{path} is not valid UTF-8, so we cannot add to it. Save it as UTF-8.")
        if not os.access(real_path, os.W_OK):
            raise GuardError(f"{path}: Permission denied. Make it writable.")
        refuse_conflict(path, data)
        return data

    def set(self, path: str, data: bytes) -> None:
        """Gives a file that has been `read` these bytes."""
        self._new[path] = data

    def edit(self, path: str, new_text: Callable[[Document], str]) -> Document:
        """Gives the file a new text in its own encoding, and returns that as it will be read. Edits add up."""
        data = self.read(path)
        edited = encode_like(new_text(parse(data)).encode(errors="replace").decode(), data)
        if edited != data:
            self.set(path, edited)
        return parse(edited)

    def move(self, path: str, new_path: str) -> None:
        """Renames the file, after any edit of it."""
        if os.path.lexists(os.path.join(self._workspace.folder, new_path)):
            raise GuardError(f"{new_path} is in the way. Rename it.")
        if os.path.islink(os.path.join(self._workspace.folder, path)):
            raise GuardError(f"{path} is a symlink. Put the real file there.")
        self._moves[self._real_path(path)] = self._real_path(new_path)

    @property
    def paths(self) -> Collection[str]:
        return self._new.keys()

    def diff(self) -> Iterator[str]:
        """The lines of a unified diff."""
        for path, data in self._new.items():
            old_data = self._old[path]
            old_name = "/dev/null" if old_data is None else path
            old_lines, new_lines = decode(old_data or b"").splitlines(), decode(data).splitlines()
            yield from difflib.unified_diff(old_lines, new_lines, old_name, path, lineterm="")

    def write(self) -> None:
        """An interrupt waits for the file in hand, and then all is undone. Nothing interrupts the undoing."""
        interrupts: list[int] = []
        with on_interrupt(lambda number, _: interrupts.append(number)), contextlib.ExitStack() as undo:
            for path, data in self._new.items():
                real_path = self._real_path(path)
                self._make_folder(os.path.dirname(real_path), undo)
                write_without_litter(real_path, data)
                undo.callback(_restore, real_path, self._old[path])
                if interrupts:
                    raise KeyboardInterrupt
            for real_path, new_path in self._moves.items():
                os.rename(real_path, new_path)
                undo.callback(os.rename, new_path, real_path)
            undo.pop_all()

    def _make_folder(self, folder: str, undo: contextlib.ExitStack) -> None:
        if not os.path.isdir(folder):
            self._make_folder(os.path.dirname(folder), undo)
            os.makedirs(folder, exist_ok=True)
            undo.callback(os.rmdir, folder)

    def _real_path(self, path: str) -> str:
        folder = self._workspace.folder
        boundary = self._workspace.top if path.startswith("../") else None  # an ADR may lie above the workspace
        real_path = confine(os.path.join(folder, path), boundary or folder, path)
        if os.path.isfile(os.path.dirname(real_path)):
            raise GuardError(f"{os.path.dirname(path)} is a file, and we need a folder there. Rename it.")
        self._refuse_linked_folder(path)
        return real_path

    def _refuse_linked_folder(self, path: str) -> None:
        """Below the root we never read through a folder's symlink, so a file written there would not count."""
        folder = os.path.dirname(path)
        while folder.startswith(f"{self._workspace.root}/"):
            if os.path.islink(os.path.join(self._workspace.folder, folder)):
                raise GuardError(f"{folder} is a symlink, and no file behind it is read. Put the real folder there.")
            folder = os.path.dirname(folder)


def refuse_conflict(path: str, data: bytes) -> None:
    line = conflict_line(data)
    if line is not None:
        raise Malformed(path, line, "this is git's conflict marker, so nothing was written. Settle the conflict first.")


def _restore(real_path: str, old_data: bytes | None) -> None:
    if old_data is None:
        os.unlink(real_path)
    else:
        write_without_litter(real_path, old_data)


def write_without_litter(real_path: str, data: bytes) -> None:
    """The temporary file lies in a folder that git ignores. If we are killed, the next write beside it removes that."""
    folder = os.path.join(os.path.dirname(real_path), _TEMP_FOLDER)
    remove(folder)
    try:
        os.mkdir(folder)
        with open(os.path.join(folder, ".gitignore"), "wb") as file:
            file.write(b"*\n")
        write_users_file(real_path, data, temp=os.path.join(folder, "new"))
    except OSError as error:
        raise OSError(error.errno, error.strerror, real_path) from None
    finally:
        remove(folder)
