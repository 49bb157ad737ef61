"""Gives a decision another number, and mends the links to it."""

import functools
import os
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from discuss_guard.check.applicable import files_in
from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.citations import cited_adr_numbers
from discuss_guard.decisions.ids import NumberedName, next_number, numbered_names, numbering_folder, parse_name
from discuss_guard.decisions.renumbering import with_keys_renumbered, with_links_renumbered, with_title_number
from discuss_guard.decisions.translations import is_translation
from discuss_guard.errors import GuardError
from discuss_guard.markdown.document import Document
from discuss_guard.names import MARKDOWN_SUFFIXES
from discuss_guard.project import Project
from discuss_guard.recording.numbers import names_with_numbers
from discuss_guard.sources.disk.files import read_file, read_start
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.text.digest import PARSE_LIMIT
from discuss_guard.text.encoding import decode


class Renumbered(NamedTuple):
    """Paths are relative to the workspace."""

    moves: dict[str, str]
    """The old and new path of the decision, and of its translations."""
    relinked: list[str]
    citing: list[str]
    """Each file and line that still has the old id or name."""


def renumber(project: Project, argument: str, number: int | None) -> Renumbered:
    """`argument` names the decision. Without a `number`, it takes the next free one."""
    with project.writing() as changes:
        decision = project.find_decision(argument)
        old = parse_name(decision.path)
        if old is None:
            raise GuardError(f"{decision.path} has no number in its name, so there is none to change.")
        if len(old.numbers) > 1:
            raise GuardError(f"{old.name} has a range of numbers. Renumber the other decision, or rename this one.")
        taken = _taken_names(project, decision)
        number = next_number(taken) if number is None else number
        owner = next((name for name in taken if number in name.numbers and project.files.exists(name.name)), None)
        if owner:
            raise GuardError(f"number {number} is taken by {owner.name}. Leave out --to, or choose another.")

        with_same_number = [name for name in taken if name.numbers == old.numbers and name != old]
        translations = [name for name in with_same_number if is_translation(name.name, old.name)]
        versions = [old, *(name for name in translations if project.decisions.get(name.name))]
        paths = [relative(file, project.folder) for file in files_in(project.workspace.top or project.folder)]
        paths = list(dict.fromkeys([*paths, *project.context.document_paths]))
        for other in _naming_by_id(project, decision, is_shared=len(with_same_number) > len(translations)):
            if with_keys_renumbered(other.document, old.numbers.start, number) != other.document.text:
                changes.edit(other.path, functools.partial(with_keys_renumbered, old=old.numbers.start, number=number))
        for name in versions:
            _edit_files(changes, project, paths, name, number)
        moves = {name.name: name.with_number(number) for name in versions}
        relinked = [path for path in changes.paths if path not in moves]
        for old_path, new_path in moves.items():
            changes.move(old_path, new_path)
    others = {name.name for name in with_same_number} - moves.keys()  # they keep the number, and have it in their title
    new_paths = [moves.get(path, path) for path in paths if path not in others]
    citing = _citations(project, new_paths, old, is_adr=decision.discussion is None or old.has_adr_prefix)
    return Renumbered(moves, relinked, list(citing))


def _taken_names(project: Project, decision: Decision) -> list[NumberedName]:
    context = project.context
    key = decision.discussion
    folder = f"{context.root}/{key}" if key else numbering_folder(decision.path, project.config.adr_dirs)
    names = names_with_numbers(project.workspace, context, folder)
    return numbered_names(f"{folder}/{name}" for name in names if not key or context.layout.is_decision(name))


def _naming_by_id(project: Project, decision: Decision, is_shared: bool) -> list[Decision]:
    """The ADRs in which its number means this ADR. If another has that number too, only those that it names in turn."""
    if decision.discussion:
        return []
    decisions = project.decisions
    if is_shared:
        paths = [*decisions.successors(decision), *(each.path for each in decisions.predecessors(decision))]
    else:
        paths = list(project.files.adr_paths)
    folder = numbering_folder(decision.path, project.config.adr_dirs)
    in_log = [path for path in paths if path.startswith(f"{folder}/")]
    return decisions.whose_text(lambda text: "---" in text, in_log)


def _edit_files(changes: FileChanges, project: Project, paths: list[str], old: NumberedName, number: int) -> None:
    decision = project.decisions.get(old.name)
    title = decision.text.title if decision else None
    changes.edit(old.name, lambda document: with_title_number(document, old, number, title))
    for path in paths:
        full_path = os.path.join(project.folder, path)
        is_markdown = path.lower().endswith(MARKDOWN_SUFFIXES) and not os.path.islink(full_path)
        if not is_markdown or not os.path.isfile(full_path) or os.path.getsize(full_path) > PARSE_LIMIT:
            continue
        text = decode(read_file(full_path, path) or b"")
        if old.written_number in text and with_links_renumbered(Document(text), path, old, number) != text:
            changes.edit(path, functools.partial(with_links_renumbered, source=path, old=old, number=number))


def _citations(project: Project, paths: list[str], old: NumberedName, is_adr: bool) -> Iterator[str]:
    """Each line, as path:line, that has the old name, or an ADR's old id. A bare D02 could be of any discussion."""
    stem = old.name.rpartition("/")[2].rpartition(".")[0].lower()
    # A link that still leads to a file with this number means the ADR that keeps it.
    link_to_other_adr = rf"\[[^\[\]]*\]\(<?(?:[^()]*/)?{re.escape(old.prefix.lower())}{old.written_number}(?!\d)"
    for path in paths:
        lines = read_start(os.path.join(project.folder, path)).split("\n")
        for number, line in enumerate((unquote(line).lower() for line in lines), start=1):
            numbers = cited_adr_numbers(re.sub(link_to_other_adr, " ", line)) if is_adr and "adr" in line else ()
            if stem in line or old.numbers.start in numbers:
                yield f"{path}:{number}"
