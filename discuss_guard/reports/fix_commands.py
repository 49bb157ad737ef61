"""Spells fixes as commands. Each one clears its finding when pasted into a POSIX shell."""

import posixpath
from collections.abc import Sequence

from discuss_guard.formats.numbering import link_to_record
from discuss_guard.ledger.context import Source
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.reports.shell import Shell
from discuss_guard.rules.finding import Fix, Rename, RunCommands, Stage
from discuss_guard.text.escaping import printable, shell_word
from discuss_guard.workspace.globs import has_magic


def fix_commands(fix: Fix, shell: Shell) -> list[str]:
    """The lines to run in turn. There are none for a fix that is an edit by hand."""
    match fix.action:
        case RunCommands() as action:
            return _run(action, shell)
        case Stage(paths):
            return [" && ".join(_stage(paths, shell))]
        case Rename() as rename:
            return [" && ".join(_rename(rename, shell))]
        case None:
            return []


def fix_text(fix: Fix, shell: Shell) -> str:
    """The fix as one command, or else its advice."""
    return " && ".join(fix_commands(fix, shell)) or fix.advice


def fix_lines(fix: Fix, shell: Shell, max_commands: int | None = None) -> list[str]:
    """The advice, and below it the commands. All are printable."""
    commands = fix_commands(fix, shell)[:max_commands]
    if not commands:
        return [printable(fix.advice)]
    return [f"{printable(fix.advice)}:", *(f"  {command}" for command in commands)]


def _run(action: RunCommands, shell: Shell) -> list[str]:
    blanks = action.blanks if shell.is_an_agents else ()
    lines = [" ".join([shell.program, *map(shell_word, (*arguments, *blanks))]) for arguments in action.commands]
    if shell.source != Source.WORKTREE:
        lines[-1] = " && ".join([lines[-1], *_stage(action.writes, shell)])
    return lines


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


def nearest_record_hint(entry: LedgerEntry, discussion: Discussion) -> str | None:
    """The link to paste, in case the nearest record does state the item."""
    if entry.nearest_record is None:
        return None
    return f"If the nearest record states it, add: {link_to_record(discussion.outline_path, entry.nearest_record)}"
