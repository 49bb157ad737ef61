"""The `ack` command."""

import datetime
from collections.abc import Sequence

import click

from discuss_guard.check.on_disk import find_discussion, read_discussion
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.commands.editor import edited_text
from discuss_guard.commands.unrecorded import print_items, print_still_unrecorded
from discuss_guard.errors import GuardError
from discuss_guard.ledger.item_lookup import find_items, same_items
from discuss_guard.outline.items import Item
from discuss_guard.outline.waivers import read_waivers, with_waiver
from discuss_guard.recording.lock import locked_for_writing
from discuss_guard.recording.sparse import refuse_sparse_checkout
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.worktree.file_changes import FileChanges, refuse_conflict
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.text.wording import one_line

_PROMPT = "<!-- Why is there nothing to record? Write the reason below. -->\n"


@click.command(short_help="Say that items need no record, or that there is nothing to record yet.")
@click.argument("key", shell_complete=options.complete_key)
@options.item_option
@click.option("--all", "all_items", is_flag=True, help="Waive every item that is unrecorded now.")
@click.option("--reason", metavar="TEXT", callback=options.nonblank, help="Why not. Without it, your editor opens.")
def ack(key: str, item_arguments: tuple[str, ...], all_items: bool, reason: str | None) -> None:
    """Resets the count, with a dated entry in the discussion's notes/acknowledged.md.

    It waives only the items that --item or --all names, and never a later one.

    \b
    Examples:
      discuss-guard ack cache-design --reason 'Still comparing options'
      discuss-guard ack cache-design --item 'runs on Linux' --reason 'A fact, not a decision'
      discuss-guard ack cache-design --all --reason 'Settled before we kept records'
    """
    if all_items and item_arguments:
        raise click.UsageError("Give --item or --all, but not both.")
    refuse_sparse_checkout(options.start())
    workspace, discussion = find_discussion(key, options.start())
    refuse_conflict(discussion.outline_path, discussion.files.outline.data or b"")
    if all_items:
        items = [entry.item for entry in discussion.unrecorded]
    else:
        items = find_items(item_arguments, discussion.outline.items)
    FileChanges(workspace).read_for_editing(discussion.ledger.waivers_path)  # to fail before the user types
    reasons = {entry.waiver and entry.waiver.reason for entry in discussion.ledger.entries if entry.item in items}
    if reason and reasons == {one_line(reason)}:
        print_line(f"{discussion.ledger.waivers_path} says that already, so nothing was written.")
    elif reason:
        _write(workspace, discussion.key, items, reason)
    else:
        with edited_text(_PROMPT, "--reason") as edited:
            _write(workspace, discussion.key, items, edited.replace(_PROMPT.strip(), ""))
    print_still_unrecorded(read_discussion(Worktree(workspace), discussion.key))


def _write(workspace: Workspace, key: str, items: Sequence[Item], reason: str) -> None:
    reason = one_line(reason)
    if not reason:
        raise GuardError("no reason was given, so nothing was written.")
    with locked_for_writing(workspace):
        discussion = read_discussion(Worktree(workspace), key)  # again, as it may have changed meanwhile
        items = same_items(items, discussion.outline.items)
        path = discussion.ledger.waivers_path
        changes = FileChanges(workspace)
        edited = changes.edit(path, lambda old: with_waiver(old, str(datetime.date.today()), reason, items))
        if len(read_waivers(edited)) == len(discussion.ledger.waivers):
            raise GuardError(f"{path} ends inside a comment or a code block. Close that.")
        changes.write()
    print_line(f"Noted in {path}")
    print_items("Waived:", items)
