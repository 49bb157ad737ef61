"""The `renumber` command."""

import click

from discuss_guard.check.on_disk import context_of, decision_at, worktree_with_decisions
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.recording.lock import locked_for_writing
from discuss_guard.recording.renumber import renumber as renumber_decision
from discuss_guard.recording.sparse import refuse_sparse_checkout


@click.command(short_help="Give a decision the next free number, and mend the links to it.")
@click.argument("path", type=click.Path())
@click.option("--to", "number", metavar="N", type=click.IntRange(1, 9999), help="Use N, not the next free number.")
def renumber(path: str, number: int | None) -> None:
    """Changes the number in a decision's name and title, and in the Markdown links to it.

    It lists the files that still cite the old id, and edits none of them.

    \b
    Example:
      discuss-guard renumber docs/adr/0012-use-redis.md
    """
    start = options.start()
    refuse_sparse_checkout(start)
    workspace = worktree_with_decisions(start).workspace
    with locked_for_writing(workspace):
        context = context_of(worktree_with_decisions(start))
        result = renumber_decision(workspace, context, decision_at(path, context, workspace, start), number)
    for old_path, new_path in result.moves.items():
        print_line(f"Renamed {old_path} to {new_path}")
    _print_list("Mended the links in:", result.relinked)
    _print_list("These still cite the old id. Change those that mean this decision:", result.citing)


def _print_list(heading: str, entries: list[str]) -> None:
    if entries:
        print_line(heading)
    for entry in entries:
        print_line(f"  {entry}")
