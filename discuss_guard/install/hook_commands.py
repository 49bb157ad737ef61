"""Recognises our own calls, and the old hook's, in the user's shell commands."""

import re
import shlex

NEVER_FAILS = "|| exit 0"
_OLD_HOOK = "check_precipitation.py"
_CALL = r"""discuss[-_]guard(?:\.exe)?["']?\s+(?:-C\s.*\s)?%s\b"""
_ENDING = r"\s*\|\|\s*(exit 0|true)\s*$"


def is_our_hook(command: str) -> bool:
    """Our script has the old hook's name, but only ours takes --agent."""
    return bool(re.search(_CALL % "hook", command)) or (_OLD_HOOK in command and "--agent" in command)


def is_old_hook(command: str) -> bool:
    return _OLD_HOOK in command and not is_our_hook(command)


def our_lines(script: str) -> list[str]:
    return [line for line in script.splitlines() if re.search(_CALL % "(hook|check)", line.partition("#")[0])]


def never_fails(command: str) -> bool:
    return bool(re.search(_ENDING, command))


def does_nothing_else(command: str) -> bool:
    """If it does, it is the user's to change."""
    bare = re.sub(r"""'[^']*'|"[^"]*"|\d?>&\d""", "", re.sub(_ENDING, "", command))
    return not re.search(r"[;&|#\n]", re.sub(r"^\s*cd [^;&|]*&&", "", bare))


def program_of(command: str) -> str:
    try:
        return next(iter(shlex.split(command)), "")
    except ValueError:
        return ""
