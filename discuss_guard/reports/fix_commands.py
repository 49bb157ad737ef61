"""Spells fixes as commands for the shell that the user is in. Each but a pattern clears its finding in sh."""

import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.check.result import Result
from discuss_guard.ledger.context import Source
from discuss_guard.rules.finding import Fix, RunCommands, Stage
from discuss_guard.sources.config.workspace import Location
from discuss_guard.sources.disk.paths import is_inside, relative
from discuss_guard.text.escaping import printable, shell_word
from discuss_guard.workspace.globs import has_magic

_NAME = "discuss-guard"
_RECORD_MESSAGE = "Record a discussion"
_COMMIT_MESSAGE_BY_COMMAND = {
    "renumber": "Renumber a decision",
    "revise": "Revise a decision",
    "migrate": "Migrate discussions",
}


class Shell(NamedTuple):
    """The shell that a printed fix will be pasted into."""

    program: str
    """Already quoted, with -C if that is needed."""
    workspace: str
    """The path from the shell's folder to the workspace."""
    prefix: str
    """The path from the top of the repository to the workspace: empty, or ending in a slash."""
    source: Source
    """What the check reads, and so whether a fix must also be staged or committed."""
    is_an_agents: bool = False
    """True if no editor can open there."""


def shell_for(result: Result, folder: str | None = None) -> Shell:
    """The shell of someone who is in `folder`. By default, that is where we were started."""
    location = result.location
    folder = folder or _users_folder(location)
    if result.source != Source.WORKTREE and location.top and not is_inside(folder, location.top):
        folder = location.top  # git commands only work inside, and no report may hold the clone's path
    workspace = relative(location.folder, os.path.realpath(folder))
    program = _program(result.source)
    if not is_inside(folder, location.folder):
        program += f" -C {shell_word(workspace)}"
    return Shell(program, workspace, location.prefix, result.source)


def absolute_program_words() -> list[str]:
    """The command that runs this very installation, whatever PATH is."""
    script = os.path.join(os.path.dirname(sys.executable), _NAME)
    for path in (script, f"{script}.exe"):
        if os.path.isfile(path):
            return [path.replace(os.sep, "/")]
    return [sys.executable.replace(os.sep, "/"), "-m", "discuss_guard"]


def _users_folder(location: Location) -> str:
    if location.top and "GIT_PREFIX" in os.environ:  # git runs a hook at the top, and says where the user is
        return os.path.join(location.top, os.environ["GIT_PREFIX"])
    return os.getcwd()


def _program(source: Source) -> str:
    in_pre_commit = os.environ.get("PRE_COMMIT") == "1"
    if source == Source.REVISION and not in_pre_commit:
        return _NAME  # a report on a commit is the same on every machine
    folders = os.get_exec_path()
    if in_pre_commit and os.environ.get("VIRTUAL_ENV") == sys.prefix:
        folders = folders[1:]  # pre-commit puts our own environment on PATH, which the user's shell does not have
    for folder in folders:
        script = os.path.join(folder, _NAME)
        if os.path.isfile(script) or os.path.isfile(f"{script}.exe"):
            return _NAME
    return " ".join(map(shell_word, absolute_program_words()))


def _commands(fix: Fix, shell: Shell) -> list[str]:
    """The lines to run in turn. There are none for a fix that is an edit by hand."""
    match fix.action:
        case RunCommands() as action:
            return _run(action, shell)
        case Stage(paths):
            return [" && ".join(_stage(paths, shell))]
        case None:
            return []


def fix_text(fix: Fix, shell: Shell) -> str:
    """The fix as one command, or else its advice."""
    return " && ".join(_commands(fix, shell)) or fix.advice


def fix_lines(fix: Fix, shell: Shell) -> list[str]:
    """The advice, and below it the commands, in the short form if there is one. All are printable."""
    fix = fix.short_form or fix
    commands = _commands(fix, shell)
    if not commands:
        return [printable(fix.advice)]
    return [f"{printable(fix.advice)}:", *(f"  {command}" for command in commands)]


def _run(action: RunCommands, shell: Shell) -> list[str]:
    blanks = action.blanks if shell.is_an_agents else ()
    lines = [" ".join([shell.program, *map(shell_word, (*arguments, *blanks))]) for arguments in action.commands]
    if shell.source != Source.WORKTREE:
        message = _COMMIT_MESSAGE_BY_COMMAND.get(action.commands[-1][0], _RECORD_MESSAGE)
        lines[-1] = " && ".join([lines[-1], *_stage(action.writes, shell, message)])
    return lines


def _stage(paths: Sequence[str], shell: Shell, message: str = _RECORD_MESSAGE) -> list[str]:
    """Where the check reads a commit, it commits them too."""
    pathspecs = _pathspecs(paths, shell)
    steps = [f"git add -- {pathspecs}"]
    if shell.source == Source.REVISION:
        steps.append(f"git commit -m {shell_word(message)} -- {pathspecs}")
    return steps


def _pathspecs(paths: Sequence[str], shell: Shell) -> str:
    """The paths from the top of the repository, so that they work in any folder."""
    pathspecs = []
    for path in paths:
        from_top = shell.prefix + path
        pathspecs.append(f":(top,literal){from_top}" if has_magic(from_top) else f":/{from_top}")
    return " ".join(map(shell_word, pathspecs))
