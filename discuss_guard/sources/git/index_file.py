"""Reads the paths in git's index without starting git. GitPython's reader fails on version 4 and on a split index."""

import glob
import itertools
import os
import re
from collections.abc import Collection, Iterator

from discuss_guard.sources.disk.files import read_or_empty
from discuss_guard.sources.disk.git_folder import GitFolder, read_text

_HEADER_SIZE = 12
_STAT_SIZE = 40
_HAS_MORE_FLAGS = 0x4000


def tracked_among(paths: Collection[str], folder: GitFolder) -> set[str]:
    config = read_text(os.path.join(folder.common, "config"))
    id_size = 32 if re.search(r"(?i)objectformat\s*=\s*sha256", config) else 20
    last = max(map(os.fsencode, paths))
    tracked: set[str] = set()
    for file in ["index", *glob.glob("sharedindex.*", root_dir=folder.own)]:
        names = _names(read_or_empty(os.path.join(folder.own, file)), id_size)
        tracked.update(map(os.fsdecode, itertools.takewhile(lambda name: name <= last, names)))
    return tracked.intersection(paths)


def _names(index: bytes, id_size: int) -> Iterator[bytes]:
    """The paths, which are sorted. `git help format-index` describes the entries."""
    version, count = int.from_bytes(index[4:8]), int.from_bytes(index[8:12])
    start = _HEADER_SIZE
    name = b""
    for _ in range(count):
        flags_at = start + _STAT_SIZE + id_size
        flags = int.from_bytes(index[flags_at : flags_at + 2])
        name_at = flags_at + (4 if flags & _HAS_MORE_FLAGS else 2)
        shared_start = b""
        if version == 4:  # it says how many bytes to drop from the path before, and what follows the rest
            dropped, name_at = _variable_width_number(index, name_at)
            shared_start = name[: len(name) - dropped]
        end = index.find(b"\0", name_at)
        if end < 0:
            return  # the file is cut short
        name = shared_start + index[name_at:end]
        yield name
        start = end + 1
        if version < 4:
            start += (_HEADER_SIZE - start) % 8  # each entry is padded to a multiple of 8 bytes


def _variable_width_number(data: bytes, start: int) -> tuple[int, int]:
    """The number, and the offset after it."""
    number = -1
    for offset in range(start, len(data)):
        number = (number + 1) * 128 + data[offset] % 128
        if data[offset] < 128:
            return number, offset + 1
    return 0, len(data)
