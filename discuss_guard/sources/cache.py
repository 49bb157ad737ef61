"""`<root>/.cache/`, which ignores itself in git. Whatever is missing or damaged there is made again."""

import json
import os
import stat

from discuss_guard.core.errors import GuardError
from discuss_guard.core.names import CACHE
from discuss_guard.sources.files import OPEN_FLAGS, read_file, remove, write_file


class Cache:
    def __init__(self, root: str) -> None:
        self.folder = os.path.join(root, CACHE)
        self._ready = False

    def path(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def read(self, name: str) -> bytes:
        try:
            return b"" if os.path.islink(self.folder) else read_file(self.path(name), name) or b""
        except (OSError, GuardError):
            return b""

    def read_json(self, name: str) -> dict[str, object]:
        try:
            data = json.loads(self.read(name))
        except (ValueError, RecursionError):
            return {}
        return data if isinstance(data, dict) else {}

    def write(self, name: str, data: bytes) -> None:
        write_file(self.writable(name), data, durable=False)

    def touch(self, name: str) -> float:
        """Returns the time by the file system's own clock, which is the one that mtimes come from."""
        path = self.writable(name)
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT | OPEN_FLAGS, 0o666))
        os.utime(path)
        return os.stat(path).st_mtime

    def writable(self, name: str) -> str:
        """The path, with nothing but a regular file in its way."""
        if not self._ready:
            _clear_unless(stat.S_IFDIR, self.folder)
            os.makedirs(self.folder, exist_ok=True)
            self._ready = True
            if self.read(".gitignore") != b"*\n":
                self.write(".gitignore", b"*\n")
        _clear_unless(stat.S_IFREG, self.path(name))
        return self.path(name)


def _clear_unless(kind: int, path: str) -> None:
    if os.path.lexists(path) and stat.S_IFMT(os.lstat(path).st_mode) != kind:
        remove(path)
