"""Runs git, and reads its raw diffs. Only plumbing is run, as the user's config changes what porcelain prints."""

import contextlib
import functools
import os
import re
import subprocess
import threading
from collections.abc import Collection, Iterable, Iterator
from typing import IO, Any, NamedTuple

from discuss_guard.errors import GuardError
from discuss_guard.text.encoding import decode

UNSHALLOW = "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
_ENVIRONMENT = {"GIT_GLOB_PATHSPECS": "0", "GIT_ICASE_PATHSPECS": "0", "GIT_NOGLOB_PATHSPECS": "0", "GIT_FLUSH": "0"}
# By default, git's memory grows with the number of versions that it reads.
_SMALL_CACHES = ("core.deltaBaseCacheLimit=16m", "core.packedGitLimit=16m", "core.packedGitWindowSize=4m")
SYMLINK = "120000"
SUBMODULE = "160000"
RAW_FORMAT = ("--raw", "-z", "--no-renames")


class GitError(GuardError):
    """git is missing, or it failed."""


class GitFailure(GitError):
    def __init__(self, command: str, status: object, stderr: str) -> None:
        lines = list(filter(None, map(str.strip, stderr.splitlines())))
        self.status = status
        self.reason = " ".join(lines[:3])
        super().__init__(f"git {command} failed: {self.reason or 'it gave no reason'}")


class HiddenHistory(GuardError):
    """A shallow clone lacks commits that the check needs."""


class Git:
    """One repository, through GitPython's command wrapper.

    GitPython's objects are not used: they read history 2 to 19 times more slowly, and fail on SHA-256 and reftable.
    """

    def __init__(self, top: str | None) -> None:
        try:
            import git
        except ImportError:
            raise GitError("git is not installed, or not on PATH. Install it, or use --clock mtime.") from None
        if top is None:
            raise GitError("not in a git repository. Run this inside one, or use --clock mtime.")
        self.top = top
        self._runner: Any = git.Git()

    def text(self, *args: str, stdin: Collection[str] = ()) -> str:
        """The output of a command, without its final line end. `stdin` is its lines of input."""
        if stdin:
            with self.stream(*args, stdin=[as_lines(stdin)]) as stream:
                return os.fsdecode(stream.read()).removesuffix("\n")
        with self._start(args, stdout_as_string=False) as output:
            return os.fsdecode(output)

    def ask(self, *args: str) -> str | None:
        """As `text`, but None if the command says no: by exit status 1, or by failing without a message."""
        try:
            return self.text(*args)
        except GitFailure as failure:
            if failure.status != 1 and failure.reason:
                raise
            return None

    @contextlib.contextmanager
    def stream(self, *args: str, stdin: Iterable[bytes] = ()) -> Iterator[IO[bytes]]:
        """The output as a stream, for input that is still being made and output that may not fit in memory."""
        with self._start(args, istream=subprocess.PIPE, as_process=True) as process:
            threading.Thread(target=_feed, args=(process.stdin, stdin), daemon=True).start()
            yield process.stdout
            process.wait(process.stderr.read())

    def head(self) -> str | None:
        """HEAD's id, or None before the first commit. Unlike `find_commit`, it also names a damaged commit."""
        return self.ask("rev-parse", "-q", "--verify", "HEAD")

    def find_commit(self, revision: str) -> str | None:
        commit = self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        return commit if commit and commit.isalnum() else None  # "^HEAD" also resolves, and is no commit

    def require_commit(self, revision: str) -> str:
        commit = self.find_commit(revision)
        if commit:
            return commit
        if self.shallow_commits():
            raise HiddenHistory(f"unknown revision {revision}. This clone is shallow: run `git fetch --unshallow`.")
        raise GuardError(f"unknown revision {revision}. Check the name, or fetch it.")

    def parents(self, commit: str) -> list[str]:
        return self.text("rev-parse", f"{commit}^@").split()

    def merge_heads(self) -> list[str]:
        """The commits that are being merged into HEAD."""
        return self._commits_listed_in("MERGE_HEAD")

    def commit_time(self, commit: str) -> int:
        return int(self.text("rev-list", "--no-walk", "--timestamp", commit, "--").split()[0])

    def subjects(self, commits: Iterable[str]) -> dict[str, str]:
        """The first line of each commit's message."""
        rev_list = ("rev-list", "--no-walk", "--stdin", "--encoding=UTF-8", "--format=%H%x00%s")
        with self.stream(*rev_list, stdin=[as_lines(commits)]) as output:
            return dict(re.findall(r"(?m)^(\w+)\0(.*)$", decode(output.read())))

    def path(self, name: str) -> str:
        """The path of a file in the git directory."""
        return os.path.join(self.top, self.text("rev-parse", "--git-path", name))

    @functools.cached_property
    def promisor_remote(self) -> str | None:
        """In a partial clone, the remote that has the missing objects."""
        settings = self.ask("config", "--type=bool", "--get-regexp", r"^remote\..*\.promisor$") or ""
        match = re.search(r"(?m)^remote\.(.*)\.promisor true$", settings)
        return match[1] if match else None

    def shallow_commits(self) -> set[str]:
        """The commits at which a shallow clone ends."""
        return set(self._commits_listed_in("shallow"))

    def _commits_listed_in(self, name: str) -> list[str]:
        try:
            with open(self.path(name), encoding="ascii") as file:
                return file.read().split()
        except FileNotFoundError:
            return []

    @contextlib.contextmanager
    def _start(self, args: tuple[str, ...], **how: object) -> Iterator[Any]:
        """Gives what GitPython's `execute` returns, and turns its error into ours."""
        from git import GitCommandError

        # -C, because GitPython expands $VAR in a working directory. Replacement refs are not cloned.
        options = ["-C", self.top, "--no-replace-objects"]
        if args[0] != "check-ignore" and "--patch" not in args:  # one rejects this option, and one excludes folders
            options.append("--literal-pathspecs")
        if args[0] == "cat-file":
            for setting in _SMALL_CACHES:
                options += ["-c", setting]
        try:
            yield self._runner.execute(["git", *options, *args], env=_ENVIRONMENT, **how)
        except GitCommandError as error:
            stderr = error.stderr.strip().removeprefix("stderr: '").removesuffix("'")
            raise GitFailure(args[0], error.status, stderr) from None


def _feed(pipe: IO[bytes], chunks: Iterable[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:  # git has stopped reading, and its exit status will say why
        pipe.writelines(chunks)


def as_lines(lines: Iterable[str]) -> bytes:
    return os.fsencode("".join([f"{line}\n" for line in lines]))


class Blob(NamedTuple):
    mode: str
    id: str


Changes = dict[str, Blob | None]
"""The new blob for each path that changed. None is a deletion."""


def read_changes(output: IO[bytes]) -> Iterator[tuple[str | None, Changes]]:
    """Each commit's id and changes, from output in RAW_FORMAT. Changes before the first id come under None."""
    commit = None
    changes: Changes = {}
    fields = _fields(output)
    for field in fields:
        if not field.startswith(":"):
            yield commit, changes
            commit, changes = field, {}
            continue
        _, mode, _, id, status = field.split()
        path = next(fields)
        if status == "D":
            changes[path] = None
        elif status != "U":  # not merged yet
            changes[path] = Blob(mode, id)
    yield commit, changes


def staged_changes(git: Git, head: str | None) -> Changes:
    base = head or git.text("hash-object", "-t", "tree", "--stdin")  # the empty tree
    with git.stream("diff-index", "--cached", "--ita-invisible-in-index", *RAW_FORMAT, base, "--") as output:
        return dict(read_changes(output))[None]


def unstaged_paths(git: Git, folder: str) -> set[str]:
    """The files in the folder that `git add` would change, add or delete. Ignored files are not among them."""
    output = git.text("ls-files", "-z", "--modified", "--others", "--exclude-standard", "--", folder)
    return set(output.split("\0")[:-1])


def _fields(output: IO[bytes]) -> Iterator[str]:
    rest = b""
    while chunk := output.read(1 << 14):
        *fields, rest = (rest + chunk).split(b"\0")
        yield from map(os.fsdecode, fields)
