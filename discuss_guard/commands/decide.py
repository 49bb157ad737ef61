"""The `decide` command."""

import datetime
import os
import re
from collections.abc import Sequence

import click

from discuss_guard.check.applicable import globs_that_fit_nothing
from discuss_guard.check.on_disk import (
    context_of,
    find_decision,
    find_discussion,
    read_discussion,
    workspace_to_write_in,
)
from discuss_guard.commands import options
from discuss_guard.commands.console import print_line, print_note
from discuss_guard.commands.editor import edited_text
from discuss_guard.commands.unrecorded import print_items, print_still_unrecorded
from discuss_guard.decisions.catalog import Decisions
from discuss_guard.decisions.record_text import PLACEHOLDER_REASON
from discuss_guard.decisions.related import related_decisions
from discuss_guard.decisions.summary import bad_patterns
from discuss_guard.errors import GuardError
from discuss_guard.ledger.item_lookup import find_items
from discuss_guard.markdown.document import as_one_line, parse_line
from discuss_guard.project import find_key
from discuss_guard.recording.amend import amend, declare, record_to_amend
from discuss_guard.recording.decide import Written, check_superseded, write_decision
from discuss_guard.recording.draft import Draft, Request
from discuss_guard.recording.lock import locked_for_writing
from discuss_guard.recording.sparse import refuse_sparse_checkout
from discuss_guard.recording.start import existing_or_new, key_to_add_to
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.worktree.file_changes import FileChanges, refuse_conflict
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.text.terms import normalized
from discuss_guard.text.wording import shorten
from discuss_guard.workspace.config import DecideAs


def _points(_ctx: click.Context, _param: click.Parameter, texts: tuple[str, ...]) -> list[str]:
    """Each --add, as Markdown."""
    for text in texts:
        if len(text.strip().splitlines()) > 1:
            raise click.BadParameter("it must be one line. Repeat --add for more points, and put the rest in --why.")
        if not any(map(str.isalnum, parse_line(as_one_line(text)).text)):
            raise click.BadParameter("it must not be empty. Give the point that the user agreed to.")
    return list({normalized(text): as_one_line(text) for text in texts}.values())


def _globs(_ctx: click.Context, _param: click.Parameter, globs: tuple[str, ...]) -> list[str]:
    if not all(glob.strip() and glob.isprintable() and "`" not in glob for glob in globs):
        raise click.BadParameter("it must be a pattern as in .gitignore, such as 'src/cache/**'.")
    return [glob.strip() for glob in globs]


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
    help="A decision that this one replaces: its path, or its number in this discussion. Can be repeated.",
)
@click.option(
    "--amend", "is_amendment", is_flag=True, help="Bring each --item's record up to date, and add no decision."
)
@click.option(
    "--applies-to",
    metavar="GLOB",
    multiple=True,
    callback=_globs,
    help="The files that it is about, as in .gitignore, from the workspace. Can be repeated.",
)
@click.option("--adr/--no-adr", default=None, help="Write an ADR, in the style of the others. Default: `decide_as`.")
@click.option("--why", metavar="TEXT", callback=options.nonblank, help="The reason. Without it, your editor opens.")
def decide(
    key: str | None,
    title: str | None,
    added: list[str],
    item_arguments: tuple[str, ...],
    replaces: tuple[str, ...],
    supersedes: tuple[str, ...],
    is_amendment: bool,
    applies_to: list[str],
    adr: bool | None,
    why: str | None,
) -> None:
    """Writes the next numbered decision, and links its items to it. With one item, TITLE defaults to its text.

    With --add, a new KEY starts a discussion, unless it is like an existing one. An ADR needs no KEY.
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
    start = options.start()
    refuse_sparse_checkout(start)
    if is_amendment:
        if not item_arguments or title or added or replaces or supersedes:
            raise click.UsageError("--amend takes --item, perhaps --why and --applies-to, and nothing else.")
        _amend(key, item_arguments, why, applies_to)
        return
    if len(replaces) > 1 or (replaces and not added):
        raise click.UsageError("Give --replaces once, with --add.")
    if why == PLACEHOLDER_REASON and (added or item_arguments):
        raise click.UsageError("Give your own reason with --why.")

    topic = key.rpartition("/")[2]
    workspace = workspace_to_write_in(start, with_adrs=True)
    is_adr = workspace.config().decide_as == DecideAs.ADR if adr is None else adr
    if is_adr and not (title or added or item_arguments) and not _is_key(key, workspace, start):
        title = key
        discussion = existing_or_new(workspace, "", title)
    elif added and not replaces and not item_arguments:
        workspace = workspace_to_write_in(start)
        discussion = existing_or_new(workspace, key_to_add_to(key, workspace, start), topic)
    else:
        workspace, discussion = find_discussion(key, start)
    _refuse_stray_value(title, applies_to, supersedes, workspace)
    refuse_conflict(discussion.outline_path, discussion.files.outline.data or b"")
    superseded = [find_decision(argument, discussion, workspace, start) for argument in supersedes]
    request = Request(
        title and as_one_line(title),
        item_arguments,
        added,
        replaces[0] if replaces else None,
        superseded,
        why,
        applies_to,
        is_adr,
    )
    _decide(workspace, Draft(discussion, request), topic)


def _refuse_stray_value(
    title: str | None, applies_to: Sequence[str], supersedes: Sequence[str], workspace: Workspace
) -> None:
    """In `--applies-to src/ lib/`, the second pattern arrives as the title."""
    if title is None or " " in title:
        return
    is_path = os.path.lexists(os.path.join(workspace.folder, title.partition("/")[0]))
    if supersedes and re.fullmatch(r"(?i)(?:D|ADR-?)?\d+|.*\.md", title):
        option = "--supersedes"
    elif applies_to and (is_path or re.search(r"\*|^!|/$|/.*\.\w+$", title)):
        option = "--applies-to"
    else:
        return
    raise click.UsageError(f"{title} would be the title. If it belongs to {option}, repeat that flag before it.")


def _is_key(word: str, workspace: Workspace, start: str) -> bool:
    try:
        return bool(find_key(word, Worktree(workspace).folders, workspace, start))
    except GuardError:
        return False


def _decide(workspace: Workspace, draft: Draft, topic: str) -> None:
    if not draft.title and draft.request.why and not draft.quoting_record:
        raise click.UsageError("Give a TITLE, or exactly one --item or --add.")
    if draft.repeated:
        print_line(f"{draft.repeated.path} says that already, so nothing was written.")
        return
    # Whatever can fail does so before the editor opens.
    check_superseded(draft)
    if draft.items or draft.added:
        FileChanges(workspace).read_for_editing(draft.discussion.outline_path)
    text = draft.text(str(datetime.date.today()))
    if draft.request.why or draft.quoting_record:
        _write(workspace, draft, topic, text)
    else:
        with edited_text(text, "--why") as edited:
            _write(workspace, draft, topic, edited)


def _write(workspace: Workspace, first_draft: Draft, topic: str, text: str) -> None:
    key = first_draft.discussion.key
    with locked_for_writing(workspace):
        is_new = key and key not in Worktree(workspace).folders
        discussion = existing_or_new(workspace, key, topic)  # read again, as it may have changed before the lock
        draft = Draft(discussion, first_draft.request, first_draft)
        if draft.repeated:
            print_line(f"{draft.repeated.path} says that already, so nothing was written.")
            return
        if bool(draft.quoting_record) != bool(first_draft.quoting_record) and not draft.request.why:
            raise GuardError("the decisions changed meanwhile, so nothing was written. Try again.")
        written = write_decision(workspace, draft, text)
    if is_new:
        print_line(f"Started the discussion {key}")
    _print_outcome(workspace, draft, written)


def _print_outcome(workspace: Workspace, draft: Draft, written: Written) -> None:
    if draft.quoting_record is None:
        print_line(f"Wrote {written.path}")
    else:
        print_line(f"{written.path} has that already, so no second decision was written.")
        if written.is_record_changed:
            print_line(f"Amended {written.path}")
    if draft.replaced:
        print_line(f"Took out of the outline: {shorten(draft.replaced.statement, 200)}")
    for record, _, staying in written.supersessions:
        print_line(f"Marked {record} as {'partly superseded. Still in force:' if staying else 'superseded'}")
        for item in staying:
            print_line(f"  {shorten(item.statement, 200)}")
    print_items("Linked to it:", written.items)

    afterwards = existing_or_new(workspace, draft.discussion.key, "")
    were_unrecorded = {entry.item.name for entry in draft.discussion.unrecorded}
    linked = {item.name for item in written.items}
    matched = [entry.item for entry in afterwards.ledger.entries if entry.record == written.path]
    print_items(
        "These also count as recorded, because the decision mentions them:",
        [item for item in matched if item.name in were_unrecorded - linked],
    )
    print_still_unrecorded(afterwards)
    _print_related(written.path, afterwards.context.decisions)
    _warn_of_patterns(workspace, draft.request.applies_to)


def _warn_of_patterns(workspace: Workspace, globs: Sequence[str]) -> None:
    for message in bad_patterns(context_of(Worktree(workspace)).decisions):
        print_note(message)
    for glob in globs_that_fit_nothing(globs, workspace.folder):
        print_note(f"No file fits {glob} yet. It is read as in .gitignore, from the workspace's folder.")


def _print_related(path: str, decisions: Decisions) -> None:
    decision = decisions.get(path)
    related = related_decisions(decision, decisions) if decision else []
    if related:
        print_line("Related decisions in force. If one contradicts this, the user needs to know:")
    for each in related:
        print_line(f"  {shorten(each.title_or_name, 200)} ({each.path})")


def _amend(key: str, item_arguments: Sequence[str], why: str | None, applies_to: Sequence[str]) -> None:
    workspace, discussion = find_discussion(key, options.start())
    refuse_conflict(discussion.outline_path, discussion.files.outline.data or b"")
    for item in find_items(item_arguments, discussion.outline.items):
        record_to_amend(discussion, item)  # to fail before the lock's folder is made
    with locked_for_writing(workspace):
        discussion = read_discussion(Worktree(workspace), discussion.key)
        records = {
            item: record_to_amend(discussion, item) for item in find_items(item_arguments, discussion.outline.items)
        }
        changes = FileChanges(workspace)
        for item, record in records.items():
            amend(changes, discussion, item, record, why)
            declare(changes, record, applies_to)
        changes.write()
    for record in dict.fromkeys(records.values()):
        if record in changes.paths:
            print_line(f"Amended {record}")
        else:
            print_line(f"{record} says that already, so nothing was written.")
    _warn_of_patterns(workspace, applies_to)
