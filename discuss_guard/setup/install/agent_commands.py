"""Spells a hook's command for an agent's shells: sh, and on Windows either cmd or PowerShell.

A command must exit with 0 whatever happens, since agents take a failure as "go on", and then loop.
"""

import os
import re

from discuss_guard.agents import Agent, EventKind
from discuss_guard.hook import HANDLERS
from discuss_guard.reports.fix_commands import absolute_program_words
from discuss_guard.setup.install import hook_commands
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.text.escaping import shell_word

_SH_AND_CMD_ENDING = " || exit 0"
_SH_AND_POWERSHELL_ENDING = "; exit 0"
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'[$`"\\]')


def hook_command(agent: Agent, kind: EventKind, scope: InstallScope) -> str:
    return f"{_program(agent, scope)} {HANDLERS[kind].subcommand} --agent {agent.name}{exit_zero_ending(agent)}"


def for_powershell(command: str) -> str:
    """The command for an agent that has a field for Windows alone."""
    return f"try {{ & {hook_commands.without_exit_zero(command)} }} catch {{}}; exit 0"


def exit_zero_ending(agent: Agent) -> str:
    return _SH_AND_POWERSHELL_ENDING if _is_also_run_by_powershell(agent) else _SH_AND_CMD_ENDING


def repaired_command(command: str, agent: Agent, scope: InstallScope) -> str:
    """What an installed command should be. The user's own flags stay."""
    if not hook_commands.is_safe_to_remove(command):
        return command
    if _should_update_program_path(command, agent, scope):
        command = hook_commands.with_program(command, _program(agent, scope))
    if _is_also_run_by_powershell(agent) or not hook_commands.always_exits_zero(command):
        command = hook_commands.without_exit_zero(command) + exit_zero_ending(agent)
    return command


def calls_another_installation(command: str, agent: Agent, scope: InstallScope) -> bool:
    """True if a command in the user's settings has the path of another discuss-guard than this one."""
    path = hook_commands.first_words(command)[0]
    present_path = hook_commands.first_words(hook_commands.with_program(command, _program(agent, scope)))[0]
    return scope.is_user and os.path.isabs(path) and path != present_path


def _should_update_program_path(command: str, agent: Agent, scope: InstallScope) -> bool:
    """True if the command's path to discuss-guard is gone, or is one that `install --user` keeps up to date."""
    path = hook_commands.first_words(command)[0]
    if not os.path.isabs(path):
        return False
    if not os.path.exists(path):
        return True
    return scope.is_user and not agent.ties_approval_to_command


def _is_also_run_by_powershell(agent: Agent) -> bool:
    """True if the agent has one command for all systems, and gives it to PowerShell on Windows."""
    return "powershell" in agent.windows_shells and agent.windows_field is None


def _program(agent: Agent, scope: InstallScope) -> str:
    """A project's file is shared, so it names no one's path. A user's must work with any PATH."""
    if not scope.is_user:
        return "discuss-guard"
    path, *arguments = absolute_program_words()
    if _is_also_run_by_powershell(agent):
        # PowerShell takes a word that starts with a quote for a string, and not for a program.
        program = "/".join(_quoted(part) for part in path.split("/"))
    else:
        program = _quoted(path)
    return " ".join([program, *arguments])


def _quoted(text: str) -> str:
    """The text as one word. Double quotes are the only kind that sh, cmd and PowerShell all take."""
    if not text or shell_word(text) == text:
        return text
    if _SPECIAL_IN_DOUBLE_QUOTES.search(text):
        return shell_word(text)
    return f'"{text}"'
