"""Gives a decision another number, and mends the links to it."""

import functools
import os
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from discuss_guard.check.applicable import files_in
from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.ids import NumberedName, next_number, numbered_names, parse_name
from discuss_guard.decisions.renumbering import with_links_renumbered, with_title_number
from discuss_guard.decisions.translations import is_translation
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.retired_numbers import linked_names_in
from discuss_guard.markdown.document import Document
from discuss_guard.names import MARKDOWN_SUFFIXES
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.files import read_file, read_start
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.sources.worktree.scan import Scan
from discuss_guard.text.digest import PARSE_LIMIT
from discuss_guard.text.encoding import decode


class Renumbered(NamedTuple):
    """Paths are relative to the workspace."""

    moves: dict[str, str]
    """The old and new path of the decision, and of its translations."""
    relinked: list[str]
    citing: list[str]
    """Each file and line that still has the old id or name."""


def renumber(workspace: Workspace, context: CheckContext, decision: Decision, number: int | None) -> Renumbered:
    """Without a `number`, it takes the next free one. The caller holds the lock."""
    old = parse_name(decision.path)
    if old is None:
        raise GuardError(f"{decision.path} has no number in its name, so there is none to change.")
    if len(old.numbers) > 1:
        raise GuardError(f"{decision.path} has a range of numbers. Renumber the other decision, or rename this one.")
    folder = f"{context.root}/{decision.discussion}" if decision.discussion else old.folder.rstrip("/")
    taken = _taken_names(workspace, context, folder, is_discussion=decision.discussion is not None)
    number = next_number(taken) if number is None else number
    owner = next((name for name in taken if number in name.numbers and context.files.exists(name.name)), None)
    if owner:
        raise GuardError(f"number {number} is taken by {owner.name}. Leave out --to, or choose another.")

    with_same_number = [name for name in taken if name.numbers == old.numbers and name != old]
    translations = [name for name in with_same_number if is_translation(name.name, old.name)]
    versions = [old, *(name for name in translations if context.decisions.get(name.name))]
    paths = [relative(file, workspace.folder) for file in files_in(workspace.top or workspace.folder)]
    paths = list(dict.fromkeys([*paths, *context.document_paths]))
    changes = FileChanges(workspace)
    for name in versions:
        _edit_files(changes, workspace, context, paths, name, number)
    moves = {name.name: name.with_number(number) for name in versions}
    relinked = [path for path in changes.paths if path not in moves]
    for old_path, new_path in moves.items():
        changes.move(old_path, new_path)
    changes.write()
    new_paths = [moves.get(path, path) for path in paths]
    citing = _citations(workspace, new_paths, old, is_adr=decision.discussion is None)
    return Renumbered(moves, relinked, list(citing))


def _taken_names(workspace: Workspace, context: CheckContext, folder: str, is_discussion: bool) -> list[NumberedName]:
    names = {*Scan(os.path.join(workspace.folder, folder), workspace.folder).files}
    names |= linked_names_in(folder, context, context.document_paths)
    return numbered_names(f"{folder}/{name}" for name in names if not is_discussion or context.layout.is_decision(name))


def _edit_files(
    changes: FileChanges, workspace: Workspace, context: CheckContext, paths: list[str], old: NumberedName, number: int
) -> None:
    decision = context.decisions.get(old.name)
    title = decision.text.title if decision else None
    changes.edit(old.name, lambda document: with_title_number(document, old, number, title))
    digits = f"{old.numbers.start:0{old.digits}}"
    for path in paths:
        full_path = os.path.join(workspace.folder, path)
        is_markdown = path.lower().endswith(MARKDOWN_SUFFIXES) and not os.path.islink(full_path)
        if not is_markdown or not os.path.isfile(full_path) or os.path.getsize(full_path) > PARSE_LIMIT:
            continue
        text = decode(read_file(full_path, path) or b"")
        if digits in text and with_links_renumbered(Document(text), path, old, number) != text:
            changes.edit(path, functools.partial(with_links_renumbered, source=path, old=old, number=number))


def _citations(workspace: Workspace, paths: list[str], old: NumberedName, is_adr: bool) -> Iterator[str]:
    """Each line, as path:line, that has the old name or id. Another decision that keeps the number is left out."""
    pattern = _citation_pattern(old, is_adr)
    for path in paths:
        other = parse_name(path)
        if other and (other.folder, other.numbers) == (old.folder, old.numbers):
            continue
        text = read_start(os.path.join(workspace.folder, path))
        for number, line in enumerate(text.split("\n"), start=1):
            if pattern.search(unquote(line)):
                yield f"{path}:{number}"


def _citation_pattern(old: NumberedName, is_adr: bool) -> re.Pattern[str]:
    """A bare D02 names nothing outside its discussion, so only an ADR's id counts beside the file's name."""
    stem = old.name.rpartition("/")[2].rpartition(".")[0]
    pattern = re.escape(stem)
    if is_adr or old.prefix.lower().startswith("adr"):
        old_id = rf"\badr[-_ ]?#?0*{old.numbers.start}(?!\d)"
        # A link that still leads to a file with this number means the ADR that keeps it.
        start_of_name = re.escape(old.name.removeprefix(old.folder).removesuffix(old.rest))
        link_to_other_adr = rf"[^\[\]]*\]\(<?(?:[^()]*/)?{start_of_name}(?!\d)"
        pattern += f"|{old_id}(?!{link_to_other_adr})"
    return re.compile(pattern, re.IGNORECASE)
