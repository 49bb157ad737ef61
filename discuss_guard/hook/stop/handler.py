"""The handler for the end of a turn."""

import contextlib

from discuss_guard.errors import GuardError, explain
from discuss_guard.hook import Outcome
from discuss_guard.hook.event import Event, StopEvent
from discuss_guard.hook.stop.idle import IdleCheck
from discuss_guard.hook.stop.loop_guard import LoopGuard
from discuss_guard.hook.stop.traces import COULD_NOT_CHECK, find_cache, save_error


def handle_stop(call: Event) -> Outcome:
    event = StopEvent(call.payload, call.arguments, call.started_at)
    if event.is_aborted:
        _release_holds(event)
        return None, []
    checks = [IdleCheck(folder, event) for folder in event.workspaces()]
    changed = [check for check in checks if not check.is_idle]
    if not changed:
        return None, []
    from discuss_guard.hook.stop.turn import Turn

    turn = Turn(event, holds_in_a_row=max(check.holds_in_a_row for check in checks))
    error_notices = []
    for check in changed:
        try:
            errors = turn.process_workspace(check)
        except Exception as error:
            errors = [explain(error)]
        error_notices += [COULD_NOT_CHECK + message for message in dict.fromkeys(errors)]
        if errors:
            save_error(COULD_NOT_CHECK + errors[0], event, check.folder)
    return turn.reminder(), error_notices + turn.notices


def _release_holds(event: StopEvent) -> None:
    """An aborted turn is not counted, but if we were holding it, that is over."""
    for folder in event.workspaces():
        with contextlib.suppress(OSError, GuardError):  # the next full turn meets the same error
            cache = find_cache(folder)
            if cache:
                LoopGuard(cache, event).save_holds(0)
