"""The fixes that several rules offer."""

from collections.abc import Iterable, Sequence

from discuss_guard.formats.items import Item
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.item_lookup import words_for
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.rules.finding import Fix, RunCommands, Stage

MAX_COMMANDS = 20


def settle_items(discussion: Discussion) -> list[Fix]:
    """Recording each unrecorded item, and as an example, waiving the first."""
    items = [entry.item for entry in unrecorded_new_first(discussion)[:MAX_COMMANDS]]
    item_options = [item_option(item, discussion) for item in items]
    return [
        Fix("Record each item, with its reason", decide_commands(discussion, item_options)),
        Fix("Or waive an item that needs no record", ack_command(discussion, *item_options[0])),
    ]


def item_option(item: Item, discussion: Discussion) -> tuple[str, str]:
    return "--item", words_for(item, discussion.outline.items)


def unrecorded_new_first(discussion: Discussion) -> list[LedgerEntry]:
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
