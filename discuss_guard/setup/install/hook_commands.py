"""A hook's shell command: recognises ours and that of discuss-for-specs, and spells ours for an agent.

An agent's shells are sh, and on Windows either cmd or PowerShell. A command must exit with 0 whatever happens, since
agents take a failure as "go on", and then loop. The context hook runs after every tool call, so it must also be silent
where discuss-guard is missing, or is a release that has no `context`.
"""

import itertools
import os
import re
import shlex

from discuss_guard.agents import Agent, EventKind
from discuss_guard.hook import CONTEXT_COMMAND, HANDLERS, STOP_COMMAND, SUBCOMMANDS
from discuss_guard.reports.fix_commands import absolute_program_words
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.text.escaping import shell_word

_SCRIPT = re.compile(r"(.*/)?stop/check_precipitation\.py")
_PROGRAM = re.compile(r"(.*/)?discuss[-_]guard(\.exe)?")
_PYTHON = re.compile(r"(.*/)?(py|python[\d.]*)(\.exe)?")
_SHELL = re.compile(r"(.*/)?(ba|da|z)?sh")
_LAUNCHER_NAME = re.compile(r"(.*/)?(?P<name>[a-z]+)[\d.]*(\.exe)?")
_UV_OPTIONS = (
    *("--from", "--with", "-w", "--with-editable", "--with-requirements", "--python", "-p"),
    *("--project", "--directory", "--package", "--group", "--only-group", "--no-group", "--extra"),
    *("--env-file", "--config-file", "--cache-dir", "--index", "--default-index", "--index-url", "--extra-index-url"),
)
# Programs that run another program, each with those of its options that take a value.
_LAUNCHERS = {
    "command": (),
    "conda": ("--name", "-n", "--prefix", "-p"),
    "env": ("-u", "-C"),
    "exec": (),
    "hatch": ("--env", "-e"),
    "mise": (),
    "nice": ("-n",),
    "nohup": (),
    "pdm": ("--project", "-p"),
    "pipenv": (),
    "pipx": ("--spec", "--python"),
    "pixi": ("--environment", "-e", "--manifest-path"),
    "poetry": ("--directory", "-C", "--project", "-P"),
    "py": ("-X", "-W"),
    "python": ("-X", "-W"),
    "time": (),
    "timeout": ("--kill-after", "-k", "--signal", "-s"),
    "uv": _UV_OPTIONS,
    "uvx": _UV_OPTIONS,
}
# A launcher's own words: an option, a subcommand, a duration, or mise's `python@3.12` and `pipx:name`.
_LAUNCHER_ARGUMENT = re.compile(r"-.*|run|exec|tool|x|[\d.]+[smh]?|\w+@[\w.]+|\w{2,}:[\w.@-]+")
_ASSIGNMENT = re.compile(r"\w+=.*")
_SHELL_KEYWORDS = ("!", "{", "if", "then", "else", "do", "try")
_OPERATORS = "();&|\n"
_REDIRECTION = re.compile(r"\d?>&\d")
_WINDOWS_SEPARATOR = re.compile(r"\\(?=[\w.])")
# The text of a command up to the end of our program's name, with any closing quote.
_UP_TO_PROGRAM = re.compile(rf"""^.*?discuss[-_]guard(\.exe)?["']?(?=\s+({"|".join(SUBCOMMANDS)}|-C)\b)""")
_POWERSHELL_WRAPPER = re.compile(r"^try \{ & (?P<call>.*) \} catch \{\}$")
_REDIRECTION_TO_NO_FILE = re.compile(r"\d?>(&\d| ?/dev/null\b|\$null\b|\$\{null-/dev/null\})")
# What could run another program, write a file, or hide the rest of the text from `_words`.
_SIDE_EFFECT = re.compile(r"[`<>#]|\$\(")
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


def is_our_hook(command: str) -> bool:
    """True if the command runs one of our hooks."""
    for words in _simple_commands(command):
        if _subcommand(words) in SUBCOMMANDS:
            return True
        # Our script has the same path as the old one, but only ours takes --agent.
        if any(word.startswith("--agent") for word in _arguments_of(_SCRIPT, words) or []):
            return True
    return False


def is_hook_for(kind: EventKind, command: str) -> bool:
    """True if the command runs the hook of ours that handles this kind of event."""
    runs_context = any(_subcommand(words) == CONTEXT_COMMAND for words in _simple_commands(command))
    runs_stop = any(_subcommand(words) == STOP_COMMAND for words in _simple_commands(command))
    if kind == EventKind.STOP:
        return runs_stop or (is_our_hook(command) and not runs_context)
    return runs_context


def is_old_hook(command: str) -> bool:
    """True if the command runs the discuss-for-specs hook."""
    runs_script = any(_arguments_of(_SCRIPT, words) is not None for words in _simple_commands(command))
    return runs_script and not is_our_hook(command)


def lines_calling_us(script: str) -> list[str]:
    """The lines of a shell script that run one of our hooks, or `check`."""
    lines = []
    for line in script.splitlines():
        if any(_subcommand(words) in (*SUBCOMMANDS, "check") for words in _simple_commands(line)):
            lines.append(line)
    return lines


def always_exits_zero(command: str) -> bool:
    """True if the command ends in `|| exit 0`, `; exit 0` or the same with `true` or `echo {}`."""
    return without_exit_zero(command) != command


def without_exit_zero(command: str) -> str:
    return _EXIT_ZERO_ENDING.sub("", command)


def with_stderr(command: str) -> str:
    """The command without the redirection that hides its errors."""
    return _REDIRECTION_TO_NO_FILE.sub("", command)


def is_safe_to_remove(command: str) -> bool:
    """True if the command runs one program and has no comment, so that none of it is lost when we remove it.

    A `cd` does not count as a program, and nor does the `exit 0` at the end.
    """
    commands = _simple_commands(without_exit_zero(command))
    programs = [words[0] for words in commands if words[0] != "cd"]
    has_comment = " #" in command
    return len(programs) == 1 and not has_comment


def is_safe_to_run(command: str) -> bool:
    """True if running the command starts our program or our script, and can do nothing else.

    A launcher is something else: `uv run`, for one, may install packages in the project.
    """
    call = _POWERSHELL_WRAPPER.sub(r"\g<call>", without_exit_zero(command))
    call = _REDIRECTION_TO_NO_FILE.sub("", call)
    words = _words(call)
    if _SIDE_EFFECT.search(call) or any(_is_operator(word) for word in words):
        return False
    words = list(itertools.dropwhile(_ASSIGNMENT.fullmatch, words))
    return _starts_with_our_program(words) or _starts_with_script(words)


def with_program(command: str, program: str) -> str:
    """The command with `program` in place of ours. Unchanged unless ours is what it starts with."""
    if not _starts_with_our_program(first_words(command)):
        return command
    return _UP_TO_PROGRAM.sub(lambda _: program, command)


def first_words(command: str) -> list[str]:
    """The command's first program and its arguments. Empty if it is blank, or a quote in it is not closed."""
    commands = _simple_commands(command)
    return commands[0] if commands else []


def _starts_with_our_program(words: list[str]) -> bool:
    """True for `discuss-guard ...` and `python -m discuss_guard ...`, at any path."""
    match words:
        case [python, "-m", "discuss_guard", *_]:
            return _PYTHON.fullmatch(python) is not None
        case [program, *_]:
            return _PROGRAM.fullmatch(program) is not None
    return False


def _starts_with_script(words: list[str]) -> bool:
    if words and _PYTHON.fullmatch(words[0]):
        words = words[1:]
    return bool(words and _SCRIPT.fullmatch(words[0]))


def _is_operator(word: str) -> bool:
    return not word.strip(_OPERATORS)


def _simple_commands(command: str) -> list[list[str]]:
    """The words of each part between operators such as ; and &&, including those inside `sh -c`."""
    commands: list[list[str]] = [[]]
    for word in _words(command):
        if _is_operator(word):
            commands.append([])
        else:
            commands[-1].append(word)
    unwrapped = []
    for words in filter(None, commands):
        match _arguments_of(_SHELL, words):
            case ["-c" | "-lc" | "-ec", inner_command, *_]:
                unwrapped += _simple_commands(inner_command)
            case _:
                unwrapped.append(words)
    return unwrapped


def _words(command: str) -> list[str]:
    """The words and operators, without quotes and comments. Empty if a quote is not closed."""
    command = _WINDOWS_SEPARATOR.sub("/", command)
    command = _REDIRECTION.sub("", command).removesuffix("\\")
    lexer = shlex.shlex(command, posix=True, punctuation_chars=_OPERATORS)
    lexer.whitespace = " \t\r"
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:
        return []


def _subcommand(words: list[str]) -> str | None:
    """Which of our commands the words run, if any."""
    match _arguments_of(_PROGRAM, words):
        case ["-C", _, subcommand, *_] | [subcommand, *_]:
            return subcommand
    return None


def _arguments_of(program: re.Pattern[str], words: list[str]) -> list[str] | None:
    """The words after the program. None unless it is run: directly, or by launchers as in `env A=1 uv run PROGRAM`."""
    while words:
        first, *words = words
        launcher = _LAUNCHER_NAME.fullmatch(first)
        if launcher and launcher["name"] in _LAUNCHERS:
            while words and _LAUNCHER_ARGUMENT.fullmatch(words[0]):
                takes_value = words[0] in _LAUNCHERS[launcher["name"]]
                words = words[2:] if takes_value else words[1:]
        elif first not in _SHELL_KEYWORDS and not _ASSIGNMENT.fullmatch(first):
            return words if program.fullmatch(first) else None
    return None


def hook_command(agent: Agent, kind: EventKind, scope: InstallScope) -> str:
    ending = exit_zero_ending(agent) if kind == EventKind.STOP else _silent_ending(agent)
    return f"{_program(agent, scope)} {HANDLERS[kind].subcommand} --agent {agent.name}{ending}"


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
    """What an installed command should be. The user's own flags stay."""
    if not is_safe_to_remove(command):
        return command
    if _should_update_program_path(command, agent, scope):
        command = with_program(command, _program(agent, scope))
    if _is_also_run_by_powershell(agent) or not always_exits_zero(command):
        command = without_exit_zero(command) + exit_zero_ending(agent)
    return command


def calls_another_installation(command: str, agent: Agent, scope: InstallScope) -> bool:
    """True if a command in the user's settings has the path of another discuss-guard than this one."""
    path = first_words(command)[0]
    present_path = first_words(with_program(command, _program(agent, scope)))[0]
    return scope.is_user and os.path.isabs(path) and path != present_path


def _should_update_program_path(command: str, agent: Agent, scope: InstallScope) -> bool:
    """True if the command's path to discuss-guard is gone, or is one that `install --user` keeps up to date."""
    path = first_words(command)[0]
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
