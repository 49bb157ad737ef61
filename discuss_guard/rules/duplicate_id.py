import re
from collections.abc import Iterator

from discuss_guard.documents.numbering import NumberedName, next_number, numbered_names
from discuss_guard.model.config import Severity
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.files import FileKind
from discuss_guard.model.finding import Finding, Rule
from discuss_guard.model.fixes import Fix, Rename
from discuss_guard.model.retired_numbers import linked_names

_Id = tuple[str, int]
"""A series, such as "adr", and a number in it."""
_LANGUAGE_FOLDER = r"/[a-z]{2}(?:[-_][A-Za-z]{2,4})?/"
_LANGUAGE_SUFFIX = r"""(?ix)
    (?: \.(?!js|ts|py|rb|rs|go|sh|io|db)[a-z]{2} | [-_](?:zh|cn|en|ja|ko|de|fr|es|pt|ru) )
    (?:[-_](?:[a-z]{2}|han[st])){0,2} $  # a script or a region
"""


def check(discussion: Discussion) -> Iterator[Finding]:
    decisions = numbered_names(discussion.files.records_of(FileKind.DECISION))
    new_at_base = _new_at_base(discussion)
    free_number = 0
    owners: dict[_Id, NumberedName] = {}
    for decision in _by_right_to_number(discussion, decisions):
        taken = _taken_id(decision, owners)
        owner = "" if taken is None else owners[taken].name
        if taken is None and _is_added(discussion, decision):
            taken = _taken_id(decision, new_at_base)
            owner = "" if taken is None else f"{new_at_base[taken].name} on the base branch"
        if taken is None:
            for id in _ids(decision):
                owners.setdefault(id, decision)
            continue
        free_number = free_number or _first_free_number(discussion)
        path = f"{discussion.path}/{decision.name}"
        rename = Rename(path, f"{discussion.path}/{decision.with_number(free_number)}")
        message = f"Number {taken[1]} is already taken by {owner}."
        yield Finding(RULE, discussion, path, 1, message, [Fix(f"Give {decision.name} the next free number", rename)])
        free_number += 1


def _first_free_number(discussion: Discussion) -> int:
    names = {*discussion.files.records, *discussion.unstaged.records}
    names |= linked_names(discussion, [discussion.outline_path])
    if discussion.change:
        names.update(discussion.change.names_at_base)
    return next_number(numbered_names(filter(discussion.context.layout.is_decision, names)))


def _new_at_base(discussion: Discussion) -> dict[_Id, NumberedName]:
    """The decisions that the base's tip has gained since the fork, by number."""
    if discussion.change is None:
        return {}
    known = {*discussion.files.records, *(discussion.earlier.files.records if discussion.earlier else ())}
    names = [name for name in discussion.change.names_at_base if name not in known]
    decisions = numbered_names(filter(discussion.context.layout.is_decision, names))
    return {id: decision for decision in decisions for id in _ids(decision)}


def _is_added(discussion: Discussion, decision: NumberedName) -> bool:
    """True if the change that is being checked brought the file."""
    if discussion.change is None:
        return False
    was_there = discussion.earlier is not None and decision.name in discussion.earlier.files.records
    return not was_there and decision.name not in discussion.change.names_at_base


def _by_right_to_number(discussion: Discussion, decisions: list[NumberedName]) -> list[NumberedName]:
    """The decisions with an id, sorted by who keeps a shared number: existing files, wider ranges, older files."""

    def rank(decision: NumberedName) -> tuple[bool, int, int, float]:
        round = discussion.state.record_rounds.get(decision.name, 0)
        mtime = discussion.files.records[decision.name].mtime
        return _is_added(discussion, decision), -len(decision.numbers), round, mtime

    return sorted(filter(_ids, decisions), key=rank)


def _ids(decision: NumberedName) -> list[_Id]:
    """D02 and 02 are one id. A bare prefix such as the E of E01-S001 and E01-S002 makes no id at all."""
    prefix = decision.prefix.lower()
    if prefix not in ("", "d", "adr") and not prefix.endswith(("-", "_")):
        return []
    series = prefix.rstrip("-_") or "d"
    return [(series, number) for number in decision.numbers]


def _taken_id(decision: NumberedName, owners: dict[_Id, NumberedName]) -> _Id | None:
    """The first of its ids that belongs to another decision."""
    for id in _ids(decision):
        if id in owners and not _is_translation(decision.name, owners[id].name):
            return id
    return None


def _is_translation(name: str, other: str) -> bool:
    """True for D01-cache.md beside D01-cache.zh_CN.md, D01-cache-zh.md or zh/D01-cache.md."""
    return _without_language(name) == _without_language(other)


def _without_language(name: str) -> str:
    stem = re.sub(_LANGUAGE_SUFFIX, "", name.rpartition(".")[0])
    return re.sub(_LANGUAGE_FOLDER, "/", stem)


RULE = Rule("duplicate-id", "Two decisions of one discussion have the same number.", Severity.WARNING, check)
