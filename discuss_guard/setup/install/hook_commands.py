"""A hook's shell command: spells ours for an agent, and recognises it again.

A command is ours if it has the shape that `install` writes, with any flags. One that only mentions us is the user's:
we do not run, change or remove it, and add no second hook beside it.

An agent's shells are sh, and on Windows either cmd or PowerShell. A command must exit with 0 whatever happens, since
agents take a failure as "keep working", and then loop. The context hook runs after every tool call, so it must also be
silent where discuss-guard is missing.
"""

import os
import re

from discuss_guard.agents import Agent, EventKind
from discuss_guard.hook import SESSION_START_COMMAND, STOP_COMMAND, subcommand_of
from discuss_guard.reports.fix_commands import absolute_program_words
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.text.escaping import shell_word

_WORD = r"""(?:[^\s'"`;&|<>()#]|'[^']*'|"[^"`]*")+"""
_PROGRAM = re.compile(rf"{_WORD}(?: -m discuss_guard)?")
_CALL = re.compile(rf"(?P<program>{_PROGRAM.pattern})(?: +{_WORD})*")
_HIDDEN_CODE = re.compile(r"""\$\(|\\["']""")  # either could run another program from inside a word
_OUR_PROGRAM = re.compile(r"(.*[/\\])?(discuss-guard(\.exe)?|(py|python[\d.]*)(\.exe)? -m discuss_guard)")
_MENTION = re.compile(rf"""(?<![\w-])discuss[-_]guard(?:\.exe)?["']?\s+(?:-C\s+{_WORD}\s+)?(?=([\w-]+))""")
_OLD_SCRIPT = re.compile(r"stop[/\\]check_precipitation\.py")
_OLD_PROGRAM = re.compile(r"(.*[/\\])?(py|python[\d.]*|check_precipitation\.py)(\.exe)?")
_COMMENT = re.compile(r"(?m)(^|\s)#.*")
_REDIRECTION_TO_NO_FILE = re.compile(r"\d?>(&\d| ?/dev/null\b|\$null\b|\$\{null-/dev/null\})")
_EXIT_ZERO_ENDING = re.compile(r"\s*(\|\||;)\s*(exit 0|true|echo \{\})\s*$")
_SH_AND_CMD_ENDING = " || exit 0"
_SH_AND_POWERSHELL_ENDING = "; exit 0"
_SH_NO_STDERR = " 2>/dev/null"
_POWERSHELL_NO_STDERR = " 2>$null"
# To sh this is /dev/null. To PowerShell it is a variable that is not set, and so the same as $null.
_SH_AND_POWERSHELL_NO_STDERR = " 2>${null-/dev/null}"
# sh and cmd have no common way to drop stderr. Agents leave it unread if they get a reply.
_SH_AND_CMD_EMPTY_REPLY = " || echo {}"
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'[$`"\\]')


def mentions(text: str, subcommand: str) -> bool:
    """True if a command or a script names this subcommand of ours, outside its comments."""
    code = _COMMENT.sub("", text)
    # Our script has the same path as that of discuss-for-specs, but only ours takes --agent.
    if subcommand == STOP_COMMAND and _OLD_SCRIPT.search(code) and "--agent" in code:
        return True
    return subcommand in _MENTION.findall(code)


def is_ours(command: str) -> bool:
    """True if the command starts our program and does nothing else, so that it is safe to run, change or remove."""
    return _OUR_PROGRAM.fullmatch(program_of(command)) is not None


def is_old_hook(command: str) -> bool:
    """True if the command names the discuss-for-specs hook."""
    return _OLD_SCRIPT.search(_COMMENT.sub("", command)) is not None and not mentions(command, STOP_COMMAND)


def is_safe_to_remove(command: str) -> bool:
    """True for our command, and for the discuss-for-specs hook if Python runs it and nothing else is run."""
    return is_ours(command) or (is_old_hook(command) and _OLD_PROGRAM.fullmatch(program_of(command)) is not None)


def program_of(command: str) -> str:
    """The program that the command starts, without quotes. Empty if the command could do anything else as well."""
    call = _CALL.fullmatch(with_stderr(without_exit_zero(command)).strip())
    if call is None or _HIDDEN_CODE.search(command):
        return ""
    return re.sub(r"""(["'])(.*?)\1""", r"\2", call["program"])  # unlike `shlex`, this keeps a Windows path whole


def always_exits_zero(command: str) -> bool:
    """True if the command ends in `|| exit 0`, `; exit 0` or the same with `true` or `echo {}`."""
    return without_exit_zero(command) != command


def without_exit_zero(command: str) -> str:
    return _EXIT_ZERO_ENDING.sub("", command)


def with_stderr(command: str) -> str:
    """The command without the redirection that hides its errors."""
    return _REDIRECTION_TO_NO_FILE.sub("", command)


def hook_command(agent: Agent, kind: EventKind, scope: InstallScope) -> str:
    subcommand = subcommand_of(agent.hook(kind))
    ending = exit_zero_ending(agent) if subcommand in (STOP_COMMAND, SESSION_START_COMMAND) else _silent_ending(agent)
    return f"{_program(agent, scope)} {subcommand} --agent {agent.name}{ending}"


def _silent_ending(agent: Agent) -> str:
    if _is_also_run_by_powershell(agent):
        return _SH_AND_POWERSHELL_NO_STDERR + _SH_AND_POWERSHELL_ENDING
    if agent.windows_field:
        return _SH_NO_STDERR + _SH_AND_CMD_ENDING
    return _SH_AND_CMD_EMPTY_REPLY


def for_powershell(command: str) -> str:
    """The command for an agent that has a field for Windows alone."""
    call = without_exit_zero(command).replace(_SH_NO_STDERR, _POWERSHELL_NO_STDERR)
    return f"try {{ & {call} }} catch {{}}; exit 0"


def exit_zero_ending(agent: Agent) -> str:
    return _SH_AND_POWERSHELL_ENDING if _is_also_run_by_powershell(agent) else _SH_AND_CMD_ENDING


def repaired_command(command: str, agent: Agent, scope: InstallScope) -> str:
    """What a command of ours should be. The user's own flags stay."""
    path = program_of(command).removesuffix(" -m discuss_guard")
    is_kept_up_to_date = scope.is_user and not agent.ties_approval_to_command
    if os.path.isabs(path) and (is_kept_up_to_date or not os.path.exists(path)):
        arguments = _PROGRAM.split(command, maxsplit=1)[-1]
        command = _program(agent, scope) + arguments
    if _is_also_run_by_powershell(agent) or not always_exits_zero(command):
        command = without_exit_zero(command) + exit_zero_ending(agent)
    return command


def _is_also_run_by_powershell(agent: Agent) -> bool:
    """True if the agent has one command for all systems, and gives it to PowerShell on Windows."""
    return "powershell" in agent.windows_shells and agent.windows_field is None


def _program(agent: Agent, scope: InstallScope) -> str:
    """The bare name for a project's settings, which are shared. For a user's, the full path, as PATH may vary."""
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
