import click

from discuss_guard.clocks.checking import find_key, hidden_history
from discuss_guard.clocks.committed import survey_commit
from discuss_guard.clocks.survey import Query, Skip
from discuss_guard.commands import options
from discuss_guard.commands.console import show
from discuss_guard.core.errors import GuardError
from discuss_guard.core.replay import Event, lineage
from discuss_guard.reports.tables import timeline
from discuss_guard.sources.git import Git
from discuss_guard.sources.history import subjects


@click.command(short_help="Show a discussion's timeline from git.")
@click.argument("key")
def log(key: str) -> None:
    """Shows each commit that changed a discussion, with the round and the count after it.

    \b
    Example:
      discuss-guard log cache-design
    """
    events: list[Event] = []
    try:
        survey = survey_commit(Query(options.start(), "git"), events)
    except Skip:
        raise GuardError(f"no discussion is committed yet, so {key} has no timeline.") from None
    key = find_key(key, survey.discussions, survey.site, options.start())
    if key in survey.cut:
        raise hidden_history(key)
    events = lineage(events, key)
    show(timeline(events, subjects(Git(survey.site.top), {event.commit.id for event in events})))
