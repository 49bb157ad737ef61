"""Runs git, and reads its raw diffs. Only plumbing is run, as the user's config changes what porcelain prints."""

import contextlib
import functools
import os
import re
import subprocess
import threading
from collections.abc import Iterable, Iterator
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


class HiddenHistory(GuardError):
    """A shallow clone lacks commits that the check needs."""


class Finished(NamedTuple):
    status: int
    output: bytes
    errors: str


class Git:
    """One repository. GitPython only starts git, as its own parsers fail on newer index and ref formats."""

    def __init__(self, top: str | None) -> None:
        try:
            import git
        except ImportError:
            raise GitError("git is not installed, or not on PATH. Install it, or use --clock mtime.") from None
        if top is None:
            raise GitError("not in a git repository. Run this inside one, or use --clock mtime.")
        self.top = top
        self._runner: Any = git.Git()

    def attempt(self, *args: str, stdin: Iterable[str] = ()) -> Finished:
        """Runs a command that may fail. `stdin` is its lines of input."""
        process = self._start(args)
        output, errors = process.proc.communicate(as_lines(stdin))
        return Finished(process.proc.returncode, output, decode(errors))

    def run(self, *args: str, stdin: Iterable[str] = ()) -> bytes:
        """The output of a command that must succeed."""
        finished = self.attempt(*args, stdin=stdin)
        if finished.status:
            raise _failure(args[0], finished.errors)
        return finished.output

    def text(self, *args: str, stdin: Iterable[str] = ()) -> str:
        """As `run`, for output that holds paths or ids. It has no final line end."""
        return os.fsdecode(self.run(*args, stdin=stdin)).removesuffix("\n")

    def ask(self, *args: str) -> str | None:
        """As `text`, but None if the command says no: by exit status 1, or by failing without a message."""
        finished = self.attempt(*args)
        if finished.status == 0:
            return os.fsdecode(finished.output).removesuffix("\n")
        if finished.status != 1 and finished.errors:
            raise _failure(args[0], finished.errors)
        return None

    @contextlib.contextmanager
    def stream(self, *args: str, stdin: Iterable[bytes] = ()) -> Iterator[IO[bytes]]:
        """The output as a stream, for input that is still being made and output that may not fit in memory."""
        process = self._start(args)

        def feed() -> None:
            with contextlib.suppress(OSError), process.proc.stdin as pipe:
                pipe.writelines(stdin)

        threading.Thread(target=feed, daemon=True).start()
        yield process.proc.stdout
        errors = process.proc.stderr.read()
        if process.proc.wait():
            raise _failure(args[0], decode(errors))

    def head(self) -> str | None:
        """HEAD's id, or None before the first commit. Unlike `find_commit`, it also names a damaged commit."""
        return self.ask("rev-parse", "-q", "--verify", "HEAD")

    def find_commit(self, revision: str) -> str | None:
        name: str | None = revision
        if ":" in revision:  # ":/fix^{commit}" would search the messages for the suffix as well
            name = self.ask("rev-parse", "-q", "--verify", "--end-of-options", revision)
        if name is None:
            return None
        commit = self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")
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
        output = self.run("rev-list", "--no-walk", "--stdin", "--encoding=UTF-8", "--format=%H%x00%s", stdin=commits)
        return dict(re.findall(r"(?m)^(\w+)\0(.*)$", decode(output)))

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

    def _start(self, args: tuple[str, ...]) -> Any:
        # -C, because GitPython expands $VAR in a working directory. Replacement refs are not cloned.
        options = ["-C", self.top, "--no-replace-objects"]
        if args[0] != "check-ignore" and "--patch" not in args:  # one rejects this option, and one excludes folders
            options.append("--literal-pathspecs")
        if args[0] == "cat-file":
            for setting in _SMALL_CACHES:
                options += ["-c", setting]
        command = ["git", *options, *args]
        return self._runner.execute(command, istream=subprocess.PIPE, as_process=True, env=_ENVIRONMENT)


def as_lines(lines: Iterable[str]) -> bytes:
    return os.fsencode("".join([f"{line}\n" for line in lines]))


def _failure(command: str, errors: str) -> GitError:
    lines = list(filter(None, map(str.strip, errors.splitlines())))
    return GitError(f"git {command} failed: {' '.join(lines[:3]) or 'it gave no reason'}")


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
