"""Recognises our own calls in the user's shell commands, and those of the old hook from discuss-for-specs."""

import re
import shlex

# Agents take a failing or missing command as "go on", and then loop.
EXIT_ZERO = "|| exit 0"

_OLD_SCRIPT = "check_precipitation.py"
_PROGRAM = r"""discuss[-_]guard(?:\.exe)?["']?\s+(?:-C\s.*\s)?"""
_HOOK_CALL = re.compile(_PROGRAM + r"hook\b")
_HOOK_OR_CHECK_CALL = re.compile(_PROGRAM + r"(hook|check)\b")
_EXIT_ZERO_ENDING = re.compile(r"\s*\|\|\s*(exit 0|true)\s*$")
_QUOTED_OR_REDIRECTION = re.compile(r"""'[^']*'|"[^"]*"|\d?>&\d""")
_LEADING_CD = re.compile(r"^\s*cd [^;&|]*&&")
_SEPARATOR_OR_COMMENT = re.compile(r"[;&|#\n]")


def is_our_hook(command: str) -> bool:
    """True if the command runs our stop hook."""
    if _HOOK_CALL.search(command):
        return True
    # Our script has the same name as the old one, but only ours takes --agent.
    return _OLD_SCRIPT in command and "--agent" in command


def is_old_hook(command: str) -> bool:
    """True if the command runs the discuss-for-specs hook."""
    return _OLD_SCRIPT in command and not is_our_hook(command)


def lines_calling_us(script: str) -> list[str]:
    """The lines of a script that run `hook` or `check`, outside a comment."""
    lines = []
    for line in script.splitlines():
        code, _, _ = line.partition("#")
        if _HOOK_OR_CHECK_CALL.search(code):
            lines.append(line)
    return lines


def always_exits_zero(command: str) -> bool:
    """True if the command ends in `|| exit 0` or `|| true`."""
    return _EXIT_ZERO_ENDING.search(command) is not None


def is_single_command(command: str) -> bool:
    """True if it runs one program, perhaps after a `cd`. Anything more is for the user to change."""
    rest = _EXIT_ZERO_ENDING.sub("", command)
    rest = _QUOTED_OR_REDIRECTION.sub("", rest)
    rest = _LEADING_CD.sub("", rest)
    return _SEPARATOR_OR_COMMENT.search(rest) is None


def program_of(command: str) -> str | None:
    """The command's first word. None if it is blank, or a quote in it is not closed."""
    try:
        words = shlex.split(command)
    except ValueError:
        return None
    return words[0] if words else None
