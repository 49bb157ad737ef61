"""The cache folder in the root, which ignores itself in git. Whatever is missing or damaged there is made again."""

import json
import os
import stat

from discuss_guard.names import CACHE, CACHE_IN_SHARED_ROOT, DEFAULT_ROOTS
from discuss_guard.sources.disk.files import OPEN_FLAGS, read_or_empty, remove, write_file

_IGNORE_ALL = b"*\n"
_OWNER_ONLY = 0o700  # it holds copies of outlines, which may be private


class Cache:
    def __init__(self, root_path: str) -> None:
        # A root such as docs/ is also used by other tools, so a .cache there may be theirs.
        is_only_ours = root_path.replace(os.sep, "/").endswith(tuple(f"/{root}" for root in DEFAULT_ROOTS))
        self.name = CACHE if is_only_ours else CACHE_IN_SHARED_ROOT
        self.folder = os.path.join(root_path, self.name)
        self._has_folder = False

    def path(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def read(self, name: str) -> bytes:
        """The file's bytes. Empty if it is missing or cannot be read."""
        return b"" if os.path.islink(self.folder) else read_or_empty(self.path(name))

    def read_json(self, name: str) -> dict[str, object]:
        """The file's JSON object. Empty if it holds none."""
        try:
            data = json.loads(self.read(name))
        except (ValueError, RecursionError):
            return {}
        return data if isinstance(data, dict) else {}

    def write(self, name: str, data: bytes) -> None:
        write_file(self.writable_path(name), data, durable=False)

    def write_json(self, name: str, value: object) -> None:
        self.write(name, json.dumps(value).encode())

    def touch(self, name: str) -> float:
        """Returns the time by the file system's own clock, which is the one that mtimes come from."""
        path = self.writable_path(name)
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT | OPEN_FLAGS, 0o666))
        os.utime(path)
        return os.stat(path).st_mtime

    def writable_path(self, name: str) -> str:
        """The file's path, once its folder exists and nothing but a regular file is in its way."""
        if not self._has_folder:
            self._create_folder()
        _remove_unless_of_type(stat.S_IFREG, self.path(name))
        return self.path(name)

    def _create_folder(self) -> None:
        _remove_unless_of_type(stat.S_IFDIR, self.folder)
        os.makedirs(self.folder, _OWNER_ONLY, exist_ok=True)
        if stat.S_IMODE(os.stat(self.folder).st_mode) & (stat.S_IRWXG | stat.S_IRWXO):
            os.chmod(self.folder, _OWNER_ONLY)  # an earlier release made it
        self._has_folder = True
        if self.read(".gitignore") != _IGNORE_ALL:
            self.write(".gitignore", _IGNORE_ALL)


def _remove_unless_of_type(file_type: int, path: str) -> None:
    if os.path.lexists(path) and stat.S_IFMT(os.lstat(path).st_mode) != file_type:
        remove(path)
