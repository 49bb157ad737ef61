from collections.abc import Iterator

from discuss_guard.documents.numbering import NumberedName, next_number, numbered_names
from discuss_guard.model.config import Severity
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.files import FileKind
from discuss_guard.model.finding import Finding, Rule
from discuss_guard.model.fixes import Fix, Rename
from discuss_guard.model.retired_numbers import linked_names

# Other prefixes are often no ids at all: E01-S001, E01-S002.
_ID_PREFIXES = ("", "D", "d")


def check(discussion: Discussion) -> Iterator[Finding]:
    decisions = numbered_names(discussion.files.records_of(FileKind.DECISION))
    new_at_base = _new_at_base(discussion)
    free_number = 0
    owners: dict[int, NumberedName] = {}
    for decision in _by_right_to_number(discussion, decisions):
        number = _taken_number(decision, owners)
        owner = "" if number is None else owners[number].name
        if number is None and _is_added(discussion, decision):
            number = _taken_number(decision, new_at_base)
            owner = "" if number is None else f"{new_at_base[number].name} on the base branch"
        if number is None:
            owners = dict.fromkeys(decision.numbers, decision) | owners
            continue
        free_number = free_number or _first_free_number(discussion)
        path = f"{discussion.path}/{decision.name}"
        rename = Rename(path, f"{discussion.path}/{decision.with_number(free_number)}")
        message = f"Number {number} is already taken by {owner}."
        yield Finding(RULE, discussion, path, 1, message, [Fix(f"Give {decision.name} the next free number", rename)])
        free_number += 1


def _first_free_number(discussion: Discussion) -> int:
    names = {*discussion.files.records, *discussion.unstaged.records}
    names |= linked_names(discussion, [discussion.outline_path])
    if discussion.change:
        names.update(discussion.change.names_at_base)
    return next_number(numbered_names(filter(discussion.context.layout.is_decision, names)))


def _new_at_base(discussion: Discussion) -> dict[int, NumberedName]:
    """The decisions that the base's tip has gained since the fork, by number."""
    if discussion.change is None:
        return {}
    known = {*discussion.files.records, *(discussion.earlier.files.records if discussion.earlier else ())}
    names = [name for name in discussion.change.names_at_base if name not in known]
    decisions = numbered_names(filter(discussion.context.layout.is_decision, names))
    return {number: each for each in decisions if each.prefix in _ID_PREFIXES for number in each.numbers}


def _is_added(discussion: Discussion, decision: NumberedName) -> bool:
    """True if the change that is being checked brought the file."""
    if discussion.change is None:
        return False
    was_there = discussion.earlier is not None and decision.name in discussion.earlier.files.records
    return not was_there and decision.name not in discussion.change.names_at_base


def _by_right_to_number(discussion: Discussion, decisions: list[NumberedName]) -> list[NumberedName]:
    """The decisions with an id. The first keeps a shared number: one that was there before, a range, an older file."""

    def rank(decision: NumberedName) -> tuple[bool, int, int, float]:
        round = discussion.state.record_rounds.get(decision.name, 0)
        mtime = discussion.files.records[decision.name].mtime
        return _is_added(discussion, decision), -len(decision.numbers), round, mtime

    return sorted((decision for decision in decisions if decision.prefix in _ID_PREFIXES), key=rank)


def _taken_number(decision: NumberedName, owners: dict[int, NumberedName]) -> int | None:
    """The first of its numbers that belongs to another decision."""
    for number in decision.numbers:
        if number in owners and _without_language(owners[number]) != _without_language(decision):
            return number
    return None


def _without_language(decision: NumberedName) -> str:
    """The name that D01-cache.md shares with its translation D01-cache.zh-CN.md."""
    stem = decision.name.rpartition(".")[0]
    rest, _, suffix = stem.rpartition(".")
    language = suffix.partition("-")[0]
    if rest and len(language) == 2 and language.isalpha():
        return rest
    return stem


RULE = Rule("duplicate-id", "Two decisions of one discussion have the same number.", Severity.WARNING, check)
