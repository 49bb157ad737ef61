"""The `migrate` command."""

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import print_error, print_line
from discuss_guard.setup.migrate import Migration
from discuss_guard.sources.worktree.file_changes import FileChanges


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
    project = options.project_to_write_in()
    if not project.has_root:
        print_line("No .discuss folder here or above, so there is nothing to import.")
        return 0
    files = FileChanges(project.workspace)
    migration = Migration(project, files)
    if not migration.changes:
        outcome = ["Nothing to import."]
    elif dry_run:
        outcome = [*files.diff(), "Dry run: nothing was written."]
    else:
        with project.writing() as files:
            migration = Migration(project, files)  # again, as a hook may have saved since
            outcome = [f"wrote {path}" for path in (*migration.save_snapshot(), *files.paths)]
    for line in (*migration.changes, *outcome):
        print_line(line)
    for message in migration.errors:
        print_error(message)
    return 2 if migration.errors else 0
