"""What agents call. Until it knows that something has changed, it imports next to nothing. Start at `main.py`."""

from discuss_guard.agents import EventKind, Hook, Reply

Outcome = tuple[str | None, list[str]]
"""The text for the agent, and the notices for the user."""

STOP_COMMAND = "hook"
CONTEXT_COMMAND = "context"
SESSION_START_COMMAND = "session-start"
"""Like `context`, but prints nothing where that prints `{}`. It is no option, as 0.3.0 answers those with `{}`."""
SUBCOMMANDS = (STOP_COMMAND, CONTEXT_COMMAND, SESSION_START_COMMAND)


class Handler:
    """What we do at a kind of event, and how `doctor` tries and names that."""

    def __init__(
        self,
        subcommand: str,
        function: str,
        *,
        title: str,
        trial: tuple[EventKind, ...] = (),
        success: str,
    ) -> None:
        self.subcommand = subcommand
        self.function = function
        """A dotted name in this package, imported only when called. It takes an Event and returns an Outcome."""
        self.title = title
        self.trial = trial
        """The events that `doctor` sends. The last must bring back a scratch decision."""
        self.success = success
        """What `doctor` says of a hook that works."""


HANDLERS = {
    EventKind.STOP: Handler(
        STOP_COMMAND,
        "stop.handler.handle_stop",
        title="hook",
        success="Installed in {file}, and it caught a scratch discussion.",
    ),
    EventKind.TOOL: Handler(
        CONTEXT_COMMAND,
        "context.handlers.handle_tool",
        title="context hook",
        trial=(EventKind.TOOL,),
        success="The context hook in {file} brought back a scratch decision.",
    ),
    EventKind.COMPACTION: Handler(
        CONTEXT_COMMAND,
        "context.handlers.handle_compaction",
        title="compaction hook",
        trial=(EventKind.TOOL, EventKind.COMPACTION, EventKind.TOOL),
        success="The compaction hook in {file} made the note come again.",
    ),
    EventKind.START: Handler(
        CONTEXT_COMMAND,
        "context.handlers.handle_start",
        title="start hook",
        trial=(EventKind.START,),
        success="The start hook in {file} gave the brief.",
    ),
    EventKind.SUBAGENT: Handler(
        CONTEXT_COMMAND,
        "context.handlers.handle_subagent",
        title="subagent hook",
        trial=(EventKind.SUBAGENT,),
        success="The subagent hook in {file} gave the brief.",
    ),
}


def subcommand_of(hook: Hook) -> str:
    """The subcommand that the hook's entry runs."""
    return SESSION_START_COMMAND if hook.reply == Reply.NESTED_NOTE_OR_NOTHING else HANDLERS[hook.kind].subcommand
