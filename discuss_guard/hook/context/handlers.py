"""The context hook's handlers. They decide when the brief is due, so that it stands once in what the model sees."""

from discuss_guard.agents import BriefPlace, EventKind, Reply
from discuss_guard.hook import Outcome
from discuss_guard.hook.context.shown import forget_shown, mark_as_shown, was_shown
from discuss_guard.hook.context.tool_files import files_of
from discuss_guard.hook.event import Event

_BRIEF = "brief"
_COMPACTED = "compacted"


def handle_start(event: Event) -> Outcome:
    if event.agent.brief_place == BriefPlace.SYSTEM_PROMPT:
        return _brief(event), []
    if event.agent.brief_place == BriefPlace.FIRST_MESSAGE:
        return _brief_at_each_start(event), []
    return _brief_once(event), []


def handle_subagent(event: Event) -> Outcome:
    return _brief_once(event), []


def handle_tool(event: Event) -> Outcome:
    brief = _brief_once(event) if _lacks_brief(event) else None
    texts = filter(None, [brief, _file_note(event)])
    return "\n\n".join(texts) or None, []


def handle_compaction(event: Event) -> Outcome:
    forget_shown(event.reader)
    if event.agent.hook(EventKind.COMPACTION).reply != Reply.NO_REPLY:
        return _brief_once(event), []
    mark_as_shown(event.reader, _COMPACTED)
    return None, []


def _lacks_brief(event: Event) -> bool:
    """True if no earlier hook could give this reader the brief, so that it has to come with a tool's result."""
    if event.agent.brief_place == BriefPlace.FIRST_MESSAGE:
        return was_shown(event.reader, _COMPACTED)
    return event.agent.brief_place == BriefPlace.SYSTEM_PROMPT and bool(event.subagent)


def _brief_at_each_start(event: Event) -> str | None:
    """Copilot runs its own entry and Claude Code's two. The one that gave the brief gives it again at a resume."""
    entry = event.arguments.agent.name
    if not mark_as_shown(event.reader, f"start {entry} {event.payload.get('timestamp')}"):
        return None
    if was_shown(event.reader, f"{_BRIEF} from {entry}"):
        return _brief(event)
    brief = _brief_once(event)
    if brief:
        mark_as_shown(event.reader, f"{_BRIEF} from {entry}")
    return brief


def _brief_once(event: Event) -> str | None:
    if was_shown(event.reader, _BRIEF):
        return None
    brief = _brief(event)
    return brief if brief and mark_as_shown(event.reader, _BRIEF) else None


def _brief(event: Event) -> str | None:
    from discuss_guard.hook.context.brief import brief_for  # only now, as most calls give none

    return brief_for(event.folders())


def _file_note(event: Event) -> str | None:
    folders = event.folders()
    files = files_of(event.payload, folders[0]) if folders else []
    if not files:
        return None
    from discuss_guard.hook.context.note import note_on  # only now, as many shell commands name no file

    return note_on(files, folders, event.reader)
