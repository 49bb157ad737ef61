"""The context hook's handlers: for a tool call, and for a compaction."""

from discuss_guard.hook import Outcome
from discuss_guard.hook.context.tool_files import files_of
from discuss_guard.hook.event import Event


def handle_tool(event: Event) -> Outcome:
    folders = event.folders()
    files = files_of(event.payload, folders[0]) if folders else []
    if not files:
        return None, []
    from discuss_guard.hook.context.note import note_on  # only now, as many shell commands name no file

    return note_on(files, folders, event.reader), []


def handle_compaction(event: Event) -> Outcome:
    from discuss_guard.hook.context.shown import forget_shown

    forget_shown(event.reader)
    return None, []
