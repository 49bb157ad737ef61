"""The `log` command."""

import click

from discuss_guard.check.discussions import progress
from discuss_guard.check.load_revision import load_revision
from discuss_guard.check.loaded import CheckOptions, NothingToCheck
from discuss_guard.check.run import hidden_history
from discuss_guard.check.scope import find_key
from discuss_guard.commands import options
from discuss_guard.commands.console import print_styled
from discuss_guard.errors import GuardError
from discuss_guard.reports.discussion_tables import render_timeline
from discuss_guard.sources.git.replay import Event, events_of
from discuss_guard.workspace.config import Clock


@click.command(short_help="Show a discussion's timeline from git.")
@click.argument("key", shell_complete=options.complete_key)
def log(key: str) -> None:
    """Shows each commit that changed a discussion, with the round and the count after it.

    \b
    Example:
      discuss-guard log cache-design
    """
    try:
        loaded = load_revision(CheckOptions(options.start(), Clock.GIT))
    except NothingToCheck:
        raise GuardError(f"no discussion is committed yet, so {key} has no timeline.") from None
    key = find_key(key, loaded.files, loaded.workspace, options.start())
    assert loaded.history is not None
    events: list[Event] = []
    with progress("Reading history"):
        at_tip = loaded.history.replay([key], events)
    if at_tip.discussions[key].is_history_truncated:
        raise hidden_history(key)
    events = events_of(key, events)
    subjects = loaded.history.git.subjects({event.commit.id for event in events})
    print_styled(render_timeline(events, subjects))
