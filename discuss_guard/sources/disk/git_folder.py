"""Finds git's own files, and tells whether git has done anything, without starting it. An idle hook runs this."""

import os

from discuss_guard.sources.disk.files import read_or_empty


class GitFolder:
    """The `.git` of the repository whose top is given."""

    def __init__(self, top: str) -> None:
        self.top = top
        dot_git = os.path.join(top, ".git")
        self.own = _folder_named_in(dot_git, prefix="gitdir: ") or dot_git
        """Where this worktree's HEAD and index are."""
        self.common = _folder_named_in(os.path.join(self.own, "commondir")) or self.own
        """Where the files are that all linked worktrees share."""
        self.head_log = os.path.join(self.own, "logs", "HEAD")
        self.stash_log = os.path.join(self.common, "logs", "refs", "stash")

    def stamp(self) -> str:
        """Text that changes when git moves HEAD, stashes or merges. It is empty while git has done nothing at all."""
        paths = [self.head_log, self.stash_log]
        paths += [os.path.join(self.own, name) for name in ("MERGE_HEAD", "SQUASH_MSG", "AUTO_MERGE")]
        if not os.path.exists(self.head_log):  # the repository uses reftable, or keeps no reflog
            paths += [os.path.join(folder, "reftable", "tables.list") for folder in (self.own, self.common)]
            paths += [os.path.join(self.own, name) for name in ("index", "ORIG_HEAD")]
        return "".join(map(_file_stamp, paths))


def read_text(path: str) -> str:
    """One of git's files, which may be a symlink. Empty if it is missing or cannot be read."""
    return os.fsdecode(read_or_empty(os.path.realpath(path)))


def _folder_named_in(path: str, prefix: str = "") -> str | None:
    if not os.path.isfile(path):
        return None
    name = read_text(path).removeprefix(prefix).rstrip("\r\n")
    return os.path.join(os.path.dirname(path), name)


def _file_stamp(path: str) -> str:
    try:
        info = os.stat(path)
    except OSError:
        return ""
    return f"{info.st_ino} {info.st_size} {info.st_mtime_ns};"


def repository_names(top: str | None) -> frozenset[str]:
    """The last part of each remote's URL, in lower case: "shop" for git@example.com:acme/Shop.git."""
    config = read_text(os.path.join(GitFolder(top).common, "config")) if top else ""
    settings = [line.partition("=") for line in config.lower().splitlines()]
    urls = [value.strip(' \t"/') for key, _, value in settings if key.strip() == "url"]
    return frozenset(url.replace(":", "/").rpartition("/")[2].removesuffix(".git") for url in urls)
