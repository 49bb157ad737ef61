"""Runs git. Only plumbing goes through here, as the user's config changes what porcelain prints."""

import contextlib
import os
import subprocess
import threading
from collections.abc import Iterable, Iterator
from typing import IO, Any

from discuss_guard.core.errors import GuardError

_ENVIRONMENT = {"GIT_GLOB_PATHSPECS": "0", "GIT_ICASE_PATHSPECS": "0", "GIT_NOGLOB_PATHSPECS": "0", "GIT_FLUSH": "0"}


class GitError(GuardError):
    """History is not to be had, or not all of it."""


class Git:
    """GitPython's command runner. Its own readers fail on newer index and ref formats."""

    def __init__(self, top: str | None) -> None:
        try:
            import git
        except ImportError:
            raise GitError("git is not installed, or not on PATH. Install it, or use --clock mtime.") from None
        if top is None:
            raise GitError("not in a git repository. Run this inside one, or use --clock mtime.")
        self.top, self._runner = top, git.Git()

    def run(self, *args: str, lines: Iterable[str] = ()) -> bytes:
        status, output, errors = self.attempt(*args, lines=lines)
        if status:
            raise _failure(args[0], errors)
        return output

    def text(self, *args: str, lines: Iterable[str] = ()) -> str:
        return os.fsdecode(self.run(*args, lines=lines)).removesuffix("\n")

    def ask(self, *args: str) -> str | None:
        """For commands that say no with exit status 1, or by failing without a word."""
        status, output, errors = self.attempt(*args)
        if status not in (0, 1) and errors:
            raise _failure(args[0], errors)
        return None if status else os.fsdecode(output).removesuffix("\n")

    def attempt(self, *args: str, lines: Iterable[str] = ()) -> tuple[int, bytes, bytes]:
        process = self._start(args)
        output, errors = process.proc.communicate(as_lines(lines))
        return process.proc.returncode, output, errors

    @contextlib.contextmanager
    def stream(self, *args: str, chunks: Iterable[bytes] = ()) -> Iterator[IO[bytes]]:
        """For input that is still being made, and output that may not fit in memory."""
        process = self._start(args)

        def feed() -> None:
            with contextlib.suppress(OSError), process.proc.stdin as stdin:
                stdin.writelines(chunks)

        threading.Thread(target=feed, daemon=True).start()
        yield process.proc.stdout
        errors = process.proc.stderr.read()
        if process.proc.wait():
            raise _failure(args[0], errors)

    def head(self) -> str | None:
        """None before the first commit. Unlike `commit`, it does not take a damaged one for that."""
        return self.ask("rev-parse", "-q", "--verify", "HEAD")

    def commit(self, revision: str) -> str | None:
        # Two steps, since ":/fix^{commit}" would search for the suffix as well.
        name = self.ask("rev-parse", "-q", "--verify", "--end-of-options", revision) if ":" in revision else revision
        commit = name and self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")
        return commit if commit and commit.isalnum() else None

    def require_commit(self, revision: str) -> str:
        if commit := self.commit(revision):
            return commit
        cure = (
            "This clone is shallow: run `git fetch --unshallow`." if self.shallow() else "Check the name, or fetch it."
        )
        raise GuardError(f"unknown revision {revision}. {cure}")

    def path(self, name: str) -> str:
        """A file in the git directory."""
        return os.path.join(self.top, self.text("rev-parse", "--git-path", name))

    def shallow(self) -> set[str]:
        """The commits at which a shallow clone ends."""
        try:
            with open(self.path("shallow"), encoding="ascii") as file:
                return set(file.read().split())
        except FileNotFoundError:
            return set()

    def _start(self, args: tuple[str, ...]) -> Any:
        # -C, because GitPython expands $VAR in a working directory. Replacement refs are not cloned.
        command = ["git", "-C", self.top, "--no-replace-objects", "--literal-pathspecs", *args]
        if args[0] == "check-ignore":
            command.remove("--literal-pathspecs")  # it takes plain paths, and refuses to be told so
        runner: Any = self._runner
        return runner.execute(command, istream=subprocess.PIPE, as_process=True, env=_ENVIRONMENT)


def as_lines(lines: Iterable[str]) -> bytes:
    return "".join([f"{line}\n" for line in lines]).encode()


def _failure(command: str, errors: bytes) -> GitError:
    lines = [line.strip() for line in errors.decode(errors="replace").splitlines() if line.strip()]
    return GitError(f"git {command} failed: {' '.join(lines[:3]) or 'it gave no reason'}")
