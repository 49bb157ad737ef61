"""What `decide` and `ack` print about a discussion's items."""

from collections.abc import Sequence

from discuss_guard.commands.console import print_line
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.outline.items import Item
from discuss_guard.text.wording import shorten


def print_items(heading: str, items: Sequence[Item]) -> None:
    """Prints nothing if there are no items."""
    if items:
        print_line(heading)
    for item in items:
        print_line(f"  line {item.line}: {shorten(item.text, 200)}")


def print_still_unrecorded(discussion: Discussion) -> None:
    print_items("Still unrecorded:", [entry.item for entry in discussion.unrecorded])
