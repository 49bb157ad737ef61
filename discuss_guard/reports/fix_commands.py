"""Spells fixes as commands. Each one clears its finding when pasted into a POSIX shell."""

import posixpath
from collections.abc import Sequence

from discuss_guard.model.context import Source
from discuss_guard.model.fixes import Fix, Rename, RunCommand, Stage
from discuss_guard.model.globs import has_magic
from discuss_guard.reports.shell import Shell
from discuss_guard.text.escaping import printable, shell_word


def fix_command(fix: Fix, shell: Shell) -> str | None:
    """The command, or None for a fix that is an edit by hand."""
    match fix.action:
        case RunCommand() as command:
            return " && ".join(_run(command, shell))
        case Stage(paths):
            return " && ".join(_stage(paths, shell))
        case Rename() as rename:
            return " && ".join(_rename(rename, shell))
        case None:
            return None


def fix_line(fix: Fix, shell: Shell) -> str:
    """The advice and its command, on one printable line."""
    command = fix_command(fix, shell)
    advice = printable(fix.advice)
    return f"{advice}: {command}" if command else advice


def _run(command: RunCommand, shell: Shell) -> list[str]:
    steps = [" ".join([shell.program, *map(shell_word, command.arguments)])]
    if shell.source != Source.WORKTREE:
        steps += _stage(command.writes, shell)
    return steps


def _stage(paths: Sequence[str], shell: Shell) -> list[str]:
    return [f"git add -- {_pathspecs(paths, shell)}", *_commit("Record a discussion", paths, shell)]


def _rename(rename: Rename, shell: Shell) -> list[str]:
    paths = " ".join(shell_word(posixpath.normpath(f"{shell.workspace}/{path}")) for path in rename)
    if shell.source == Source.WORKTREE:
        return [f"mv -n -- {paths}"]
    return [f"git mv -- {paths}", *_commit("Renumber a decision", rename, shell)]


def _commit(subject: str, paths: Sequence[str], shell: Shell) -> list[str]:
    """The step that commits, where the check reads a commit. Otherwise no step."""
    if shell.source != Source.REVISION:
        return []
    return [f"git commit -m '{subject}' -- {_pathspecs(paths, shell)}"]


def _pathspecs(paths: Sequence[str], shell: Shell) -> str:
    """The paths from the top of the repository, so that they work in any folder."""
    pathspecs = []
    for path in paths:
        from_top = shell.prefix + path
        pathspecs.append(f":(top,literal){from_top}" if has_magic(from_top) else f":/{from_top}")
    return " ".join(map(shell_word, pathspecs))
