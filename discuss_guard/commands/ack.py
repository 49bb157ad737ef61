"""The `ack` command."""

from contextlib import nullcontext

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.commands.editor import edited_text
from discuss_guard.commands.outcome import print_items, print_still_unrecorded
from discuss_guard.ledger.item_lookup import find_items
from discuss_guard.recording.ack import acknowledge
from discuss_guard.recording.start import discussion_to_edit
from discuss_guard.sources.worktree.file_changes import FileChanges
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
    project = options.project_to_write_in()
    discussion = discussion_to_edit(project, project.find_key(key))
    if all_items:
        items = [entry.item for entry in discussion.unrecorded]
    else:
        items = find_items(item_arguments, discussion.outline.items)
    FileChanges(project.workspace).read(discussion.ledger.waivers_path)  # to fail before the user types
    with nullcontext(reason) if reason else edited_text(_PROMPT, "--reason") as text:
        waived = acknowledge(project, discussion.key, items, one_line(text.replace(_PROMPT.strip(), "")))
    print_line(f"Noted in {discussion.ledger.waivers_path}")
    print_items("Waived:", waived)
    print_still_unrecorded(project.discussion(discussion.key))
