"""Lists the files under the root without reading any. An idle hook runs this."""

import marshal
import os
import stat

from discuss_guard.names import SNAPSHOT
from discuss_guard.sources.disk.paths import is_inside

FileStats = tuple[int, float, float, int]
"""Mode, mtime, ctime and size. A plain tuple, since `stamp` takes no other."""


class Scan:
    """The files under a folder, less those with hidden names. Paths are relative to that folder."""

    def __init__(self, root_path: str, workspace: str) -> None:
        self.root_path = root_path
        self.snapshot_stamp = snapshot_stamp(root_path)
        """Taken first, so that a save by another process during or after the scan can be noticed."""
        self.files: dict[str, FileStats] = {}
        self.failures: dict[str, str] = {}
        """The cause for each path that could not be listed. A folder's path ends in a slash, or is empty."""
        self._workspace = workspace
        folders = [""] if os.path.isdir(root_path) else []
        while folders:
            folder = folders.pop()
            try:
                folders += self._list(folder)
            except OSError as error:
                self.failures[folder] = error.strerror or ""

    def _list(self, folder: str) -> list[str]:
        """Adds the folder's files, and returns its subfolders."""
        subfolders = []
        with os.scandir(f"{self.root_path}/{folder}") as children:
            for child in children:
                if child.name[0] == ".":
                    continue
                if child.is_dir(follow_symlinks=False):
                    subfolders.append(f"{folder}{child.name}/")
                    continue
                try:
                    info = child.stat(follow_symlinks=False)
                    if stat.S_ISLNK(info.st_mode) and self._may_follow(child.path):
                        info = child.stat()
                    self.files[folder + child.name] = (info.st_mode, info.st_mtime, info.st_ctime, info.st_size)
                except OSError as error:
                    self.failures[folder + child.name] = error.strerror or ""
        return subfolders

    def _may_follow(self, symlink: str) -> bool:
        return is_inside(symlink, self._workspace) and os.path.isfile(symlink)


def stamp(*facts: object) -> bytes:
    """Bytes that are equal when the facts are. They are only ever compared, never loaded."""
    # Versions of the format after 2 also encode object identity.
    return marshal.dumps(facts, 2)  # type: ignore[arg-type]


def snapshot_stamp(root_path: str) -> tuple[int, ...]:
    """Numbers that change whenever the snapshot file does."""
    try:
        info = os.lstat(os.path.join(root_path, SNAPSHOT))
    except (FileNotFoundError, NotADirectoryError):
        return ()
    return info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns
