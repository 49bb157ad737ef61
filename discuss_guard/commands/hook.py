"""The help of `hook` and `context`. A real call goes from `__main__` straight to the hook."""

import click

from discuss_guard.agents import AGENTS
from discuss_guard.commands import options
from discuss_guard.hook.main import run_hook

_agent_option = click.option(
    "--agent", metavar="NAME", help=f"Who calls, where the payload does not show it: {', '.join(AGENTS)}."
)


@click.command(short_help="The stop hook that agents run after each turn.")
@_agent_option
@click.option("--clock", metavar="CLOCK", default="mtime", help="mtime (the default), git or auto.")
def hook(agent: str | None, clock: str) -> None:
    """Reads an agent's payload on stdin, counts the turn, and prints a JSON reply. Always exits 0.

    \b
    Example:
      echo '{}' | discuss-guard hook --agent claude
    """
    run_hook("hook", ["-C", options.start(), "--clock", clock, *(["--agent", agent] if agent else [])])


@click.command(short_help="The context hook that agents run at a start and after a tool call.")
@_agent_option
def context(agent: str | None) -> None:
    """Reads an agent's payload on stdin, and replies with the brief or a file note. Always exits 0.

    \b
    Example:
      echo '{"hook_event_name": "PostToolUse", "tool_input": {"file_path": "app.py"}}' | discuss-guard context
    """
    run_hook("context", ["-C", options.start(), *(["--agent", agent] if agent else [])])
