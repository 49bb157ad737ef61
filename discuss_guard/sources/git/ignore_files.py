"""Reads and adds to git's ignore rules without starting git, which an ordinary turn must not do."""

import contextlib
import os
import re
from collections.abc import Collection

from discuss_guard.markdown.links import folders_above
from discuss_guard.names import SNAPSHOT
from discuss_guard.sources.config.discovery import find_top
from discuss_guard.sources.disk.files import read_or_empty
from discuss_guard.sources.disk.git_folder import GitFolder, read_text
from discuss_guard.sources.disk.paths import relative
from discuss_guard.workspace.globs import has_magic

_EXCLUDES_FILE_SETTING = r'(?im)^\s*excludesfile\s*=\s*"?(.*?)"?\s*$'
_COMPRESSED_INDEX = b"DIRC\0\0\0\4"  # how version 4 starts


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
    return fitting - _tracked_among(fitting, folder) if fitting else set()  # a tracked file is never ignored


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

    valid_lines = []
    for line in rules.removeprefix("\ufeff").splitlines():
        with contextlib.suppress(ValueError, re.error):  # git too passes over a rule that it cannot read
            GitIgnoreSpec.from_lines([line])
            valid_lines.append(line)
    return GitIgnoreSpec.from_lines(valid_lines).check_file(path).include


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


def _tracked_among(paths: set[str], folder: GitFolder) -> set[str]:
    """git is asked only if its index compresses paths. GitPython's reader fails on that, and on a split index."""
    names = [name for name in os.listdir(folder.own) if name == "index" or name.startswith("sharedindex.")]
    index = b"".join(read_or_empty(os.path.join(folder.own, name)) for name in sorted(names))
    if index.startswith(_COMPRESSED_INDEX):
        from discuss_guard.sources.git.command import Git

        return set(Git(folder.top).text("ls-files", "-z", "--", *paths).split("\0"))
    return {path for path in paths if _has_entry(index, os.fsencode(path))}


def _has_entry(index: bytes, path: bytes) -> bool:
    """A path ends in a NUL. Before it is the last byte of its length, or a NUL if the entry has extended flags."""
    return any(bytes([before, *path, 0]) in index for before in (len(path) % 256, 0))
