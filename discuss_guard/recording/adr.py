"""Chooses the place and the style of a new ADR."""

import datetime
import os
import posixpath
import re
from collections.abc import Sequence

from discuss_guard.decisions.adr_style import NewAdr, as_adr, newest_first, next_adr_name
from discuss_guard.decisions.adrkit import lacks_decider, with_deciders_key
from discuss_guard.decisions.ids import parse_name
from discuss_guard.decisions.status import Status
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.markdown.document import Document
from discuss_guard.names import MARKDOWN_SUFFIXES
from discuss_guard.recording.numbers import names_with_numbers
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.adr_folders import folder_for_new_adr
from discuss_guard.sources.git.command import Git


def next_adr_path(workspace: Workspace, context: CheckContext, title: str) -> str:
    folder = folder_for_new_adr(workspace)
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


def with_decider(workspace: Workspace, document: Document) -> str:
    """Its text. Where adrkit needs a decider, that is the author whom git would name in the commit."""
    if not lacks_decider(document):
        return document.text
    email = os.environ.get("GIT_AUTHOR_EMAIL") or Git(workspace.folder).ask("config", "user.email") or ""
    if not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", email):
        raise GuardError("adrkit needs a decider for an accepted ADR. Set your address with `git config user.email`.")
    return with_deciders_key(document, email)


def _neighbours(folder: str, context: CheckContext) -> list[str]:
    """The names of the Markdown ADRs right in the folder, the newest first, and a template last."""
    paths = [path for path in context.files.adr_paths if path.lower().endswith(MARKDOWN_SUFFIXES)]
    names = newest_first([posixpath.basename(path) for path in paths if posixpath.dirname(path) == folder])
    return sorted(names, key=lambda name: name.lower().endswith("template.md"))
