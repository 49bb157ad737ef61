"""Chooses the place and the style of a new ADR."""

import datetime
import os
import posixpath
from collections.abc import Sequence

from discuss_guard.decisions.adr_style import NewAdr, as_adr, newest_first, next_adr_name
from discuss_guard.decisions.ids import parse_name
from discuss_guard.decisions.status import Status
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.markdown.document import Document
from discuss_guard.names import MARKDOWN_SUFFIXES
from discuss_guard.recording.numbers import names_with_numbers
from discuss_guard.sources.config.workspace import Workspace


def adr_folder(workspace: Workspace) -> str:
    """The first of `adr_dirs` that exists, or else the first."""
    folders = workspace.config().adr_dirs
    if not folders:
        raise GuardError("`adr_dirs` is empty in the config, so there is no folder for an ADR. Name one there.")
    return next((name for name in folders if os.path.isdir(os.path.join(workspace.folder, name))), folders[0])


def next_adr_path(workspace: Workspace, context: CheckContext, title: str) -> str:
    folder = adr_folder(workspace)
    taken = names_with_numbers(workspace, context, folder)
    newest = next(iter(_neighbours(folder, context)), None)
    return f"{folder}/{next_adr_name(newest, taken, title, str(datetime.date.today()))}"


def adr_text(
    plain: Document,
    path: str,
    context: CheckContext,
    supersedes: Sequence[str],
    globs: Sequence[str],
    is_proposed: bool = False,
) -> str:
    folder = path.rpartition("/")[0]
    decisions = (context.decisions.get(f"{folder}/{name}") for name in _neighbours(folder, context))
    neighbours = (decision.document for decision in decisions if decision)
    name = parse_name(path)
    status = Status.PROPOSED if is_proposed else Status.CONFIRMED
    adr = NewAdr(name.numbers.start if name else None, str(datetime.date.today()), supersedes, globs, status)
    return as_adr(plain, neighbours, adr)


def _neighbours(folder: str, context: CheckContext) -> list[str]:
    """The names of the Markdown ADRs right in the folder, the newest first."""
    paths = [path for path in context.files.adr_paths if path.lower().endswith(MARKDOWN_SUFFIXES)]
    return newest_first([posixpath.basename(path) for path in paths if posixpath.dirname(path) == folder])
