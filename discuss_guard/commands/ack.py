import datetime

import click

from discuss_guard.clocks.checking import find_on_disk
from discuss_guard.commands import options
from discuss_guard.commands.console import say
from discuss_guard.core.names import ACKNOWLEDGED
from discuss_guard.sources.records import append_acknowledgement


@click.command(short_help="Say that there is nothing to record yet.")
@click.argument("key")
@click.option("--reason", metavar="TEXT", required=True, callback=options.nonblank, help="Why not.")
def ack(key: str, reason: str) -> None:
    """Appends a dated line to the discussion's notes/acknowledged.md, which counts as a record.

    \b
    Example:
      discuss-guard ack cache-design --reason 'Still comparing options'
    """
    site, key = find_on_disk(key, options.start())
    append_acknowledgement(site, key, f"- {datetime.date.today()}: {' '.join(reason.split())}")
    say(f"Noted in {site.root}/{key}/{ACKNOWLEDGED}")
