import functools
from collections.abc import Iterable, Iterator, Sequence

from discuss_guard.decisions.ids import NumberedName, next_number, numbered_names, numbering_folder
from discuss_guard.decisions.translations import Id, ids_of, is_translation, without_language
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.retired_numbers import linked_names_in
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.rules.finding import Finding, Fix, Rule, RunCommands
from discuss_guard.workspace.config import Severity
from discuss_guard.workspace.files import FileKind

_Owners = dict[Id, list[NumberedName]]
"""For each id, a decision and its translations."""
_Clash = tuple[NumberedName, str]
"""A decision, and the message for it."""


def check(discussion: Discussion) -> Iterator[Finding]:
    records = discussion.files.records
    before = discussion.earlier.files.records.keys() if discussion.earlier else set()
    at_base = set(discussion.change.names_at_base) if discussion.change else set()
    added = records.keys() - before - at_base if discussion.change else set()

    def right_to_number(decision: NumberedName) -> tuple[bool, int, int, float]:
        """Who keeps a shared number: existing files, wider ranges, older files."""
        round = discussion.state.record_rounds.get(decision.name, 0)
        return decision.name in added, -len(decision.numbers), round, records[decision.name].mtime

    is_decision = discussion.context.layout.is_decision
    decisions = sorted(numbered_names(discussion.files.records_of(FileKind.DECISION)), key=right_to_number)
    new_at_base = numbered_names(filter(is_decision, at_base - records.keys() - before))
    clashes = _clashes(decisions, added, new_at_base)
    if clashes:
        names = {*records, *discussion.unstaged.records, *at_base}
        names |= linked_names_in(discussion.path, discussion.context, [discussion.outline_path])
        taken = numbered_names(filter(is_decision, names))
        yield from _findings(discussion, discussion.path, clashes, taken, new_at_base)


def check_adrs(change: WorkspaceChange) -> Iterator[Finding]:
    """Each folder has its own numbers, which its archive shares. An ADR that takes a number now is blamed first."""
    folder_of = functools.partial(numbering_folder, adr_dirs=change.context.config.adr_dirs)
    for folder in sorted(set(map(folder_of, change.checked_adrs))):
        names, before, at_base = (
            {path.removeprefix(f"{folder}/") for path in paths if folder_of(path) == folder}
            for paths in (change.context.files.adr_paths, change.earlier.files.adr_paths, change.adrs_at_base)
        )
        adrs = numbered_names(names)
        added = {adr.name for adr in adrs if adr.name not in before | at_base and _has_new_number(adr, folder, change)}
        new_at_base = numbered_names(at_base - names - before)
        if change.every_adr:
            adrs = sorted(adrs, key=lambda adr: _date_of(f"{folder}/{adr.name}", change.context))
        clashes = _clashes(sorted(adrs, key=lambda adr: adr.name in added), added, new_at_base)
        clashes = [(adr, message) for adr, message in clashes if change.every_adr or adr.name in added]
        yield from _findings(change, folder, clashes, numbered_names(names | at_base), new_at_base)


def _date_of(path: str, context: CheckContext) -> tuple[str, str]:
    """With the path, which orders those of one day."""
    decision = context.decisions.get(path)
    return (decision and decision.text.date) or "", path


def _has_new_number(adr: NumberedName, folder: str, change: WorkspaceChange) -> bool:
    old = numbered_names(filter(None, [change.earlier_path(f"{folder}/{adr.name}")]))
    return not old or old[0].numbers != adr.numbers


def _clashes(decisions: Sequence[NumberedName], added: set[str], new_at_base: Sequence[NumberedName]) -> list[_Clash]:
    """Of two `decisions` with one number, the first keeps it."""
    owners: _Owners = {}
    owners_at_base = {id: [decision] for decision in new_at_base for id in ids_of(decision)}
    clashes = []
    for decision in decisions:
        message = _clash(decision, owners)
        if message is None and decision.name in added:
            message = _clash(decision, owners_at_base, where=" on the base branch")
        if message is None:
            for id in ids_of(decision):
                owners.setdefault(id, []).append(decision)
        else:
            clashes.append((decision, message))
    return clashes


def _clash(decision: NumberedName, owners: _Owners, where: str = "") -> str | None:
    """The message for the first of its numbers that belongs to another decision."""
    for series, number in ids_of(decision):
        for owner in owners.get((series, number), ()):
            if not is_translation(decision.name, owner.name):
                return f"Number {number} is already taken by {owner.name}{where}."
    return None


def _findings(
    about: Discussion | WorkspaceChange,
    folder: str,
    clashes: Sequence[_Clash],
    taken: Iterable[NumberedName],
    new_at_base: Sequence[NumberedName],
) -> Iterator[Finding]:
    """`renumber` sees only the working tree, so where the base branch has new numbers, the fix names a free one."""
    free_number = next_number(taken)
    fixes: dict[str, Fix] = {}  # a decision and its translations share one
    for decision, message in clashes:
        path = f"{folder}/{decision.name}"
        options = ("--to", str(free_number + len(fixes))) if new_at_base else ()
        written = _paths_that_renumber_writes(path, folder, about.context)
        action = RunCommands((("renumber", path, *options),), written, blanks=())
        fix = Fix(f"Give {decision.name} the next free number", action)
        if len(decision.numbers) > 1:
            fix = Fix(f"Rename {decision.name}, so that its numbers start at {free_number + len(fixes)}")
        yield Finding(RULE, about, path, 1, message, [fixes.setdefault(without_language(decision.name), fix)])


def _paths_that_renumber_writes(path: str, folder: str, context: CheckContext) -> tuple[str, ...]:
    """The decision's folder, and the outlines and records elsewhere that link to it."""
    name = path.removeprefix(f"{folder}/")
    others = [source for source in context.document_paths if not source.startswith(f"{folder}/")]
    return folder, *(source for source in others if name in linked_names_in(folder, context, [source]))


RULE = Rule(
    "duplicate-id",
    "Two decisions of one discussion, or two ADRs of one folder, have the same number.",
    Severity.WARNING,
    check,
    check_change=check_adrs,
)
