import click

from discuss_guard.clocks.checking import check as run_check
from discuss_guard.clocks.commit_hook import check_staged
from discuss_guard.clocks.recording import record_turn
from discuss_guard.clocks.survey import Query
from discuss_guard.commands import options
from discuss_guard.commands.console import show, show_asides
from discuss_guard.core.errors import GuardError
from discuss_guard.core.wording import printable
from discuss_guard.reports import FORMATS
from discuss_guard.sources.workspace import find_workspace


@click.command(short_help="Print what is unrecorded, and how to fix it.")
@click.argument("keys", metavar="[KEY]...", nargs=-1)
@options.clock_option
@options.rev_option
@click.option(
    "--base",
    metavar="REF",
    callback=options.nonblank,
    help="Check the discussions that changed since the merge base with REF.",
)
@click.option("--staged", is_flag=True, help="Check the commit that is about to be made.")
@click.option("--all", "everything", is_flag=True, help="Check every discussion.")
@click.option("--threshold", metavar="N", type=click.IntRange(min=0), help="Use N as stale_threshold.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--record", is_flag=True, help="Save this round first, as the stop hook would.")
@click.option("--format", "format_", type=click.Choice(list(FORMATS)), default="text", help="Default: text.")
@options.directory_option
def check(
    keys: tuple[str, ...],
    clock: str | None,
    rev: str | None,
    base: str | None,
    staged: bool,
    everything: bool,
    threshold: int | None,
    strict: bool,
    record: bool,
    format_: str,
) -> int:
    """Prints findings for the active discussions, or for those chosen. KEY is a key, a path or a topic.

    \b
    Examples:
      discuss-guard check
      discuss-guard check cache-design
      discuss-guard check --clock git --base origin/main --strict
    """
    if staged + record + (rev is not None) > 1:
        raise click.UsageError("Give only one of --staged, --record and --rev.")
    query = Query(options.start(), options.pick_clock(clock, rev), rev, base, staged, keys, everything, threshold)
    if record and (folder := find_workspace(query.start)):
        record_turn(folder)
    results = check_staged(query) if staged else [run_check(query)]
    results = [result for result in results if not result.skipped] or results[-1:]
    if len(results) > 1 and format_ == "json":
        raise GuardError("several workspaces have changes, and a JSON report holds one. Choose it with -C.")
    for result in results:
        if len(results) > 1:
            show(f"In {click.style(printable(result.prefix), bold=True)}")
        show(FORMATS[format_](result))
        show_asides(result, format_)
    return max(result.exit_code(strict) for result in results)
