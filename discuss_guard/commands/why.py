"""The `why` command."""

import click

from discuss_guard.check.applicable import applicable_to_files
from discuss_guard.commands import options
from discuss_guard.commands.console import print_notes_and_errors, print_styled
from discuss_guard.reports.applicable import render_by_file, unscoped_sentence
from discuss_guard.reports.json import render_applicable_by_file
from discuss_guard.sources.git.adr_folders import unlisted_adr_notes


@click.command(short_help="Show the decisions that apply to a file or a folder.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path())
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
def why(paths: tuple[str, ...], format_: str) -> int:
    """Shows the decisions in force that apply to each file, which need not exist yet.

    A decision applies if its "Applies to" field fits the file (declared), if the file's text names it (cited), or if
    it has the file's path in code or in a link (named).

    \b
    Examples:
      discuss-guard why src/cache.py
      discuss-guard why src --format json
    """
    answer = applicable_to_files(paths, options.start())
    if format_ == "json":
        print_styled(render_applicable_by_file(answer.by_file, answer.count_unscoped()))
    else:
        print_styled(render_by_file(answer.by_file, is_complete=not answer.unchecked))
        if not all(answer.by_file.values()) and (count := answer.count_unscoped()):
            print_styled(unscoped_sentence(count))
    workspace = options.open_project().workspace
    unlisted = [] if all(answer.by_file.values()) else unlisted_adr_notes(workspace)
    print_notes_and_errors([*answer.notes, *unlisted], answer.unchecked)
    return 2 if answer.unchecked else 0
