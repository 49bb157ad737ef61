"""The `ack` command."""

import datetime

import click

from discuss_guard.check.scope import find_on_disk
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.names import ACKNOWLEDGED
from discuss_guard.text.wording import one_line
from discuss_guard.worktree.records import append_acknowledgement


@click.command(short_help="Say that there is nothing to record yet.")
@click.argument("key")
@click.option("--reason", metavar="TEXT", required=True, callback=options.nonblank, help="Why not.")
def ack(key: str, reason: str) -> None:
    """Appends a dated line to the discussion's notes/acknowledged.md, which counts as a record.

    \b
    Example:
      discuss-guard ack cache-design --reason 'Still comparing options'
    """
    workspace, key = find_on_disk(key, options.start())
    append_acknowledgement(workspace, key, f"- {datetime.date.today()}: {one_line(reason)}")
    print_line(f"Noted in {workspace.root}/{key}/{ACKNOWLEDGED}")
