"""Reads and adds to git's ignore rules without starting git, which an ordinary turn must not do.

The index says which files are tracked. GitPython's reader fails on version 4 and on a split index.
"""

import contextlib
import glob
import itertools
import os
import re
from collections.abc import Collection, Iterator

from discuss_guard.markdown.links import folders_above
from discuss_guard.names import SNAPSHOT
from discuss_guard.sources.config.discovery import find_top
from discuss_guard.sources.disk.files import read_or_empty
from discuss_guard.sources.disk.git_folder import GitFolder, read_text
from discuss_guard.sources.disk.paths import relative
from discuss_guard.workspace.globs import has_magic

_EXCLUDES_FILE_SETTING = r'(?im)^\s*excludesfile\s*=\s*"?(.*?)"?\s*$'
_HEADER_SIZE = 12
_STAT_SIZE = 40
_HAS_MORE_FLAGS = 0x4000


def ignore_snapshot(root_path: str) -> None:
    """Has git ignore the snapshot, in this clone only. No tracked file changes."""
    top = find_top(root_path)
    if top:
        with contextlib.suppress(OSError):  # a sandbox may keep us out of .git
            _add_line(_exclude_file(GitFolder(top)), pattern_for(relative(os.path.join(root_path, SNAPSHOT), top)))
            return
    with contextlib.suppress(FileExistsError), open(os.path.join(root_path, ".gitignore"), "xb") as file:
        file.write(f"/{SNAPSHOT}\n/.gitignore\n".encode())


def pattern_for(path: str) -> str:
    """The line of an ignore file that fits this path and no other."""
    return "/" + "".join(f"\\{char}" if has_magic(char) else char for char in path)


def ignored_paths(top: str, paths: Collection[str]) -> set[str]:
    """Those of these paths from the top of the repository that git ignores."""
    folder = GitFolder(top)
    shared_rules = [read_text(path) for path in (_users_ignore_file(folder), _exclude_file(folder))]
    fitting = {path for path in paths if _is_ignored_by_rules(path, top, shared_rules)}
    if not fitting:
        return set()

    return fitting - tracked_among(fitting, folder)  # a tracked file is never ignored


def _is_ignored_by_rules(path: str, top: str, shared_rules: list[str]) -> bool:
    """The last ignore file that has a rule for the path decides."""
    rules_by_folder = [("", rules) for rules in shared_rules]
    for folder in ["", *sorted(f"{folder}/" for folder in folders_above(path))]:
        rules_by_folder.append((folder, read_text(os.path.join(top, folder, ".gitignore"))))
    verdicts = [_verdict(rules, path.removeprefix(folder)) for folder, rules in rules_by_folder if rules]
    return next((verdict for verdict in reversed(verdicts) if verdict is not None), False)


def _verdict(rules: str, path: str) -> bool | None:
    """None if no rule fits."""
    from pathspec import GitIgnoreSpec

    def valid_lines() -> Iterator[str]:
        for line in rules.removeprefix("\ufeff").splitlines():
            with contextlib.suppress(ValueError, re.error):  # git too passes over a rule that it cannot read
                GitIgnoreSpec.from_lines([line])
                yield line

    return GitIgnoreSpec.from_lines(valid_lines()).check_file(path).include


def _users_ignore_file(folder: GitFolder) -> str:
    settings = os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "git")
    users_config = os.environ.get("GIT_CONFIG_GLOBAL") or os.path.expanduser("~/.gitconfig")
    configs = (os.path.join(settings, "config"), users_config, os.path.join(folder.common, "config"))
    named = re.findall(_EXCLUDES_FILE_SETTING, "\n".join(map(read_text, configs)))
    return os.path.join(folder.top, os.path.expanduser(named[-1])) if named else os.path.join(settings, "ignore")


def _exclude_file(folder: GitFolder) -> str:
    return os.path.join(folder.common, "info", "exclude")


def _add_line(path: str, line: str) -> None:
    text = read_text(path)
    if line in text.splitlines():
        return
    with contextlib.suppress(FileExistsError):
        os.mkdir(os.path.dirname(path))
    missing_line_end = "\n" if text and not text.endswith("\n") else ""
    with open(path, "ab") as file:
        file.write(os.fsencode(f"{missing_line_end}{line}\n"))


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
