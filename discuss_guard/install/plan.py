"""Changes to the user's files, gathered first so that they can be shown, or made, as a whole."""

import contextlib
import difflib
import os
from collections.abc import Iterator
from typing import NamedTuple

from discuss_guard.core.errors import GuardError
from discuss_guard.core.text import codec_of
from discuss_guard.sources.files import confine, read_file, write_file
from discuss_guard.sources.workspace import find_top, find_workspace, relative


class Place(NamedTuple):
    """Where things are set up: a workspace, or with --user the home folder."""

    folder: str
    top: str | None = None
    is_user: bool = False

    @classmethod
    def project(cls, start: str) -> "Place":
        top = find_top(start)
        workspace = find_workspace(start)
        # With a ~/.discuss, a folder below the home folder is still not the place for the user's own settings.
        return cls(workspace if workspace and workspace != cls.user().folder else top or start, top)

    @classmethod
    def user(cls) -> "Place":
        return cls(os.path.realpath(os.path.expanduser("~")), is_user=True)

    def path(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.folder, name))

    def name(self, path: str) -> str:
        return ("~/" if self.is_user else "") + relative(path, self.folder)

    def require_top(self, target: str) -> str:
        if self.top is None:
            cure = "Leave out --user." if self.is_user else "Run `git init` first."
            raise GuardError(f"{target} is set up in a git repository. {cure}")
        return self.top


class Edit(NamedTuple):
    old: str | None
    new: str | None
    executable: bool


class Plan:
    def __init__(self, place: Place) -> None:
        self.place = place
        self.edits: dict[str, Edit] = {}
        self.remarks: list[str] = []
        self.todos: list[str] = []
        self._forms: dict[str, tuple[str, str, str]] = {}  # each file's codec, BOM and line end

    def read(self, path: str) -> str | None:
        """The text with plain line ends. Writing restores the file's own form."""
        if path in self.edits:
            return self.edits[path].new
        data = read_file(self._real(path), self.place.name(path))
        if data is None:
            return None
        codec = codec_of(data)
        try:
            text = data.decode(codec, "surrogateescape")
        except UnicodeDecodeError:
            raise GuardError(f"{self.place.name(path)}:1: not valid text. Save it as UTF-8.") from None
        body = text.lstrip("\ufeff")
        line_end = "\r\n" if body.count("\r\n") == body.count("\n") > 0 else "\n"  # mixed ends stay as they are
        self._forms[path] = codec, text[: len(text) - len(body)], line_end
        return body.replace(line_end, "\n")

    def write(self, path: str, text: str | None, *, executable: bool = False) -> None:
        """None removes the file."""
        old = self.edits.pop(path).old if path in self.edits else self.read(path)
        if text != old or (executable and not os.access(path, os.X_OK)):
            self.edits[path] = Edit(old, text, executable)

    def write_rest(self, path: str, text: str, empty: str) -> None:
        """What is left without our part. If that is `empty` the file goes, unless the user has linked it."""
        self.write(path, None if text == empty and not os.path.islink(path) else text)

    def append(self, path: str, lines: str) -> None:
        text = self.read(path) or ""
        self.write(path, f"{text}\n{lines}" if text and not text.endswith("\n") else text + lines)

    def diff(self) -> Iterator[str]:
        for path, (old, new, _) in self.edits.items():
            before, after = ("/dev/null" if text is None else self.place.name(path) for text in (old, new))
            yield from difflib.unified_diff(
                (old or "").splitlines(), (new or "").splitlines(), before, after, lineterm=""
            )

    def apply(self) -> Iterator[str]:
        """Says what it did, file by file."""
        for path, (old, new, executable) in self.edits.items():
            if new is None:
                self._remove(path)
            else:
                self._save(path, new, executable)
            yield f"{'removed' if new is None else 'created' if old is None else 'updated'} {self.place.name(path)}"

    def _save(self, path: str, text: str, executable: bool) -> None:
        codec, bom, line_end = self._forms.get(path, ("utf-8", "", "\n"))
        real = self._real(path)
        if os.path.exists(real) and not os.access(real, os.W_OK):
            raise GuardError(f"{self.place.name(path)} is read-only, and was left alone. Make it writable first.")
        os.makedirs(os.path.dirname(real), exist_ok=True)
        write_file(real, (bom + text.replace("\n", line_end)).encode(codec, "surrogateescape"))
        if executable:
            os.chmod(real, os.stat(real).st_mode | 0o111)

    def _remove(self, path: str) -> None:
        os.unlink(path)
        with contextlib.suppress(OSError):  # folders go too, as far as they are empty
            while (path := os.path.dirname(path)) != self.place.folder and ".git" not in path.split(os.sep):
                os.rmdir(path)

    def _real(self, path: str) -> str:
        """People keep their own settings behind symlinks. A repository's must not lead out of it."""
        bounds = self.place.top or self.place.folder
        is_gits = ".git" in path.split(os.sep)  # which a linked worktree has elsewhere
        return os.path.realpath(path) if self.place.is_user or is_gits else confine(path, bounds, self.place.name(path))
