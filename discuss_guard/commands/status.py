import click

from discuss_guard.clocks.checking import check
from discuss_guard.clocks.survey import Query
from discuss_guard.commands import options
from discuss_guard.commands.console import show, show_asides
from discuss_guard.reports import json, tables


@click.command(short_help="Show a table of every discussion.")
@options.clock_option
@options.rev_option
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
def status(clock: str | None, rev: str | None, format_: str) -> int:
    """Shows every discussion. Count is the outline's changes since the last record, out of the threshold.

    \b
    Examples:
      discuss-guard status
      discuss-guard status --rev v1.0 --format json
    """
    result = check(Query(options.start(), options.pick_clock(clock, rev), rev, everything=True))
    show(json.render(result) if format_ == "json" else tables.status(result))
    show_asides(result, format_)
    return 2 if result.unchecked else 0
