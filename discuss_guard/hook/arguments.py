"""The hook's command line. click would add 30 ms to every turn, and exits 2 on a usage error."""

import os

from discuss_guard.agents import AGENTS, UNKNOWN
from discuss_guard.errors import GuardError

_CHOICES = {"--agent": list(AGENTS), "--clock": ["mtime", "git", "auto"]}


class HookArguments:
    def __init__(self, args: list[str]) -> None:
        values = _option_values(args)
        self.agent = AGENTS.get(values.get("--agent", ""), UNKNOWN)
        self.clock = values.get("--clock", "mtime")
        self.directory = values.get("-C")


def _option_values(args: list[str]) -> dict[str, str]:
    words = []
    for arg in args:
        words += arg.split("=", 1) if arg.startswith("--") else [arg]
    values = {}
    while words:
        option = words.pop(0)
        values[option] = words.pop(0) if words else ""
        _check(option, values[option])
    return values


def _check(option: str, value: str) -> None:
    if option == "-C":
        if not os.path.isdir(value):
            raise GuardError(f"-C must be a folder, not {value!r}.")
    elif option not in _CHOICES:
        raise GuardError(f"hook has no option {option}. It takes --agent NAME and --clock CLOCK.")
    elif value not in _CHOICES[option]:
        raise GuardError(f"{option} must be {', '.join(_CHOICES[option])}, not {value!r}.")
