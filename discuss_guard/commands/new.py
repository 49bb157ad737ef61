"""The `new` command."""

import os

import click

from discuss_guard.check.on_disk import workspace_to_write_in
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.decisions.ids import slug
from discuss_guard.errors import GuardError
from discuss_guard.outline.edits import outline_text
from discuss_guard.recording.lock import locked_for_writing
from discuss_guard.recording.sparse import refuse_sparse_checkout
from discuss_guard.recording.start import key_for
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.text.wording import one_line


@click.command(short_help="Start a discussion.")
@click.argument("words", metavar="TOPIC", nargs=-1, required=True)
def new(words: tuple[str, ...]) -> None:
    """Creates today's outline for TOPIC, and prints its path. Never overwrites.

    \b
    Example:
      discuss-guard new 'Cache design'
    """
    topic = one_line(" ".join(words))
    if not slug(topic):
        raise click.UsageError("TOPIC must have a letter or a digit.")
    start = options.start()
    refuse_sparse_checkout(start)
    workspace = workspace_to_write_in(start)
    config = workspace.config()
    key = key_for(topic)
    path = f"{workspace.root}/{key}/{config.outline}"
    full_path = os.path.join(workspace.folder, path)
    shown_path = relative(full_path, os.path.realpath("."))
    with locked_for_writing(workspace):
        if key in Worktree(workspace).folders or os.path.lexists(full_path):
            raise GuardError(f"{shown_path} exists already. Go on there, or choose another topic.")
        changes = FileChanges(workspace)
        changes.set(path, outline_text(topic, config.confirmed_headings).encode(errors="replace"))
        changes.write()
    print_line(shown_path)
