"""What agents call. Until it knows that something has changed, it imports next to nothing. Start at `main.py`."""

from collections.abc import Callable

from discuss_guard.agents import EventKind

TYPE_CHECKING = False  # importing `typing` would slow the idle path
if TYPE_CHECKING:
    from discuss_guard.hook.event import Event

Outcome = tuple[str | None, list[str]]
"""The text for the agent, and the notices for the user."""


class Handler:
    """Our subcommand for a kind of event, and the function that does its work."""

    def __init__(self, subcommand: str, handle: Callable[["Event"], Outcome]) -> None:
        self.subcommand = subcommand
        self.handle = handle


def _stop(event: "Event") -> Outcome:
    from discuss_guard.hook.stop.handler import handle_stop  # only now, as every command loads this table

    return handle_stop(event)


def _tool(event: "Event") -> Outcome:
    from discuss_guard.hook.context.handlers import handle_tool

    return handle_tool(event)


def _compaction(event: "Event") -> Outcome:
    from discuss_guard.hook.context.handlers import handle_compaction

    return handle_compaction(event)


STOP_COMMAND = "hook"
CONTEXT_COMMAND = "context"
SUBCOMMANDS = (STOP_COMMAND, CONTEXT_COMMAND)
HANDLERS = {
    EventKind.STOP: Handler(STOP_COMMAND, _stop),
    EventKind.TOOL: Handler(CONTEXT_COMMAND, _tool),
    EventKind.COMPACTION: Handler(CONTEXT_COMMAND, _compaction),
}
