"""Lists the files under the root without reading any."""

import marshal
import os
import stat

from discuss_guard.sources.files import is_inside

Entry = tuple[str, int, float, float, int]
"""Path under the root, mode, mtime, ctime and size. Mode 0 is a failure, with its errno in place of the size."""


def scan(root: str, workspace: str) -> list[Entry]:
    """Leaves out hidden names. Follows a symlink only to a regular file inside the workspace."""
    entries: list[Entry] = []
    folders = [""]
    while folders:
        folder = folders.pop()
        try:
            with os.scandir(f"{root}/{folder}") as listing:
                for child in listing:
                    if child.name[0] == ".":
                        continue
                    if child.is_dir(follow_symlinks=False):
                        folders.append(f"{folder}{child.name}/")
                        continue
                    path = folder + child.name
                    try:
                        info = child.stat(follow_symlinks=False)
                        if stat.S_ISLNK(info.st_mode) and _leads_to_our_file(child.path, workspace):
                            info = child.stat()
                        entries.append((path, info.st_mode, info.st_mtime, info.st_ctime, info.st_size))
                    except OSError as error:
                        entries.append((path, 0, 0, 0, error.errno or 0))
        except OSError as error:
            entries.append((folder, 0, 0, 0, error.errno or 0))
    return entries


def _leads_to_our_file(link: str, workspace: str) -> bool:
    return is_inside(link, workspace) and os.path.isfile(link)


def stamp(*facts: object) -> bytes:
    """Bytes that are equal when the facts are. They are only ever compared, never loaded."""
    # Later versions of the format also encode object identity.
    return marshal.dumps(facts, 2)  # type: ignore[arg-type]


def file_stamp(path: str) -> tuple[int, ...]:
    try:
        info = os.lstat(path)
    except FileNotFoundError:
        return ()
    return info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns
