"""Recognises our own calls in the user's shell commands, and those of the old hook from discuss-for-specs."""

import re
import shlex

_SCRIPT = re.compile(r"(.*/)?stop/check_precipitation\.py")
_PROGRAM = re.compile(r"(.*/)?discuss[-_]guard(\.exe)?")
_SHELL = re.compile(r"(.*/)?(ba|da|z)?sh")
# Words after which the program to run is still to come.
_LAUNCHER = re.compile(
    r"""
    \w+=.* | ! | \{ | if | then | else | do | try | command | exec
    | (.*/)? ( env | nice | nohup | time | timeout | py | python[\d.]*
             | conda | hatch | mise | pdm | pipenv | pipx | pixi | poetry | uv | uvx ) (\.exe)?
    """,
    re.VERBOSE,
)
_OPERATORS = "();&|\n"
_REDIRECTION = re.compile(r"\d?>&\d")
_WINDOWS_SEPARATOR = re.compile(r"\\(?=[\w.])")
_EXIT_ZERO_ENDING = re.compile(r"\s*(\|\||;)\s*(exit 0|true)\s*$")


def is_our_hook(command: str) -> bool:
    """True if the command runs our stop hook."""
    for words in _simple_commands(command):
        if _subcommand(words) == "hook":
            return True
        # Our script has the same path as the old one, but only ours takes --agent.
        if any(word.startswith("--agent") for word in _arguments_of(_SCRIPT, words) or []):
            return True
    return False


def is_old_hook(command: str) -> bool:
    """True if the command runs the discuss-for-specs hook."""
    runs_script = any(_arguments_of(_SCRIPT, words) is not None for words in _simple_commands(command))
    return runs_script and not is_our_hook(command)


def lines_calling_us(script: str) -> list[str]:
    """The lines of a shell script that run `hook` or `check`."""
    lines = []
    for line in script.splitlines():
        if any(_subcommand(words) in ("hook", "check") for words in _simple_commands(line)):
            lines.append(line)
    return lines


def always_exits_zero(command: str) -> bool:
    """True if the command ends in `|| exit 0`, `; exit 0` or the same with `true`."""
    return without_exit_zero(command) != command


def without_exit_zero(command: str) -> str:
    return _EXIT_ZERO_ENDING.sub("", command)


def is_single_command(command: str) -> bool:
    """True if it runs one program, perhaps after a `cd`. Anything more, even a comment, is for the user to change."""
    commands = _simple_commands(without_exit_zero(command))
    return len([words for words in commands if words[0] != "cd"]) == 1 and " #" not in command


def first_words(command: str) -> list[str]:
    """The command's first program and its arguments. Empty if it is blank, or a quote in it is not closed."""
    commands = _simple_commands(command)
    return commands[0] if commands else []


def _simple_commands(command: str) -> list[list[str]]:
    """The words of each part between operators such as ; and &&, including those inside `sh -c`."""
    commands: list[list[str]] = [[]]
    for word in _words(command):
        if word.strip(_OPERATORS):
            commands[-1].append(word)
        else:
            commands.append([])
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
    """The words after the program. None unless it is run: directly, or by a launcher such as `uv run`."""
    if program.fullmatch(words[0]):
        return words[1:]
    if _LAUNCHER.fullmatch(words[0]):
        for index in reversed(range(len(words))):
            if program.fullmatch(words[index]) and words[index - 1] != "-C":
                return words[index + 1 :]
    return None
