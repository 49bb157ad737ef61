"""`discuss-guard hook`. Whatever happens it prints one JSON reply and exits 0, as agents read exit 2 as "go on"."""

import json
import os
import sys
import time

from discuss_guard.agents import AGENTS, UNKNOWN, Agent, detect
from discuss_guard.core.errors import GuardError, explain
from discuss_guard.hook import memory
from discuss_guard.hook.payload import read_payload
from discuss_guard.hook.stop import Stop, is_switched_off
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.scan import scan
from discuss_guard.sources.workspace import guess_root, read_config

_OPTIONS = {"-C": None, "--agent": list(AGENTS), "--clock": ["mtime", "git", "auto"]}
_MAX_NOTICES = 5


def run(args: list[str]) -> None:
    started = time.time()
    agent, reminder = UNKNOWN, ""
    notices: list[str] = []
    is_on = not is_switched_off()
    stop = Stop({}, agent, "mtime", started)
    options: dict[str, str] = {}
    try:
        options = _parse(args)
        agent = AGENTS.get(options.get("--agent", ""), UNKNOWN)
        payload = read_payload()
        agent = detect(payload, None if agent is UNKNOWN else agent)
        stop = Stop(payload, agent, options.get("--clock", "mtime"), started)
        if is_on:
            reminder, notices = _handle(stop, stop.workspaces(options.get("-C")))
    except (Exception, KeyboardInterrupt) as error:
        if is_on:
            notices = [memory.FAILED + explain(error)]
            _keep_fault(stop, options.get("-C"), notices[0])
    _reply(agent, reminder, notices)


def _parse(args: list[str]) -> dict[str, str]:
    words = [word for arg in args for word in (arg.split("=", 1) if arg.startswith("--") else [arg])]
    options = dict(zip(words[::2], [*words[1::2], ""], strict=False))
    for option, value in options.items():
        if option not in _OPTIONS:
            raise GuardError(f"hook has no option {option}. It takes --agent NAME and --clock CLOCK.")
        if not (value in choices if (choices := _OPTIONS[option]) else os.path.isdir(value)):
            raise GuardError(f"{option} must be {', '.join(choices or ['a folder'])}, not {value!r}.")
    return options


def _handle(stop: Stop, folders: list[str]) -> tuple[str, list[str]]:
    if stop.aborted:
        _release_holds(stop, folders)
        return "", []
    busy = [folder for folder in folders if not _is_idle(folder, stop)]
    if not busy:
        return "", []
    from discuss_guard.hook.turn import Outcome, end_turn

    if stop.continues is None:
        stop.continues = stop.streak > 0
    outcome = Outcome()
    for folder in busy:
        try:
            faults = end_turn(folder, read_config(folder), stop, outcome)
        except Exception as error:
            faults = [memory.FAILED + explain(error)]
        outcome.notices[:0] = dict.fromkeys(faults)
        if faults:
            _keep_fault(stop, folder, faults[0])
    return outcome.reminder(), outcome.notices


def _release_holds(stop: Stop, folders: list[str]) -> None:
    """An aborted turn is not counted, but if we were holding it, that is over."""
    import contextlib

    for folder in folders:
        with contextlib.suppress(OSError, GuardError):  # the next full run meets the same fault
            if root := guess_root(folder, read_config(folder)):
                memory.LastStop(Cache(root), stop).replace(0)


def _is_idle(folder: str, stop: Stop) -> bool:
    """Also learns from the workspace whether this conversation's last stop was held."""
    try:
        config = read_config(folder)
        root = guess_root(folder, config)
        if root is None:
            return False
        cache = Cache(root)
        last = memory.LastStop(cache, stop)
        stop.streak = max(stop.streak, last.streak)
        if last.is_pending or cache.read(memory.IDLE) != memory.idle_stamp(
            root, scan(root, folder), config, stop.clock
        ):
            return False
    except (OSError, GuardError):
        return False  # the full run meets the same fault, and reports it
    try:  # noqa: SIM105 (contextlib is too slow to load)
        cache.touch(memory.RAN + stop.agent.name)
    except OSError:
        pass  # read-only, with nothing to save
    return True


def _keep_fault(stop: Stop, directory: str | None, fault: str) -> None:
    """For `doctor`. The user is told in any case."""
    import contextlib

    with contextlib.suppress(Exception):
        for folder in stop.workspaces(directory):
            if root := guess_root(folder, read_config(folder)):
                Cache(root).write(memory.FAULT, fault.encode(errors="backslashreplace"))


def _reply(agent: Agent, reminder: str, notices: list[str]) -> None:
    notice = ""
    if notices:
        from discuss_guard.core.wording import printable, shorten

        lines = [shorten(line, 1000) for line in notices[:_MAX_NOTICES]]
        if len(notices) > _MAX_NOTICES:
            lines.append(f"And {len(notices) - _MAX_NOTICES} more: see `discuss-guard check --all`.")
        notice = "\n".join(f"discuss-guard: {printable(line)}" for line in lines)
    for descriptor, text in ((1, json.dumps(agent.answer(reminder, notice))), (2, notice)):
        try:
            if text:
                os.write(descriptor, f"{text}\n".encode(errors="backslashreplace"))
        except OSError:
            pass  # nobody is listening
    sys.exit(0)
