"""The `decide` command."""

import datetime
import os
import sys

import click

from discuss_guard.check.scope import find_on_disk
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.errors import GuardError
from discuss_guard.worktree.records import write_decision


@click.command(short_help="Write the next numbered decision.")
@click.argument("key")
@click.argument("title", callback=options.nonblank)
@click.option("--why", metavar="TEXT", callback=options.nonblank, help="The reason. Without it, your editor opens.")
def decide(key: str, title: str, why: str | None) -> None:
    """Writes the next numbered decision, named in the folder's own style. Never overwrites.

    \b
    Example:
      discuss-guard decide cache-design 'Use Redis' --why 'We already run it'
    """
    workspace, key = find_on_disk(key, options.start())
    title = " ".join(title.split())
    text = f"# {title}\n\nDate: {datetime.date.today()}\n\n## Why\n\n"
    name = write_decision(workspace, key, title, f"{text}{why}\n" if why else _edited(text))
    print_line(f"Wrote {workspace.root}/{key}/{name}")


def _edited(template: str) -> str:
    if not (os.environ.get("VISUAL") or os.environ.get("EDITOR") or (sys.stdin and sys.stdin.isatty())):
        raise GuardError("there is no terminal for an editor. Give the reason with --why.")
    text = click.edit(template, extension=".md", require_save=False)
    if not text or not text.strip() or text.split() == template.split():
        raise GuardError("no reason was given, so nothing was written. Save one in the editor, or use --why.")
    return text
