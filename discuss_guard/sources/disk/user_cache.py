"""The user's cache folder, with the context hook's indexes and what it has shown. All of it is safe to delete."""

import contextlib
import os
import sys
import time
import zlib

from discuss_guard.sources.disk.files import remove

_MAX_AGE_SECONDS = 30 * 24 * 3600


def cache_folder() -> str:
    """Where platformdirs would put it. That package is not used: its import takes 15 ms, half of a quiet call."""
    if sys.platform == "win32":
        usual = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
    else:
        usual = os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache")
    chosen = os.environ.get("XDG_CACHE_HOME", "")
    return os.path.join(chosen if os.path.isabs(chosen) else usual, "discuss-guard")


def entry_path(kind: str, key: str) -> str:
    return os.path.join(cache_folder(), kind, short_name(key))


def short_name(key: str) -> str:
    """A file name made from checksums of the key."""
    data = key.encode(errors="backslashreplace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def make_room(path: str) -> None:
    """Creates the folder for an entry, and removes the entries beside it that have not changed for a month."""
    folder = os.path.dirname(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    for entry in list(os.scandir(folder)):
        with contextlib.suppress(FileNotFoundError):  # another call has removed it
            is_in_the_way = entry.path == path and entry.is_symlink()
            if is_in_the_way or entry.stat(follow_symlinks=False).st_mtime < time.time() - _MAX_AGE_SECONDS:
                remove(entry.path)
