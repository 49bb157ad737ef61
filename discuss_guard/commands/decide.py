"""The `decide` command."""

import datetime
import os
import re
from collections.abc import Sequence
from contextlib import nullcontext

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import print_line
from discuss_guard.commands.editor import edited_text
from discuss_guard.commands.outcome import print_nothing_new, print_written, warn_of_patterns
from discuss_guard.decisions.ids import DecisionId
from discuss_guard.errors import GuardError
from discuss_guard.markdown.document import as_one_line, parse_line
from discuss_guard.names import MARKDOWN_SUFFIXES
from discuss_guard.project import Project
from discuss_guard.recording.amend import amend_items
from discuss_guard.recording.decide import refuse_what_cannot_be_written, write_decision
from discuss_guard.recording.draft import Draft, Request
from discuss_guard.recording.start import key_to_add_to
from discuss_guard.text.terms import normalized
from discuss_guard.workspace.config import DecideAs


def _points(_ctx: click.Context, _param: click.Parameter, texts: tuple[str, ...]) -> list[str]:
    """Each --add, as Markdown."""
    for text in texts:
        if len(text.strip().splitlines()) > 1:
            raise click.BadParameter("it must be one line. Repeat --add for more points, and put the rest in --why.")
        if not any(map(str.isalnum, parse_line(as_one_line(text)).text)):
            raise click.BadParameter("it must not be empty. Give the point that the user agreed to.")
    return list({normalized(text): as_one_line(text) for text in texts}.values())


@click.command(short_help="Record what is settled, changed or reworded.")
@click.argument("key", required=False, shell_complete=options.complete_key)
@click.argument("title", required=False, callback=options.nonblank)
@click.option(
    "--add", "added", metavar="TEXT", multiple=True, callback=_points, help="A point to confirm. Can be repeated."
)
@options.item_option
@click.option("--replaces", metavar="X", multiple=True, help="The item whose place --add takes, named as for --item.")
@click.option(
    "--supersedes",
    metavar="D",
    multiple=True,
    help="A decision that this one replaces: its path, an ADR's id, D03 or KEY/D03. Can be repeated.",
)
@click.option(
    "--amend", "is_amendment", is_flag=True, help="Bring each --item's record up to date, and add no decision."
)
@click.option(
    "--applies-to",
    metavar="GLOB",
    multiple=True,
    help="The files that it is about, as in .gitignore, from the workspace. Can be repeated.",
)
@click.option("--adr/--no-adr", default=None, help="Write an ADR, in the style of the others. Default: `decide_as`.")
@click.option("--proposed", "is_proposed", is_flag=True, help="Write the ADR as a proposal, for `revise` to accept.")
@click.option("--why", metavar="TEXT", callback=options.reason, help="The reason. Without it, your editor opens.")
def decide(
    key: str | None,
    title: str | None,
    added: list[str],
    item_arguments: tuple[str, ...],
    replaces: tuple[str, ...],
    supersedes: tuple[str, ...],
    is_amendment: bool,
    applies_to: tuple[str, ...],
    adr: bool | None,
    is_proposed: bool,
    why: str | None,
) -> None:
    """Writes the next numbered decision, and links its items to it. With one item, TITLE defaults to its text.

    With --add, a new KEY starts a discussion, unless a similar KEY exists. An ADR needs no KEY.
    If a decision in force quotes TEXT already, --add puts the item back with a link to it, and needs no --why.

    \b
    Examples:
      discuss-guard decide cache --add 'Use Redis' --why 'We already run it'
      discuss-guard decide cache --add 'Use Postgres' --replaces Redis --why 'One store less'
      discuss-guard decide cache --item Postgres --amend --why 'Reports are an exception'
      discuss-guard decide cache 'Key format' --item tenant --item 14
      discuss-guard decide --adr 'Use Redis' --applies-to 'src/cache/**' --why 'We already run it'
    """
    if key is None:
        raise click.UsageError("Give a discussion's KEY, or for an ADR a TITLE.")
    if is_amendment:
        if not item_arguments or title or added or replaces or supersedes or is_proposed:
            raise click.UsageError("--amend takes --item, perhaps --why and --applies-to, and nothing else.")
        _amend(key, item_arguments, why, applies_to)
        return
    if len(replaces) > 1 or (replaces and not added):
        raise click.UsageError("Give --replaces once, with --add.")

    may_start_discussion = bool(added) and not replaces and not item_arguments
    project = options.project_to_write_in(with_adrs=not may_start_discussion)
    is_adr = project.config.decide_as == DecideAs.ADR if adr is None else adr
    if is_proposed and not is_adr:
        raise click.UsageError("Only an ADR can be proposed. Add --adr.")
    if is_proposed and replaces:
        raise click.UsageError("With --proposed, use --supersedes, not --replaces.")
    if is_adr and not (title or added or item_arguments) and not _is_key(project, key):
        title, found_key = key, None
    else:
        found_key = key_to_add_to(project, key) if may_start_discussion else project.find_key(key)
    _refuse_stray_value(title, applies_to, supersedes, project.folder)
    request = Request(
        key=found_key,
        topic=key.rpartition("/")[2],
        title=title and as_one_line(title),
        item_arguments=item_arguments,
        added=added,
        replaces=replaces[0] if replaces else None,
        superseded=[project.find_decision(argument, found_key).path for argument in supersedes],
        why=why,
        applies_to=options.globs(applies_to, project),
        is_adr=is_adr,
        is_proposed=is_proposed,
    )
    _decide(project, Draft(project, request))


def _decide(project: Project, draft: Draft) -> None:
    if not draft.title and draft.request.why and not draft.quoting_record:
        raise click.UsageError("Give a TITLE, or exactly one --item or --add.")
    if draft.repeated:
        print_nothing_new(draft.repeated.path)
        return
    refuse_what_cannot_be_written(project, draft)
    text = draft.text(str(datetime.date.today()))
    needs_editor = not draft.request.why and not draft.quoting_record
    with edited_text(text, "--why") if needs_editor else nullcontext(text) as final_text:
        written = write_decision(project, draft, final_text)
    print_written(project, written)


def _amend(key: str, item_arguments: Sequence[str], why: str | None, applies_to: Sequence[str]) -> None:
    project = options.project_to_write_in()
    globs = options.globs(applies_to, project)
    for record, is_changed in amend_items(project, project.find_key(key), item_arguments, why, globs).items():
        if is_changed:
            print_line(f"Amended {record}")
        else:
            print_nothing_new(record)
    warn_of_patterns(project, globs)


def _refuse_stray_value(title: str | None, applies_to: Sequence[str], supersedes: Sequence[str], folder: str) -> None:
    """In `--applies-to src/ lib/`, the second pattern arrives as the title."""
    if title is None or " " in title:
        return
    is_path = os.path.lexists(os.path.join(folder, title.partition("/")[0]))
    if supersedes and (DecisionId.parse(title.rpartition("/")[2]) or title.lower().endswith(MARKDOWN_SUFFIXES)):
        option = "--supersedes"
    elif applies_to and (is_path or re.search(r"\*|^!|/$|/.*\.\w+$", title)):
        option = "--applies-to"
    else:
        return
    raise click.UsageError(f"{title} would be the title. If it belongs to {option}, repeat that flag before it.")


def _is_key(project: Project, word: str) -> bool:
    try:
        return bool(project.find_key(word))
    except GuardError:
        return False
