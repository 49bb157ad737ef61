"""The `status` command."""

import click

from discuss_guard.check.loaded import CheckOptions
from discuss_guard.check.run import run_check
from discuss_guard.commands import options
from discuss_guard.commands.console import print_report
from discuss_guard.reports.discussion_tables import render_status
from discuss_guard.reports.formats import FORMATS, Format

_FORMATS = {"text": Format(render_status, shows_skip_reason=True), "json": FORMATS["json"]}


@click.command(short_help="Show a table of every discussion.")
@options.clock_option
@options.rev_option
@click.option("--format", "format_", type=click.Choice(list(_FORMATS)), default="text", help="Default: text.")
def status(clock: str | None, rev: str | None, format_: str) -> int:
    """Shows every discussion. Count is the outline's changes since the last record, out of the threshold.

    Recorded is the items that are linked, matched or waived, out of all confirmed items.

    \b
    Examples:
      discuss-guard status
      discuss-guard status --rev v1.0 --format json
    """
    result = run_check(CheckOptions(options.start(), options.pick_clock(clock, rev), rev, everything=True))
    print_report([result], _FORMATS[format_])
    return 2 if result.unchecked else 0
