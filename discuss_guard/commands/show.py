"""The `status`, `log` and `list` commands, which show discussions and decisions in a table."""

import click

from discuss_guard.check.load import CheckOptions, NothingToCheck, load_revision
from discuss_guard.check.run import run_check
from discuss_guard.check.unchecked import hidden_history_message
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line, print_notes_and_errors, print_report, print_styled
from discuss_guard.decisions.search import parse_query, search_decisions, search_points
from discuss_guard.errors import GuardError
from discuss_guard.project import Project, find_key
from discuss_guard.reports.formats import FORMATS
from discuss_guard.reports.json import render_decision_list
from discuss_guard.reports.list_table import render_list
from discuss_guard.reports.log_table import render_timeline
from discuss_guard.reports.status_table import render_status
from discuss_guard.sources.git.replay import Event, events_of
from discuss_guard.workspace.config import Clock

_STATUS_FORMATS = {"text": render_status, "json": FORMATS["json"]}


@click.command(short_help="Show every discussion, and what is left to do.")
@options.clock_option
@options.rev_option
@click.option("--format", "format_", type=click.Choice(list(_STATUS_FORMATS)), default="text", help="Default: text.")
def status(clock: str | None, rev: str | None, format_: str) -> int:
    """Shows every discussion, and what is left to do.

    Recorded, Waived and Unrecorded count its confirmed items. Count is the outline's changes since the last record, out
    of the threshold.

    \b
    Examples:
      discuss-guard status
      discuss-guard status --rev v1.0 --format json
    """
    result = run_check(CheckOptions(options.start(), options.pick_clock(clock, rev), rev, everything=True))
    print_report([result._replace(rev=rev)], _STATUS_FORMATS[format_])
    return 2 if result.unchecked else 0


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
    history = loaded.histories[0]
    events: list[Event] = []
    at_tip = history.replay([key], events)
    if at_tip[key].is_history_truncated:
        raise GuardError(hidden_history_message([key]))
    events = events_of(key, events)
    subjects = history.git.subjects({event.commit.id for event in events})
    print_styled(render_timeline(events, subjects))


@click.command("list", short_help="List or search every decision, ADRs too.")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
def list_decisions(words: tuple[str, ...], format_: str) -> int:
    """Shows every decision, newest first. With WORDs, it shows those that hold them all.

    A WORD also finds its other forms, and may be an id. Below the decisions come the outlines' rejected and open points
    that hold the WORDs.

    \b
    Examples:
      discuss-guard list
      discuss-guard list redis cache
      discuss-guard list ADR-68
    """
    project = Project.open(options.start())
    query = parse_query(words)
    hits = search_decisions(project.decisions, query)
    point_hits = search_points(project.decisions, query)
    if format_ == "json":
        print_styled(render_decision_list(hits, point_hits))
    elif hits or point_hits:
        print_styled(render_list(hits, point_hits, query))
    else:
        print_line(
            "No decision has all of those words, nor has any rejected or open point." if words else "No decisions yet."
        )
    errors = [*project.decisions.too_large(), *project.files.unchecked(), *project.files.read_errors]
    print_notes_and_errors([message for hit in hits for message in hit.decision.status_problems], errors)
    return 2 if errors else 0
