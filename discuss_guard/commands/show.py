"""The `status`, `log` and `list` commands, which show discussions and decisions in a table."""

import contextlib
import functools
import os
from collections.abc import Iterator

import click

from discuss_guard.check.load import CheckOptions, NothingToCheck, load_revision, load_worktree
from discuss_guard.check.overview import overview_of
from discuss_guard.check.run import run_check
from discuss_guard.check.unchecked import hidden_history_message
from discuss_guard.check.workspaces import workspaces_to_check
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line, print_note, print_notes_and_errors, print_report, print_styled
from discuss_guard.decisions.brief import brief_of
from discuss_guard.decisions.catalog import Decisions
from discuss_guard.decisions.search import (
    PointHit,
    Query,
    parse_query,
    search_decisions,
    search_points,
    unsearched_outlines,
)
from discuss_guard.decisions.summarize import applicability_for, summarize
from discuss_guard.errors import GuardError
from discuss_guard.outline.headings import Section
from discuss_guard.outline.points import Point
from discuss_guard.project import Project, find_key
from discuss_guard.reports.formats import FORMATS
from discuss_guard.reports.json import render_decision_list
from discuss_guard.reports.list_markdown import render_markdown_list
from discuss_guard.reports.list_table import render_list
from discuss_guard.reports.log_table import render_timeline
from discuss_guard.reports.status_table import render_status
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.git.adr_folders import unlisted_adr_notes
from discuss_guard.sources.git.replay import Event, events_of
from discuss_guard.workspace.config import Clock
from discuss_guard.workspace.files import OUTLINE_TOO_LARGE

_STATUS_FORMATS = {"text": render_status, "json": FORMATS["json"]}
_LIST_FORMATS = ("text", "json", "brief", "markdown")


@click.command(short_help="Show every discussion, and what is left to do.")
@options.clock_option
@options.rev_option
@click.option("--format", "format_", type=click.Choice(list(_STATUS_FORMATS)), default="text", help="Default: text.")
def status(clock: str | None, rev: str | None, format_: str) -> int:
    """Shows every discussion, and what is left to do.

    Recorded, Waived and Unrecorded count its confirmed items. Count is the outline's changes since the last record, out
    of the threshold. At the end are the decisions, ADRs included: how many are in force and proposed, and each pattern
    that fits no file.

    \b
    Examples:
      discuss-guard status
      discuss-guard status --rev v1.0 --format json
    """
    check_options = CheckOptions(options.start(), options.pick_clock(clock, rev), rev, everything=True)
    load = functools.cache(load_revision if check_options.clock == Clock.GIT else load_worktree)
    result = run_check(check_options, load)
    overview = None if result.skip_reason else overview_of(load(check_options))
    print_report([result._replace(rev=rev, overview=overview)], _STATUS_FORMATS[format_])
    if check_options.clock != Clock.GIT:
        print_notes_and_errors(_notes_on_other_folders(Project.open(options.start())), [])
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
@click.option("--in-force", is_flag=True, help="Show only the decisions that are in force.")
@click.option("--format", "format_", type=click.Choice(_LIST_FORMATS), default="text", help="Default: text.")
def list_decisions(words: tuple[str, ...], in_force: bool, format_: str) -> int:
    """Shows every decision, newest first. With WORDs, it shows those that hold them all.

    A WORD also finds its other forms, and may be an id. Below the decisions come the outlines' rejected, open and
    unrecorded points that hold the WORDs. The format `brief` is what an agent is told when a conversation starts.

    \b
    Examples:
      discuss-guard list
      discuss-guard list redis cache
      discuss-guard list ADR-68
      discuss-guard list --in-force --format markdown > DECISIONS.md
    """
    if words and format_ == "brief":
        raise GuardError("the brief has every decision in force. Leave out the words, or use another --format.")
    project = options.open_project()
    query = parse_query(words)
    hits = search_decisions(project.decisions, query)
    if in_force:
        hits = [hit for hit in hits if hit.decision.is_in_force]
    point_hits = [] if in_force else [*_unrecorded_points(project, query), *search_points(project.decisions, query)]
    if_no_hits = "No decision has all of those words." if project.decisions.all else "No decisions yet."
    if format_ == "json":
        print_styled(render_decision_list(hits, point_hits))
    elif format_ == "brief":
        _print_brief(project.decisions)
    elif format_ == "markdown":
        start = os.path.realpath(options.start())
        decisions = [hit.decision for hit in hits]
        print_styled(render_markdown_list(decisions, lambda path: relative(os.path.join(project.folder, path), start)))
    elif hits or point_hits:
        print_styled(render_list(hits, point_hits, query, if_no_hits))
    elif in_force:
        print_line("No decision in force has all of those words." if words else "No decision is in force.")
    else:
        print_line(f"{if_no_hits} No open, rejected or unrecorded point matches." if words else if_no_hits)
    errors = [*project.decisions.too_large(), *project.files.unchecked(), *project.files.read_errors]
    if words and not in_force:
        errors += [f"{path} {OUTLINE_TOO_LARGE}" for path in unsearched_outlines(project.decisions)]
    notes = [message for hit in hits for message in hit.decision.status_problems]
    print_notes_and_errors([*notes, *_notes_on_other_folders(project)], errors)
    return 2 if errors else 0


def _notes_on_other_folders(project: Project) -> list[str]:
    """Names the folders whose decisions are not shown: ADRs that the config does not list, and other workspaces."""
    notes = unlisted_adr_notes(project.workspace)
    _, *nested_workspaces = workspaces_to_check(CheckOptions(options.start(), Clock.MTIME))
    if nested_workspaces:
        names = ", ".join(relative(folder, options.start()) for folder in nested_workspaces)
        notes.append(f"the decisions in {names} are not shown. Choose a workspace with -C FOLDER.")
    return notes


def _unrecorded_points(project: Project, query: Query) -> Iterator[PointHit]:
    """The unrecorded items that hold all the words. Without words there are none."""
    for key in sorted(project.files.keys, reverse=True) if query.terms else ():
        with contextlib.suppress(GuardError):  # the search for the other points reports an unreadable outline
            discussion = project.discussion(key)
            items = [item for item in discussion.outline.items if query.is_all_in(item.text)]
            for entry in discussion.unrecorded if items else ():
                if entry.item in items:
                    yield PointHit(discussion.outline_path, Point(Section.CONFIRMED, entry.item.text, entry.item.line))


def _print_brief(decisions: Decisions) -> None:
    applicability = applicability_for(decisions, paths=[])
    brief = brief_of(map(summarize, decisions.all), lambda summary: bool(applicability.globs_of(summary.path)))
    if brief:
        print_styled(brief)
    else:
        print_note("no decision is in force, so there is no brief.")
