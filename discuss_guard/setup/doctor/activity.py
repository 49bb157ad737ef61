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
_CHECKOUT_SECONDS = 5 * _MINUTE  # files written this close together came from one clone or checkout


class Activity:
    """When things last happened in a workspace. Times are in seconds since the epoch."""

    def __init__(self, project: Project) -> None:
        self.cache = Cache(project.workspace.root_path)
        times = [project.files.changed_at(key) for key in project.files.keys]
        self.has_only_adrs = not project.files.keys and bool(project.files.adr_paths)
        self.edited_at = max(filter(None, times), default=None)  # None if there is no discussion

    def ran_at(self, agent: Agent) -> float | None:
        """When the agent last ran the hook. None if it never has."""
        path = self.cache.path(traces.last_run(agent))
        if not os.path.isfile(path):
            return None
        return os.path.getmtime(path)

    def any_ran_at(self) -> float | None:
        """When any agent last ran the hook. None if none ever has."""
        times = [self.ran_at(agent) for agent in (*AGENTS.values(), UNKNOWN)]
        return max(filter(None, times), default=None)


def check_last_run(agent: Agent, installed_at: float, activity: Activity) -> Diagnosis:
    """Says when the agent last ran its hook, and whether it should have since."""
    ran_at = activity.ran_at(agent)
    if ran_at is None:
        return _diagnose_never_run(agent, installed_at, activity)
    edited_at = activity.edited_at
    if edited_at is not None and edited_at - ran_at > _DAY:
        message = f"It last ran here {_ago(ran_at)}, though a discussion changed {_ago(edited_at)}."
        return Diagnosis(Level.NOTE, agent.name, message)
    return Diagnosis(Level.OK, agent.name, f"It last ran here {_ago(ran_at)}.")


def check_last_error(activity: Activity) -> Iterator[Diagnosis]:
    """The hook's last error and its last rebuild of the snapshot. An error is a problem until the hook runs again."""
    for name in (traces.LAST_ERROR, traces.LAST_REBUILD):
        error = decode(activity.cache.read(name))
        if not error:
            continue
        failed_at = os.path.getmtime(activity.cache.path(name))
        has_run_since = (activity.any_ran_at() or 0) > failed_at
        if name == traces.LAST_ERROR and not has_run_since:
            message = f"It was failing {_ago(failed_at)}. {error}"
            yield Diagnosis(Level.PROBLEM, "last run", message, "Mend that, and finish a turn.")
        else:
            message = f"This happened {_ago(failed_at)}, and the hook works again. {error}"
            yield Diagnosis(Level.NOTE, "last fault", message)


def _diagnose_never_run(agent: Agent, installed_at: float, activity: Activity) -> Diagnosis:
    """A problem if a discussion changed after the install and no other agent's hook ran. Otherwise a note."""
    fix = agent.todo or f"Start {agent.title} in this folder, not below it, and finish a turn."
    if activity.has_only_adrs and not agent.todo:
        return Diagnosis(Level.OK, agent.name, "The stop hook has nothing to do until there is a discussion.")
    if activity.edited_at is None:
        message = "It has never run here. It leaves a trace only once there is a discussion."
        return Diagnosis(Level.NOTE, agent.name, message, fix)
    is_edited_since_install = activity.edited_at - installed_at > _CHECKOUT_SECONDS
    if is_edited_since_install and activity.any_ran_at() is None:
        message = (
            f"It has never run here, though a discussion changed {_ago(activity.edited_at)}. "
            f"That is as expected if {agent.title} has not finished a turn here yet. "
            "If it has, it is skipping the hook."
        )
        return Diagnosis(Level.PROBLEM, agent.name, message, fix)
    return Diagnosis(Level.NOTE, agent.name, "It has never run here.", fix)


def _ago(when: float) -> str:
    """A time in words, such as "3 hours ago"."""
    elapsed = int(time.time() - when)
    for unit, seconds in (("day", _DAY), ("hour", _HOUR), ("minute", _MINUTE)):
        if elapsed >= seconds:
            return f"{plural(elapsed // seconds, unit)} ago"
    return "just now"
