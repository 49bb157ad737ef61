"""The `revise` command."""

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import print_line, print_list, print_note
from discuss_guard.commands.outcome import print_nothing_new, print_related, print_supersessions, warn_of_patterns
from discuss_guard.decisions.patterns import declared_globs
from discuss_guard.decisions.status import Status
from discuss_guard.decisions.summarize import applicability_for
from discuss_guard.project import Project
from discuss_guard.recording.revise import STATUS_WORDS, Revised
from discuss_guard.recording.revise import revise as revise_decision
from discuss_guard.text.wording import shorten

_STATUS_BY_WORD = {word: status for status, word in STATUS_WORDS.items()} | {"confirmed": Status.CONFIRMED}
_ADVICE_BY_WORD = {
    "proposed": "only a new ADR can be proposed. Use `discuss-guard decide --adr TITLE --proposed`.",
    "superseded": "that takes a successor. Use `discuss-guard decide` with `--supersedes DECISION`.",
}


def _status(_ctx: click.Context, _param: click.Parameter, word: str | None) -> Status | None:
    if word is None:
        return None
    if word.lower() not in _STATUS_BY_WORD:
        raise click.BadParameter(_ADVICE_BY_WORD.get(word.lower(), "it must be accepted, rejected or retired."))
    return _STATUS_BY_WORD[word.lower()]


@click.command(short_help="Accept, reject or retire a decision, or say which files it is about.")
@click.argument("decision", type=click.Path())
@click.option(
    "--status",
    metavar="STATUS",
    callback=_status,
    help="For a proposal, accepted or rejected. For a decision in force, retired.",
)
@click.option(
    "--applies-to",
    metavar="GLOB",
    multiple=True,
    help="The files that it is about, in place of its patterns. Can be repeated. '' removes them.",
)
@click.option("--why", metavar="TEXT", callback=options.reason, help="The reason. Needed to retire a decision.")
def revise(decision: str, status: Status | None, applies_to: tuple[str, ...], why: str | None) -> None:
    """Changes a decision that exists. DECISION is its path, an ADR's id, or KEY/D03.

    Accepting it marks what it supersedes. Rejecting or retiring it moves its items from Confirmed to Rejected.

    \b
    Examples:
      discuss-guard revise ADR-0007 --status accepted
      discuss-guard revise cache/D03 --status retired --why 'The cache is gone'
      discuss-guard revise ADR-0007 --applies-to 'src/cache/**' --applies-to config/redis.yaml
    """
    if status is None and not applies_to:
        raise click.UsageError("Give --status or --applies-to.")
    if status is Status.RETIRED and not why:
        raise click.UsageError("Give --why, with the reason why it no longer holds.")
    project = options.project_to_write_in()
    globs = [] if applies_to == ("",) else options.globs(applies_to, project)
    revised = revise_decision(project, decision, status, globs if applies_to else None, why)
    if revised.is_changed:
        _print_revised(project, revised, status)
    else:
        print_nothing_new(revised.before.path)
    warn_of_patterns(project, globs)
    if applies_to and not globs:
        _warn_of_inherited_patterns(project, revised.before.path)


def _warn_of_inherited_patterns(project: Project, path: str) -> None:
    if inherited := applicability_for(project.decisions, paths=[]).globs_of(path):
        print_note(f"It has no patterns, so those of the decision that it supersedes apply: {', '.join(inherited)}")


def _print_revised(project: Project, revised: Revised, status: Status | None) -> None:
    before = revised.before
    print_line(f"Marked {before.path} as {STATUS_WORDS[status]}" if status else f"Revised {before.path}")
    after = project.find_decision(f"{project.folder}/{before.path}")
    old_globs, new_globs = declared_globs(before.document), declared_globs(after.document)
    if old_globs != new_globs:
        print_list("It applies to:", new_globs)
        print_list("Took out these patterns:", [glob for glob in old_globs if glob not in new_globs])
    print_supersessions(revised.supersessions)
    for outline, items in revised.rejected_items.items():
        print_list(f"Moved to Rejected in {outline}:", [shorten(item.statement, 200) for item in items])
    if status is Status.CONFIRMED:
        print_related(before.path, project.decisions)
