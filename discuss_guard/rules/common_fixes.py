"""The fixes that several rules offer."""

from collections.abc import Iterable, Sequence
from itertools import chain

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.item_lookup import words_for
from discuss_guard.ledger.link_suggestions import suggest_target
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.markdown.links import possible_paths, relative_link
from discuss_guard.outline.items import Item
from discuss_guard.rules.finding import Fix, RunCommands, Stage

_MAX_ITEMS_WITHOUT_PATTERN = 3
_MAX_ITEMS_BY_WORDS = 100


def settle_items(discussion: Discussion, entries: Sequence[LedgerEntry]) -> list[Fix]:
    """Recording these unrecorded items, or waiving them. For many items, the short forms are patterns."""
    items = [entry.item for entry in entries]
    options = list(item_options(items, discussion, _MAX_ITEMS_BY_WORDS).values())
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
    paths = possible_paths(discussion.outline_path, entry.broken_link or "")
    if entry.broken_link is None or not paths:
        return None
    if paths[0].removeprefix(f"{discussion.path}/") in discussion.unstaged.records:
        return None
    suggestion = suggest_target(discussion, entry.broken_link)
    if suggestion is None:
        return None
    _, hash_sign, anchor = entry.broken_link.partition("#")
    return f"{relative_link(discussion.outline_path, suggestion)}{hash_sign}{anchor}"


def item_option(item: Item, discussion: Discussion) -> tuple[str, str]:
    return "--item", words_for(item, discussion.outline.items)


def item_options(items: Sequence[Item], discussion: Discussion, max_by_words: int) -> dict[Item, tuple[str, str]]:
    """Names the first items by their words. That takes a look at every other item, so the rest go by their line."""
    by_words = {item: item_option(item, discussion) for item in items[:max_by_words]}
    by_line = {item: ("--item", str(item.line)) for item in items[max_by_words:]}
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
