"""Answers an agent. Whatever happens it exits 0, since exit 2 keeps an agent working or swallows a prompt."""

import contextlib
import json
import os
import time
from collections.abc import Callable

from discuss_guard.agents import event_kind
from discuss_guard.errors import explain
from discuss_guard.hook import CONTEXT_COMMAND, HANDLERS, SESSION_START_COMMAND, STOP_COMMAND
from discuss_guard.hook.event import Event, HookArguments, is_switched_off
from discuss_guard.hook.payload import read_payload

_MAX_NOTICES = 5


def run_hook(subcommand: str, args: list[str]) -> None:
    omits_empty_reply = subcommand == SESSION_START_COMMAND
    reply, notice = answer(CONTEXT_COMMAND if omits_empty_reply else subcommand, args, read_payload)
    if reply or not omits_empty_reply:
        _print(1, json.dumps(reply))
    if notice:
        _print(2, notice)


def answer(
    subcommand: str, args: list[str], get_payload: Callable[[], dict[str, object]]
) -> tuple[dict[str, object], str | None]:
    """The reply for the agent, and the text for stderr. It never raises."""
    started_at = time.time()
    own_kinds = [kind for kind, handler in HANDLERS.items() if handler.subcommand == subcommand]
    kind = own_kinds[0]
    event = Event({}, HookArguments([]), started_at)
    text = None
    notices: list[str] = []
    try:
        arguments = HookArguments(args)
        event = Event({}, arguments, started_at)  # in case the payload cannot be read
        event = Event(get_payload(), arguments, started_at)
        sent_kind = event_kind(event.payload)
        if sent_kind in own_kinds and not is_switched_off():
            kind = sent_kind
            module, _, function = HANDLERS[kind].function.rpartition(".")
            handle = getattr(__import__(f"{__package__}.{module}", fromlist=[function]), function)
            text, notices = handle(event)
    except (Exception, KeyboardInterrupt) as error:
        # The context hook stays silent, since it would repeat the error at every tool call.
        if subcommand == STOP_COMMAND and not is_switched_off():
            from discuss_guard.hook.stop.traces import COULD_NOT_CHECK, save_error

            notices = [COULD_NOT_CHECK + explain(error)]
            save_error(notices[0], event)
    notice = _as_notice(notices) if notices else None
    return event.agent.hook(kind).answer(text, notice), notice


def _as_notice(notices: list[str]) -> str:
    from discuss_guard.text.escaping import printable
    from discuss_guard.text.wording import shorten

    lines = [shorten(line, 1000) for line in notices[:_MAX_NOTICES]]
    if len(notices) > _MAX_NOTICES:
        lines.append(f"And {len(notices) - _MAX_NOTICES} more: see `discuss-guard check --all`.")
    return "\n".join(f"discuss-guard: {printable(line)}" for line in lines)


def _print(descriptor: int, text: str) -> None:
    with contextlib.suppress(OSError):  # nobody is listening
        os.write(descriptor, f"{text}\n".encode(errors="backslashreplace"))
