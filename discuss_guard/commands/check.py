"""The `check` command."""

import click

from discuss_guard.check.load import CheckOptions
from discuss_guard.check.result import Result
from discuss_guard.check.staged import check_staged
from discuss_guard.check.workspaces import check_each_workspace
from discuss_guard.commands import options
from discuss_guard.commands.console import print_report
from discuss_guard.reports.formats import FORMATS
from discuss_guard.sources.git.command import GitError, HiddenHistory


@click.command(short_help="Print what is unrecorded, and how to fix it.")
@click.argument("keys", metavar="[KEY]...", nargs=-1, shell_complete=options.complete_key)
@options.clock_option
@options.rev_option
@click.option(
    "--base",
    metavar="REF",
    callback=options.nonblank,
    help="Check the discussions that changed since the merge base with REF.",
)
@click.option("--staged", is_flag=True, help="Check the commit that is about to be made.")
@click.option("--all", "everything", is_flag=True, help="Check every discussion and ADR.")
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
    chosen_clock = options.pick_clock(clock, rev)
    check_options = CheckOptions(
        options.start(), chosen_clock, rev, base, staged, keys, everything, threshold, record, every_adr=everything
    )
    try:
        results = check_staged(check_options) if staged else check_each_workspace(check_options)
    except (GitError, HiddenHistory) as error:
        results = [Result(chosen_clock, unchecked=[str(error)])]
    checked = [result for result in results if not result.skip_reason]
    if staged and not checked and format_ == "text":
        return 0  # a commit hook that had nothing to check says nothing
    print_report(checked or results[:1], FORMATS[format_])
    return max(result.exit_code(strict) for result in results)
