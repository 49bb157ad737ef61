"""Checks that agents really run the stop hook, by what it has left in the cache."""

import os
import time
from collections.abc import Iterator

from discuss_guard.agents import AGENTS, UNKNOWN, Agent
from discuss_guard.hook.stop import traces
from discuss_guard.project import Project
from discuss_guard.setup.doctor import Diagnosis, Level
from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.text.encoding import decode
from discuss_guard.text.wording import plural

_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR


def check_last_run(agent: Agent, project: Project) -> Diagnosis:
    ran_at = _ran_at(agent, project)
    if ran_at:
        return Diagnosis(Level.OK, agent.name, f"It last ran here {_ago(ran_at)}.")
    if project.files.adr_paths and not project.files.keys and not agent.todo:
        return Diagnosis(Level.OK, agent.name, "The stop hook has nothing to do until there is a discussion.")
    message = "It has never run here. It leaves a trace only once there is a discussion, which the skill starts."
    fix = agent.todo or f"Start {agent.title} in this folder, not below it, and finish a turn."
    return Diagnosis(Level.NOTE, agent.name, message, fix, may_be_unguarded=bool(project.files.keys))


def check_last_error(project: Project) -> Iterator[Diagnosis]:
    """The hook's last error and its last rebuild of the snapshot. An error is a problem until the hook runs again."""
    cache = Cache(project.workspace.root_path)
    for name in (traces.LAST_ERROR, traces.LAST_REBUILD):
        error = decode(cache.read(name))
        if not error:
            continue
        failed_at = os.path.getmtime(cache.path(name))
        has_run_since = any(_ran_at(agent, project) > failed_at for agent in (*AGENTS.values(), UNKNOWN))
        if name == traces.LAST_ERROR and not has_run_since:
            message = f"It was failing {_ago(failed_at)}. {error}"
            yield Diagnosis(Level.PROBLEM, "last run", message, "Mend that, and finish a turn.")
        else:
            message = f"This happened {_ago(failed_at)}, and the hook works again. {error}"
            yield Diagnosis(Level.NOTE, "last fault", message)


def _ran_at(agent: Agent, project: Project) -> float:
    """When the agent last ran the hook, in seconds since the epoch. 0 if it never has."""
    path = Cache(project.workspace.root_path).path(traces.last_run(agent))
    return os.path.getmtime(path) if os.path.isfile(path) else 0


def _ago(when: float) -> str:
    """A time in words, such as "3 hours ago"."""
    elapsed = int(time.time() - when)
    for unit, seconds in (("day", _DAY), ("hour", _HOUR), ("minute", _MINUTE)):
        if elapsed >= seconds:
            return f"{plural(elapsed // seconds, unit)} ago"
    return "just now"
