"""The fixes that several rules offer."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.item_lookup import words_for
from discuss_guard.ledger.link_suggestions import corrected_link, suggest_target
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.markdown.links import possible_paths
from discuss_guard.outline.items import Item
from discuss_guard.rules.finding import Fix, RunCommands, Stage

if TYPE_CHECKING:
    from discuss_guard.decisions.catalog import Decision

_MAX_ITEMS_WITHOUT_PATTERN = 3
_MAX_ITEMS_BY_WORDS = 20


def settle_items(discussion: Discussion, entries: Sequence[LedgerEntry]) -> list[Fix]:
    """Recording these unrecorded items, or waiving them. For many items, the short forms are patterns."""
    items = [entry.item for entry in entries]
    options = list(item_options(items, discussion).values())
    record = Fix("Record each item, with its reason", decide_commands(discussion, options))
    waive = Fix("Or waive those that need no record", ack_command(discussion, *chain.from_iterable(options)))
    if len(items) <= _MAX_ITEMS_WITHOUT_PATTERN:
        return [record, waive]
    first = options[0]
    record_pattern = Fix(f"{record.advice}, in this pattern", decide_commands(discussion, [first]))
    waive_pattern = Fix(f"{waive.advice}, in this pattern", ack_command(discussion, *first))
    return [record._replace(short_form=record_pattern), waive._replace(short_form=waive_pattern)]


def suggested_link(entry: LedgerEntry, discussion: Discussion) -> str | None:
    """The target that the item's broken link was meant to have. None if its file is only not staged."""
    source, target = discussion.outline_path, entry.broken_link
    if target is None or not possible_paths(source, target):
        return None
    if possible_paths(source, target)[0].removeprefix(f"{discussion.path}/") in discussion.unstaged.records:
        return None
    suggestion = suggest_target(discussion, source, target)
    return suggestion and corrected_link(source, target, suggestion)


def item_options(items: Sequence[Item], discussion: Discussion) -> dict[Item, tuple[str, str]]:
    """Names the first items by their words. That takes a look at every other item, so the rest go by their line."""
    by_words = {item: ("--item", words_for(item, discussion.outline.items)) for item in items[:_MAX_ITEMS_BY_WORDS]}
    by_line = {item: ("--item", str(item.line)) for item in items[_MAX_ITEMS_BY_WORDS:]}
    return by_words | by_line


def unrecorded_new_first(discussion: Discussion) -> list[LedgerEntry]:
    """The unrecorded items to report. Where only a change is checked and it has new ones, only those."""
    if discussion.change and discussion.change.only_new_items_count and discussion.newly_unrecorded:
        return discussion.newly_unrecorded
    return list({entry.item: entry for entry in (*discussion.newly_unrecorded, *discussion.unrecorded)}.values())


def decide_commands(
    discussion: Discussion, option_lists: Sequence[tuple[str, ...]], blanks: tuple[str, ...] = ("--why", "")
) -> RunCommands:
    """One `decide` for each list of options."""
    commands = tuple(("decide", _key_argument(discussion), *options) for options in option_lists)
    return RunCommands(commands, (discussion.path,), blanks)


def ack_command(discussion: Discussion, *options: str) -> RunCommands:
    command = ("ack", _key_argument(discussion), *options)
    return RunCommands((command,), (discussion.ledger.waivers_path,), blanks=("--reason", ""))


def retire_command(decision: "Decision") -> RunCommands:
    written = f"{decision.catalog.root}/{decision.discussion}" if decision.discussion else decision.path
    return RunCommands((("revise", decision.path, "--status", "retired"),), (written,), blanks=("--why", ""))


def stage_records(discussion: Discussion, names: Iterable[str]) -> Fix:
    return Fix("Add the record to the commit", Stage(tuple(f"{discussion.path}/{name}" for name in sorted(names))))


def not_staged_sentence(discussion: Discussion) -> str:
    """A sentence to append to a message. Empty if every record is staged."""
    if not discussion.unstaged.records:
        return ""
    return f" Not staged: {', '.join(sorted(discussion.unstaged.records))}."


def _key_argument(discussion: Discussion) -> str:
    """The key, or the path where the key would be taken for an option."""
    return discussion.path if discussion.key.startswith("-") else discussion.key
