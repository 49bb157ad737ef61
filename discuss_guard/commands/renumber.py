"""The `renumber` command."""

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import print_line, print_list
from discuss_guard.recording.renumber import renumber as renumber_decision


@click.command(short_help="Give a decision the next free number, and mend the links to it.")
@click.argument("decision", type=click.Path())
@click.option("--to", "number", metavar="N", type=click.IntRange(1, 99999), help="Use N, not the next free number.")
def renumber(decision: str, number: int | None) -> None:
    """Changes the number in a decision's name, title and front matter, and in the Markdown links to it.

    DECISION is its path, an ADR's id, or KEY/D03.
    It lists the files that still cite the old id, and edits none of them.

    \b
    Example:
      discuss-guard renumber docs/adr/0012-use-redis.md
    """
    result = renumber_decision(options.open_project(), decision, number)
    for old_path, new_path in result.moves.items():
        print_line(f"Renamed {old_path} to {new_path}")
    print_list("Mended the links in:", result.relinked)
    print_list("These still cite the old id. Change those that mean this decision:", result.citing)
