"""The files in the cache that tell `doctor` how the hook has fared."""

import contextlib

from discuss_guard.agents import Agent
from discuss_guard.hook.event import Event
from discuss_guard.sources.config.discovery import guess_root_path, read_config_file
from discuss_guard.sources.snapshot.cache import Cache

COULD_NOT_CHECK = "Could not check: "
LAST_ERROR = "last-fault"
"""Why the hook last could not check."""
LAST_REBUILD = "last-rebuild"
"""Why it last rebuilt the snapshot."""


def last_run(agent: Agent) -> str:
    """The name of the file that is touched whenever the agent runs the hook."""
    return f"ran-{agent.name}"


def save_error(notice: str, event: Event, folder: str | None = None) -> None:
    """Keeps the notice for `doctor`, in `folder` or else in each of the event's workspaces."""
    with contextlib.suppress(Exception):  # the user is told in any case
        for cache in map(find_cache, [folder] if folder else event.workspaces()):
            if cache:
                cache.write(LAST_ERROR, notice.encode(errors="backslashreplace"))


def find_cache(folder: str) -> Cache | None:
    """The workspace's cache, found without parsing its config."""
    root_path = guess_root_path(folder, read_config_file(folder))
    return Cache(root_path) if root_path else None
