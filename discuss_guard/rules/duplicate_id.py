import re
from collections.abc import Iterator

from discuss_guard.formats.numbering import NumberedName, next_number, numbered_names
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.retired_numbers import linked_names
from discuss_guard.rules.finding import Finding, Fix, Rename, Rule
from discuss_guard.workspace.config import Severity
from discuss_guard.workspace.files import FileKind

_Id = tuple[str, int]
"""A series, such as "adr", and a number in it."""
_Owners = dict[_Id, list[NumberedName]]
"""For each id, a decision and its translations."""
_LANGUAGE_FOLDER = r"(?:/(?:i18n|l10n|locales?|translations))?/[a-z]{2}(?:[-_][A-Za-z]{2,4})?/"
_SCRIPT_AND_REGION = r"(?:[-_](?:[a-z]{2}|\d{3}|han[st]|latn|cyrl)){0,2}"
_AFTER_A_DOT = rf"(?i)\.(?!js|ts|py|rb|rs|go|sh|io|db)(?:[a-z]{{2}}|ch[st]){_SCRIPT_AND_REGION}$"
# Here the code could be a word of the title, so only common ones count.
_AFTER_A_DASH = rf"(?i)[-_](?:zh|cn|tw|hk|en|ja|jp|ko|kr|de|fr|es|it|pt|ru|[中英]文版?){_SCRIPT_AND_REGION}$"


def check(discussion: Discussion) -> Iterator[Finding]:
    decisions = numbered_names(discussion.files.records_of(FileKind.DECISION))
    new_at_base = _new_at_base(discussion)
    free_number = 0
    new_numbers: dict[str, int] = {}  # a decision and its translations get the same one
    owners: _Owners = {}
    for decision in _by_right_to_number(discussion, decisions):
        clash = _clash(decision, owners)
        if clash is None and _is_added(discussion, decision):
            clash = _clash(decision, new_at_base, where=" on the base branch")
        if clash is None:
            _add_owner(owners, decision)
            continue
        free_number = free_number or _first_free_number(discussion)
        new_number = new_numbers.setdefault(_without_language(decision.name), free_number + len(new_numbers))
        path = f"{discussion.path}/{decision.name}"
        rename = Rename(path, f"{discussion.path}/{decision.with_number(new_number)}")
        yield Finding(RULE, discussion, path, 1, clash, [Fix(f"Give {decision.name} the next free number", rename)])


def _first_free_number(discussion: Discussion) -> int:
    names = {*discussion.files.records, *discussion.unstaged.records}
    names |= linked_names(discussion, [discussion.outline_path])
    if discussion.change:
        names.update(discussion.change.names_at_base)
    return next_number(numbered_names(filter(discussion.context.layout.is_decision, names)))


def _new_at_base(discussion: Discussion) -> _Owners:
    """The decisions that the base's tip has gained since the fork, by number."""
    if discussion.change is None:
        return {}
    known = {*discussion.files.records, *(discussion.earlier.files.records if discussion.earlier else ())}
    names = [name for name in discussion.change.names_at_base if name not in known]
    owners: _Owners = {}
    for decision in numbered_names(filter(discussion.context.layout.is_decision, names)):
        _add_owner(owners, decision)
    return owners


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
    if prefix and not decision.has_decision_prefix and not prefix.endswith("-"):
        return []
    series = prefix.rstrip("-_ ") or "d"
    return [(series, number) for number in decision.numbers]


def _add_owner(owners: _Owners, decision: NumberedName) -> None:
    for id in _ids(decision):
        owners.setdefault(id, []).append(decision)


def _clash(decision: NumberedName, owners: _Owners, where: str = "") -> str | None:
    """The message for the first of its numbers that belongs to another decision."""
    for series, number in _ids(decision):
        for owner in owners.get((series, number), ()):
            if not _is_translation(decision.name, owner.name):
                return f"Number {number} is already taken by {owner.name}{where}."
    return None


def _is_translation(name: str, other: str) -> bool:
    """True for D01-cache.md and D01-cache.zh_CN.md, and for D01-cache.en.md and D01-缓存.zh.md."""
    languages = {_language_after_dot(name), _language_after_dot(other)}
    has_two_languages = len(languages - {None}) == 2
    return has_two_languages or _without_language(name) == _without_language(other)


def _without_language(name: str) -> str:
    """What D01-cache.md, D01-cache.zh_CN.md, D01-cache-zh.md and zh/D01-cache.md have in common."""
    stem = re.sub(_AFTER_A_DOT, "", _stem(name))
    stem = re.sub(_AFTER_A_DASH, "", stem)
    return re.sub(_LANGUAGE_FOLDER, "/", stem)


def _language_after_dot(name: str) -> str | None:
    match = re.search(_AFTER_A_DOT, _stem(name))
    return match[0].lower() if match else None


def _stem(name: str) -> str:
    return name.rpartition(".")[0]


RULE = Rule("duplicate-id", "Two decisions of one discussion have the same number.", Severity.WARNING, check)
