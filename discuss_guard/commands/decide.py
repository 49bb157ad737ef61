"""The `decide` command."""

import datetime
from collections.abc import Sequence

import click

from discuss_guard.check.on_disk import find_decision, find_discussion, read_discussion
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.commands.editor import edited_text
from discuss_guard.commands.unrecorded import print_items, print_still_unrecorded
from discuss_guard.formats.decision_edits import decision_text, with_supersedes, with_title
from discuss_guard.formats.items import Item
from discuss_guard.formats.numbering import link_to_record
from discuss_guard.formats.record_text import PLACEHOLDER_REASON
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.item_lookup import find_items, same_items
from discuss_guard.ledger.retired_numbers import linked_names
from discuss_guard.ledger.states import ItemState
from discuss_guard.markdown.document import Document, escape_text
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.snapshot.lock import COMMAND_TIMEOUT_SECONDS, locked
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.sources.worktree.records import FileChanges, link_items, mark_superseded, next_decision_path
from discuss_guard.text.wording import one_line


@click.command(short_help="Write the next numbered decision, and link its items to it.")
@click.argument("key", shell_complete=options.complete_key)
@click.argument("title", required=False, callback=options.nonblank)
@options.item_option
@click.option(
    "--supersedes",
    "superseded_arguments",
    metavar="D",
    multiple=True,
    help="The decision that this one replaces: its path, or its number in this discussion.",
)
@click.option("--why", metavar="TEXT", callback=options.nonblank, help="The reason. Without it, your editor opens.")
def decide(
    key: str, title: str | None, item_arguments: tuple[str, ...], superseded_arguments: tuple[str, ...], why: str | None
) -> None:
    """Writes the next numbered decision, and adds a link to it after each --item in the outline.

    With one item, TITLE defaults to that item's text.

    \b
    Examples:
      discuss-guard decide cache-design --item 'Use Redis' --why 'We already run it'
      discuss-guard decide cache-design 'Key format' --item tenant --item 14
      discuss-guard decide cache-design --item Postgres --supersedes D01
    """
    workspace, discussion = find_discussion(key, options.start())
    items = find_items(item_arguments, discussion.outline.items)
    if title is None and len(items) == 1:
        title = items[0].statement
    if title is None and why:
        raise click.UsageError("Give a TITLE, or exactly one --item.")
    if items and why == PLACEHOLDER_REASON:
        raise click.UsageError("Give your own reason with --why.")
    if items:
        FileChanges(workspace).read_for_editing(discussion.outline_path)  # to fail before the user types
    superseded = [find_decision(each, discussion, workspace, options.start()) for each in superseded_arguments]

    text = decision_text(escape_text(one_line(title or "")), str(datetime.date.today()), items, why or "")
    if why:
        _write(workspace, discussion, items, superseded, text)
    else:
        with edited_text(text, "--why") as edited:
            _write(workspace, discussion, items, superseded, edited)
    afterwards = read_discussion(Worktree(workspace), discussion.key)
    were_unrecorded = {entry.item.name for entry in discussion.unrecorded}
    matched = [entry.item for entry in afterwards.ledger.entries if entry.state == ItemState.MATCHED]
    print_items(
        "These also count as recorded, because the decision mentions them:",
        [item for item in matched if item.name in were_unrecorded],
    )
    print_still_unrecorded(afterwards)


def _write(
    workspace: Workspace, discussion: Discussion, items: Sequence[Item], superseded: list[str], text: str
) -> None:
    text = with_title(text)
    title = next((block.text for block in Document(text).blocks), "")
    superseded = list(dict.fromkeys(superseded))
    retired = linked_names(discussion, _all_documents(discussion.context))
    with locked(workspace.cache, COMMAND_TIMEOUT_SECONDS):
        discussion = read_discussion(Worktree(workspace), discussion.key)  # again, as it may have changed meanwhile
        items = same_items(items, discussion.outline.items)
        path = next_decision_path(workspace, discussion, title, retired)
        changes = FileChanges(workspace)
        text = with_supersedes(Document(text), [link_to_record(path, old) for old in superseded])
        changes.set(path, text.encode(errors="replace"))
        for old in superseded:
            mark_superseded(changes, old, path)
        if items:
            link_items(changes, discussion, items, path)
        changes.write()
    print_line(f"Wrote {path}")
    for old in superseded:
        print_line(f"Marked {old} as superseded")
    print_items("Linked to it:", items)


def _all_documents(context: CheckContext) -> list[str]:
    """The paths of every outline, record and ADR."""
    under_root = filter(context.layout.possible_owners, context.files.paths_under_root)
    return [*(f"{context.root}/{name}" for name in under_root), *context.files.adr_paths]
