"""The files in the cache that tell `doctor` how the hook has fared."""

from discuss_guard.agents import Agent

LAST_ERROR = "last-fault"
"""Why the hook last could not check."""
LAST_REBUILD = "last-rebuild"
"""Why it last rebuilt the snapshot."""


def last_run(agent: Agent) -> str:
    """The name of the file that is touched whenever the agent runs the hook."""
    return f"ran-{agent.name}"
