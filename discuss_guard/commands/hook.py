"""The `hook` command's help. A real call goes from `__main__` straight to the stop hook."""

import click

from discuss_guard.agents import AGENTS
from discuss_guard.commands import options
from discuss_guard.hook.main import run_hook


@click.command(short_help="The stop hook that agents run after each turn.")
@click.option("--agent", metavar="NAME", help=f"Who calls, where the payload does not show it: {', '.join(AGENTS)}.")
@click.option("--clock", metavar="CLOCK", default="mtime", help="mtime (the default), git or auto.")
def hook(agent: str | None, clock: str) -> None:
    """Reads an agent's payload on stdin, counts the turn, and prints a JSON reply. Always exits 0.

    \b
    Example:
      echo '{}' | discuss-guard hook --agent claude
    """
    run_hook("hook", ["-C", options.start(), "--clock", clock, *(["--agent", agent] if agent else [])])
