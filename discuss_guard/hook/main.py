"""`discuss-guard hook`. Whatever happens it prints one JSON reply and exits 0, since exit 2 keeps an agent working."""

import json
import os
import time
from collections.abc import Callable

from discuss_guard.errors import GuardError, explain
from discuss_guard.hook import traces
from discuss_guard.hook.arguments import HookArguments
from discuss_guard.hook.event import StopEvent, is_switched_off
from discuss_guard.hook.idle import IdleCheck, find_cache
from discuss_guard.hook.loop_guard import LoopGuard
from discuss_guard.hook.payload import read_payload

_COULD_NOT_CHECK = "Could not check: "
_MAX_NOTICES = 5


def run_hook(args: list[str]) -> None:
    reply, notice = answer_stop(args, read_payload)
    _print(1, json.dumps(reply))
    if notice:
        _print(2, notice)


def answer_stop(args: list[str], get_payload: Callable[[], dict[str, object]]) -> tuple[dict[str, object], str | None]:
    """The reply for the agent, and the text for stderr. It never raises."""
    started_at = time.time()
    event = StopEvent({}, HookArguments([]), started_at)
    reminder = None
    notices: list[str] = []
    try:
        arguments = HookArguments(args)
        event = StopEvent({}, arguments, started_at)  # in case the payload cannot be read
        event = StopEvent(get_payload(), arguments, started_at)
        if not is_switched_off():
            reminder, notices = _handle(event)
    except (Exception, KeyboardInterrupt) as error:
        if not is_switched_off():
            notices = [_COULD_NOT_CHECK + explain(error)]
            _save_error(notices[0], event)
    notice = _as_notice(notices) if notices else None
    return event.agent.answer(reminder, notice), notice


def _handle(event: StopEvent) -> tuple[str | None, list[str]]:
    """The reminder for the agent, and the notices for the user."""
    if event.is_aborted:
        _release_holds(event)
        return None, []
    checks = [IdleCheck(folder, event) for folder in event.workspaces()]
    changed = [check for check in checks if not check.is_idle]
    if not changed:
        return None, []
    from discuss_guard.hook.turn import Turn

    turn = Turn(event, holds_in_a_row=max(check.holds_in_a_row for check in checks))
    error_notices = []
    for check in changed:
        try:
            errors = turn.process_workspace(check)
        except Exception as error:
            errors = [explain(error)]
        error_notices += [_COULD_NOT_CHECK + message for message in dict.fromkeys(errors)]
        if errors:
            _save_error(_COULD_NOT_CHECK + errors[0], event, check.folder)
    return turn.reminder(), error_notices + turn.notices


def _release_holds(event: StopEvent) -> None:
    """An aborted turn is not counted, but if we were holding it, that is over."""
    for folder in event.workspaces():
        try:
            cache = find_cache(folder)
            if cache:
                LoopGuard(cache, event).save_holds(0)
        except (OSError, GuardError):
            continue  # the next full turn meets the same error


def _as_notice(notices: list[str]) -> str:
    from discuss_guard.text.escaping import printable
    from discuss_guard.text.wording import shorten

    lines = [shorten(line, 1000) for line in notices[:_MAX_NOTICES]]
    if len(notices) > _MAX_NOTICES:
        lines.append(f"And {len(notices) - _MAX_NOTICES} more: see `discuss-guard check --all`.")
    return "\n".join(f"discuss-guard: {printable(line)}" for line in lines)


def _print(descriptor: int, text: str) -> None:
    try:  # noqa: SIM105 (importing contextlib would slow the idle path)
        os.write(descriptor, f"{text}\n".encode(errors="backslashreplace"))
    except OSError:
        pass  # nobody is listening


def _save_error(notice: str, event: StopEvent, folder: str | None = None) -> None:
    """Keeps the notice for `doctor`, in `folder` or else in each of the event's workspaces."""
    import contextlib

    with contextlib.suppress(Exception):  # the user is told in any case
        for cache in map(find_cache, [folder] if folder else event.workspaces()):
            if cache:
                cache.write(traces.LAST_ERROR, notice.encode(errors="backslashreplace"))
