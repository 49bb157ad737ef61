"""Plays one discussion in a temporary repository, with the real hook and real commits."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

OUTLINE = Path(".discuss/2026-01-30/cache-design/outline.md")
POINTS = ["Use Redis", "TTL is 5 minutes", "Keys carry the tenant's id"]


def tell(text: str) -> None:
    print(f"\n== {text}", flush=True)


def run(command: str, expect: int = 0) -> None:
    print(f"$ {command}", flush=True)
    if subprocess.call(shlex.split(command), stderr=subprocess.STDOUT) != expect:
        sys.exit("The demo did not go as it should.")


def agent_turn(confirmed: list[str]) -> None:
    """Stands in for the agent: edits the outline, then calls the stop hook as Claude Code does."""
    OUTLINE.parent.mkdir(parents=True, exist_ok=True)
    OUTLINE.write_text("# Cache design\n\n## Confirmed\n\n" + "".join(f"- {point}\n" for point in confirmed))
    payload = json.dumps({"hook_event_name": "Stop", "stop_hook_active": False, "cwd": os.getcwd()})
    reply = json.loads(subprocess.check_output(["discuss-guard", "hook"], input=payload.encode()))
    print(
        f"The stop hook holds the turn:\n\n{textwrap.indent(reply['reason'], '  ')}"
        if reply
        else "The stop hook is silent."
    )


def play() -> None:
    tell("A new repository, with the hooks for Claude Code and for git")
    run("git init -q")
    run("discuss-guard install claude git")
    tell("The agent starts an outline")
    agent_turn([])
    for count, point in enumerate(POINTS, 1):
        tell(f"The user confirms: {point}. The agent notes it in the outline only")
        agent_turn(POINTS[:count])
    tell("Nobody listens, and the commit is refused")
    run("git add .")
    run("git commit -q -m 'Discuss the cache'", expect=1)
    tell("One command records the decision, and the commit passes")
    run("discuss-guard decide cache-design 'Use Redis, five minutes, per tenant' --why 'We already run Redis'")
    run("git add .")
    run("git commit -q -m 'Discuss the cache'")
    run("discuss-guard status")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        os.environ.update(HOME=folder, USERPROFILE=folder, GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        os.environ.update(
            {f"GIT_{who}_{what}": "demo" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
        )
        os.mkdir(Path(folder, "project"))
        os.chdir(Path(folder, "project"))
        play()


if __name__ == "__main__":
    main()
