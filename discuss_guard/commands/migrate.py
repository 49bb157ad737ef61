import click

from discuss_guard.clocks.survey import Skip
from discuss_guard.clocks.working import require_site
from discuss_guard.commands import options
from discuss_guard.commands.console import complain, say
from discuss_guard.migrate import Migration
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.lock import locked


@click.command(short_help="Import older meta.yaml files.")
@options.dry_run_option
def migrate(dry_run: bool) -> int:
    """Imports rounds and thresholds from each discussion's meta.yaml, and leaves those files in place.

    \b
    Example:
      discuss-guard migrate --dry-run
    """
    try:
        site = require_site(options.start())
    except Skip:
        say("No .discuss folder here or above, so there is nothing to import.")
        return 0
    migration = Migration(site)
    if dry_run or not migration.changes:
        done = [*migration.plan.diff(), "Dry run: nothing was written." if migration.changes else "Nothing to import."]
    else:
        with locked(Cache(site.root_path)):
            migration = Migration(site)  # again, as a hook may have saved since
            done = migration.apply()
    for line in (*migration.changes, *done):
        say(line)
    for fault in migration.faults:
        complain(fault)
    return 2 if migration.faults else 0
