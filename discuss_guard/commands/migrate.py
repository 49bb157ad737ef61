"""The `migrate` command."""

import click

from discuss_guard.check.load import NothingToCheck, require_workspace
from discuss_guard.commands import options
from discuss_guard.commands.console import print_error, print_line
from discuss_guard.recording.lock import locked_for_writing
from discuss_guard.recording.sparse import refuse_sparse_checkout
from discuss_guard.setup.migrate import Migration


@click.command(short_help="Bring older meta.yaml and acknowledged.md files up to date.")
@options.dry_run_option
def migrate(dry_run: bool) -> int:
    """Imports rounds and thresholds from each discussion's meta.yaml, and leaves those files in place.

    A bare dated line in acknowledged.md, as release 0.1.0 wrote, waives nothing. This makes it name, and so waive,
    the items that are unrecorded now.

    \b
    Example:
      discuss-guard migrate --dry-run
    """
    refuse_sparse_checkout(options.start())
    try:
        workspace = require_workspace(options.start())
    except NothingToCheck:
        print_line("No .discuss folder here or above, so there is nothing to import.")
        return 0
    migration = Migration(workspace)
    if not migration.changes:
        outcome = ["Nothing to import."]
    elif dry_run:
        outcome = [*migration.plan.diff(), "Dry run: nothing was written."]
    else:
        with locked_for_writing(workspace):
            migration = Migration(workspace)  # again, as a hook may have saved since
            outcome = migration.apply()
    for line in (*migration.changes, *outcome):
        print_line(line)
    for message in migration.errors:
        print_error(message)
    return 2 if migration.errors else 0
