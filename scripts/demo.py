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


def end_turn(is_after_reminder: bool = False) -> None:
    """Calls the stop hook as Claude Code does."""
    payload = {"hook_event_name": "Stop", "stop_hook_active": is_after_reminder, "cwd": os.getcwd()}
    reply = json.loads(subprocess.check_output(["discuss-guard", "hook"], input=json.dumps(payload).encode()))
    if reply:
        print(f"The stop hook holds the turn:\n\n{textwrap.indent(reply['reason'], '  ')}")


def read_file(path: str) -> None:
    note = call_context_hook(hook_event_name="PostToolUse", tool_name="Read", tool_input={"file_path": path})
    print(f"The agent reads the file, and is told:\n\n{note}")


def start_conversation() -> None:
    brief = call_context_hook(hook_event_name="SessionStart", source="startup")
    print(f"Before the first prompt, the agent is told:\n\n{brief}")


def call_context_hook(**fields: object) -> str:
    """Calls it as Claude Code does. The result is its text, wrapped and indented."""
    payload = {**fields, "cwd": os.getcwd()}
    command = ["discuss-guard", "context", "--agent", "claude"]
    reply = json.loads(subprocess.check_output(command, input=json.dumps(payload).encode()))
    lines = reply["hookSpecificOutput"]["additionalContext"].splitlines()
    return textwrap.indent("\n".join(textwrap.fill(line, 100, break_on_hyphens=False) for line in lines), "  ")


def play() -> None:
    tell("A new repository, with the hooks for Claude Code and for git")
    run("git init -q")
    run("discuss-guard install claude git")
    tell("The user confirms three points. The agent puts them in the outline only")
    OUTLINE.parent.mkdir(parents=True)
    OUTLINE.write_text("# Cache design\n\n## Confirmed\n\n" + "".join(f"- {point}\n" for point in POINTS))
    end_turn()
    tell("The agent records one of them, and stops")
    run("discuss-guard decide cache-design --item Redis --why 'We already run it'")
    end_turn(is_after_reminder=True)
    tell("The commit is refused, and the other two are still named")
    run("git add .")
    run("git commit -q -m 'Discuss the cache'", expect=1)
    tell("One is recorded, one is waived, and the commit passes")
    run("discuss-guard decide cache-design --item TTL --why 'Prices change about that often'")
    run("discuss-guard ack cache-design --item tenant --reason 'A company rule, not our decision'")
    run("git add .")
    run("git commit -q -m 'Discuss the cache'")
    run("discuss-guard status")

    tell("The user changes their mind, and the new decision says which code it is about")
    Path("src").mkdir()
    Path("src/cache.py").write_text("TTL_SECONDS = 60\n")
    run(
        "discuss-guard decide cache-design --add 'TTL is 1 minute' --replaces TTL --applies-to src/cache.py"
        " --why 'Customers saw old prices at checkout'"
    )

    tell("Months later, another conversation opens that file, and the decision comes back")
    run("discuss-guard why src/cache.py")
    read_file("src/cache.py")

    tell('"Use Redis" names no file. Every new conversation is told of it all the same')
    start_conversation()


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
        os.environ.update(HOME=folder, USERPROFILE=folder, XDG_CACHE_HOME=folder)
        os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        os.environ.update(
            {f"GIT_{who}_{what}": "demo" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}
        )
        os.mkdir(Path(folder, "project"))
        os.chdir(Path(folder, "project"))
        play()


if __name__ == "__main__":
    main()
