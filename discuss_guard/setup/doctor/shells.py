"""Runs an installed command as its agent, or git, would."""

import os
import shutil
import subprocess
from collections.abc import Sequence

_TIMEOUT_SECONDS = 30
_POWERSHELL_OPTIONS = ("-NoProfile", "-NonInteractive", "-Command")


def run_in_shell(
    command: str, shells: Sequence[str], folder: str, stdin: str, variables: dict[str, str]
) -> subprocess.CompletedProcess[str]:
    """The finished command, run by the first of `shells` that is here. A timeout is returned as a failed run."""
    shell = _shell_arguments(shells)
    try:
        return subprocess.run(
            [*shell, command] if shell else command,
            shell=not shell,
            cwd=folder,
            env=environment(variables),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 2, "", f"no answer in {_TIMEOUT_SECONDS} seconds")


def environment(variables: dict[str, str]) -> dict[str, str]:
    """Our environment plus `variables`, without those that could redirect git or switch the hook off."""
    inherited = {}
    for name, value in os.environ.items():
        if not name.startswith(("GIT_", "PRE_COMMIT", "DISCUSS_")):
            inherited[name] = value
    return inherited | variables


def _shell_arguments(shells: Sequence[str]) -> list[str]:
    """What goes before the command. Empty for the system's own shell, which on Windows is cmd."""
    for shell in shells:
        if shell == "sh" and (sh := shutil.which("sh")):
            return [sh, "-c"]
        if shell == "powershell" and (powershell := shutil.which("powershell") or shutil.which("pwsh")):
            return [powershell, *_POWERSHELL_OPTIONS]
    return []
