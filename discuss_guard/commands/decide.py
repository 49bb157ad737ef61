"""The `decide` command."""

import datetime
from collections.abc import Sequence

import click

from discuss_guard.check.on_disk import find_discussion, read_discussion
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.commands.editor import edited_text
from discuss_guard.commands.unrecorded import print_items, print_still_unrecorded
from discuss_guard.config.workspace import Workspace
from discuss_guard.documents.item_lookup import find_items, same_items
from discuss_guard.documents.items import Item
from discuss_guard.documents.markdown import escape_text
from discuss_guard.documents.records import PLACEHOLDER_REASON
from discuss_guard.documents.writing import decision_text
from discuss_guard.errors import GuardError
from discuss_guard.snapshot.lock import locked
from discuss_guard.text.wording import one_line
from discuss_guard.worktree.reader import Worktree
from discuss_guard.worktree.records import FileChanges, link_items, next_decision_path


@click.command(short_help="Write the next numbered decision, and link its items to it.")
@click.argument("key")
@click.argument("title", required=False, callback=options.nonblank)
@options.item_option
@click.option("--why", metavar="TEXT", callback=options.nonblank, help="The reason. Without it, your editor opens.")
def decide(key: str, title: str | None, item_arguments: tuple[str, ...], why: str | None) -> None:
    """Writes the next numbered decision, and adds a link to it after each --item in the outline.

    With one item, TITLE defaults to that item's text.

    \b
    Examples:
      discuss-guard decide cache-design --item 'Use Redis' --why 'We already run it'
      discuss-guard decide cache-design 'Key format' --item tenant --item 14
    """
    workspace, discussion = find_discussion(key, options.start())
    items = find_items(item_arguments, discussion.outline.items)
    if title is None and len(items) == 1:
        title = escape_text(items[0].statement)
    if title is None and why:
        raise click.UsageError("Give a TITLE, or exactly one --item.")
    if items and why == PLACEHOLDER_REASON:
        raise click.UsageError("Give your own reason with --why.")
    if items:
        FileChanges(workspace).read_for_editing(discussion.outline_path)  # to fail before the user types

    text = decision_text(one_line(title or ""), str(datetime.date.today()), items, why or "")
    if why:
        _write(workspace, discussion.key, items, text)
    else:
        with edited_text(text, "--why") as edited:
            _write(workspace, discussion.key, items, edited)
    print_still_unrecorded(read_discussion(Worktree(workspace), discussion.key))


def _write(workspace: Workspace, key: str, items: Sequence[Item], text: str) -> None:
    title = text.lstrip("# \r\n").partition("\n")[0].strip()
    if not title:
        raise GuardError("the first line must be the title, so nothing was written.")
    with locked(workspace.cache):
        discussion = read_discussion(Worktree(workspace), key)  # again, as it may have changed meanwhile
        items = same_items(items, discussion.outline.items)
        path = next_decision_path(workspace, discussion, title)
        changes = FileChanges(workspace)
        changes.set(path, text.encode(errors="replace"))
        if items:
            link_items(changes, discussion, items, path)
        changes.write()
    print_line(f"Wrote {path}")
    print_items("Linked to it:", items)
