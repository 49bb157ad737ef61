"""Spells the stop hook's command for an agent's shells: sh, and on Windows either cmd or PowerShell.

A command must exit with 0 whatever happens, since agents take a failure as "go on", and then loop.
"""

import os
import re

from discuss_guard.agents import Agent
from discuss_guard.install.hook_commands import always_exits_zero, first_words, is_single_command, without_exit_zero
from discuss_guard.install.scope import InstallScope
from discuss_guard.reports.shell import absolute_program_words
from discuss_guard.text.escaping import shell_word

_SH_AND_CMD_ENDING = " || exit 0"
_SH_AND_POWERSHELL_ENDING = "; exit 0"
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'[$`"\\]')


def hook_command(agent: Agent, scope: InstallScope) -> str:
    return _call(agent, scope) + exit_zero_ending(agent)


def powershell_command(agent: Agent, scope: InstallScope) -> str:
    """The command for an agent that has a field for Windows alone."""
    return for_powershell(_call(agent, scope))


def for_powershell(call: str) -> str:
    return f"try {{ & {call} }} catch {{}}; exit 0"


def exit_zero_ending(agent: Agent) -> str:
    return _SH_AND_POWERSHELL_ENDING if _is_shared_with_powershell(agent) else _SH_AND_CMD_ENDING


def repaired_command(command: str, agent: Agent, scope: InstallScope) -> str:
    """What an installed command should be. The user's own flags stay, unless its program has gone."""
    if not is_single_command(command):
        return command
    words = first_words(command)
    is_program_gone = os.path.isabs(words[0]) and not os.path.exists(words[0])
    if is_program_gone:
        return hook_command(agent, scope)
    if not always_exits_zero(command):
        return command + exit_zero_ending(agent)
    if os.path.isabs(words[0]) and words == first_words(hook_command(agent, scope)):
        return hook_command(agent, scope)  # its path may be quoted for sh alone
    if _is_shared_with_powershell(agent):
        return without_exit_zero(command) + exit_zero_ending(agent)
    return command  # Codex ties its approval to the text


def _is_shared_with_powershell(agent: Agent) -> bool:
    return "powershell" in agent.windows_shells and agent.windows_field is None


def _call(agent: Agent, scope: InstallScope) -> str:
    """A project's file is shared, so it names no one's path. A user's must work with any PATH."""
    if not scope.is_user:
        return f"discuss-guard hook --agent {agent.name}"
    path, *arguments = absolute_program_words()
    if _is_shared_with_powershell(agent):
        # PowerShell takes a word that starts with a quote for a string, and not for a program.
        program = "/".join(_quoted(part) for part in path.split("/"))
    else:
        program = _quoted(path)
    return " ".join([program, *arguments, "hook", "--agent", agent.name])


def _quoted(text: str) -> str:
    """The text as one word. Double quotes are the only kind that sh, cmd and PowerShell all take."""
    if not text or shell_word(text) == text:
        return text
    if _SPECIAL_IN_DOUBLE_QUOTES.search(text):
        return shell_word(text)
    return f'"{text}"'
