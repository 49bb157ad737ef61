from collections.abc import Iterator

from discuss_guard.documents.numbering import NumberedName, next_number, numbered_names
from discuss_guard.model.config import Severity
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.files import FileKind
from discuss_guard.model.finding import Finding, Rule
from discuss_guard.model.fixes import Fix, Rename

# Other prefixes are often no ids at all: E01-S001, E01-S002.
_ID_PREFIXES = ("", "D", "d")


def check(discussion: Discussion) -> Iterator[Finding]:
    decisions = numbered_names(discussion.files.records_of(FileKind.DECISION))
    unstaged = numbered_names(filter(discussion.context.layout.is_decision, discussion.unstaged.records))
    free_number = next_number(decisions + unstaged)
    owners: dict[int, NumberedName] = {}
    for decision in _by_right_to_number(discussion, decisions):
        number = _taken_number(decision, owners)
        if number is None:
            owners = dict.fromkeys(decision.numbers, decision) | owners
            continue
        path = f"{discussion.path}/{decision.name}"
        rename = Rename(path, f"{discussion.path}/{decision.with_number(free_number)}")
        message = f"Number {number} is already taken by {owners[number].name}."
        yield Finding(RULE, discussion, path, 1, message, [Fix(f"Give {decision.name} the next free number", rename)])
        free_number += 1


def _by_right_to_number(discussion: Discussion, decisions: list[NumberedName]) -> list[NumberedName]:
    """The decisions with an id. Those that keep their number come first: a range, and then the older file."""

    def rank(decision: NumberedName) -> tuple[int, int]:
        return -len(decision.numbers), discussion.state.record_rounds.get(decision.name, 0)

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
