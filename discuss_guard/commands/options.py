"""The options that several commands share."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from discuss_guard.commands.console import print_note
from discuss_guard.errors import GuardError
from discuss_guard.workspace.config import Clock

if TYPE_CHECKING:
    from discuss_guard.project import Project

_START = "discuss-guard.start"


def _change_start(ctx: click.Context, _param: click.Parameter, directory: str | None) -> None:
    if directory is not None:
        ctx.meta[_START] = os.path.join(start(), directory)
        if not os.path.isdir(start()) and not ctx.resilient_parsing:
            raise GuardError(f"-C {directory}: no such folder.")


def start() -> str:
    """The folder from which the workspace is looked for."""
    return os.path.realpath(str(click.get_current_context().meta.get(_START, ".")))


def open_project(*, with_adrs: bool = True) -> "Project":
    """Prints the config's warnings."""
    from discuss_guard.project import Project

    project = Project.open(start(), with_adrs=with_adrs)
    for warning in project.config.warnings():
        print_note(warning)
    return project


def project_to_write_in(*, with_adrs: bool = True) -> "Project":
    """A sparse checkout is refused at once, or a discussion that it leaves out would seem not to exist."""
    project = open_project(with_adrs=with_adrs)
    project.refuse_sparse_checkout()
    return project


def nonblank(_ctx: click.Context, _param: click.Parameter, value: str | None) -> str | None:
    if value is not None and not value.strip():
        raise click.BadParameter("it must not be blank.")
    return value and value.strip()


def reason(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    """The Markdown for --why."""
    from discuss_guard.markdown.document import escape_code_names

    typed = nonblank(ctx, param, value)
    return typed and escape_code_names(typed)


def globs(texts: Sequence[str], project: "Project") -> list[str]:
    """The patterns of each --applies-to."""
    from discuss_guard.decisions.pattern_syntax import BadPattern, typed_globs

    found = []
    for text in texts:
        try:
            found += typed_globs(text, project.folder)
        except BadPattern as error:
            raise click.BadParameter(f"{text!r}: {error}", param_hint="--applies-to") from None
    return found


def complete_key(ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
    """The keys that start with what is typed, or else the topics that do."""
    from discuss_guard.project import Project

    try:
        keys = Project.open(ctx.meta.get(_START, ".")).files.keys
    except (GuardError, OSError):
        return []  # an error would garble the user's command line
    topics = sorted({key.rpartition("/")[2] for key in keys})
    fits = [key for key in keys if key.startswith(typed)] or [topic for topic in topics if topic.startswith(typed)]
    return [fit for fit in fits if fit.isprintable()]


def pick_clock(clock: str | None, rev: str | None) -> Clock:
    if rev is None:
        return Clock(clock or Clock.AUTO)
    if clock not in (None, Clock.GIT):
        raise click.UsageError(f"--rev reads a commit, so it cannot go with --clock {clock}.")
    return Clock.GIT


directory_option = click.option(
    "-C", metavar="DIR", callback=_change_start, expose_value=False, help="Look for the workspace from DIR."
)
clock_option = click.option(
    "--clock",
    type=click.Choice(["auto", "mtime", "git"]),
    help="Count agent turns (mtime), commits (git), or whichever is higher (auto, the default).",
)
rev_option = click.option("--rev", metavar="REV", callback=nonblank, help="Look at this commit. Implies --clock git.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Print what would change, and change nothing.")
item_option = click.option(
    "--item",
    "item_arguments",
    metavar="X",
    multiple=True,
    help="A confirmed item: its line number, or words that only it has. Can be repeated.",
)
