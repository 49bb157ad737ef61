"""The `list` command."""

import os

import click

from discuss_guard.check.on_disk import context_of
from discuss_guard.commands import options
from discuss_guard.commands.console import print_error, print_line, print_styled
from discuss_guard.ledger.search import search_decisions
from discuss_guard.names import DEFAULT_ADR_DIRS
from discuss_guard.reports.json import render_decision_list
from discuss_guard.reports.tables import render_decisions
from discuss_guard.sources.config.discovery import find_workspace, folders_upward
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.sources.worktree.reader import Worktree


@click.command("list", short_help="List or search every decision, ADRs too.")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
def list_decisions(words: tuple[str, ...], format_: str) -> int:
    """Shows every decision, newest first. With WORDs, it shows those that hold them all.

    \b
    Examples:
      discuss-guard list
      discuss-guard list redis cache
    """
    worktree = Worktree(open_workspace(_folder(options.start())))
    hits = search_decisions(context_of(worktree), words)
    if format_ == "json":
        print_styled(render_decision_list(hits))
    elif hits:
        print_styled(render_decisions(hits, words))
    else:
        print_line("No decision has all of those words." if words else "No decisions yet.")
    errors = [*worktree.unchecked(), *worktree.read_errors]
    for message in errors:
        print_error(message)
    return 2 if errors else 0


def _folder(start: str) -> str:
    """The workspace, or where there is none, the nearest folder upward that has ADRs."""
    workspace = find_workspace(start)
    if workspace:
        return workspace
    for folder in folders_upward(start):
        if any(os.path.isdir(os.path.join(folder, name)) for name in DEFAULT_ADR_DIRS):
            return folder
    return start
