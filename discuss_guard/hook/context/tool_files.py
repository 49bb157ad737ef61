"""Finds the files that a tool call read or edited, in any agent's payload.

It goes by the names of the tool's arguments. The tool's own name differs for each agent, and some ignore matchers.
"""

import json
import os
import re
from collections.abc import Iterator

from discuss_guard.hook.event import native_path

_PATH_FIELDS = ("file_path", "filePath", "path", "notebook_path", "file_paths", "paths", "files")
_COMMAND_FIELDS = ("command", "commands")
_PATCH_FIELDS = ("command", "input", "patch", "patchText")
_FOLDER_FIELDS = ("workdir", "dir_path", "directory", "cwd")
_LIST_FIELDS = ("file_paths", "paths", "files", "commands", "replacements")
_MAX_COMMAND = 20_000
_PATCH_HEADER = r"(?m)^\*\*\* (?:Update File|Add File|Delete File|Move to): (.+)"


def files_of(payload: dict[str, object], folder: str) -> list[str]:
    """Absolute paths, each once. A relative one starts from `folder`, unless the tool was given another."""
    arguments = _tool_arguments(payload)
    for field in _FOLDER_FIELDS:
        tools_folder = arguments.get(field)
        if tools_folder and isinstance(tools_folder, str):
            folder = _absolute(tools_folder, folder)
            break
    files = []
    for field, text in _texts(arguments):
        if field in _PATH_FIELDS:
            files.append(_absolute(text, folder))
        elif field in _PATCH_FIELDS and "*** Begin Patch" in text:
            files += [_absolute(path.strip(), folder) for path in re.findall(_PATCH_HEADER, text)]
        elif field in _COMMAND_FIELDS:
            files += _files_in_command(text, folder)
    return [file for file in dict.fromkeys(files) if "\0" not in file]


def _tool_arguments(payload: dict[str, object]) -> dict[str, object]:
    clines_call = payload.get("postToolUse")
    if isinstance(clines_call, dict):
        arguments = clines_call.get("parameters")
    else:
        arguments = _decoded(payload.get("tool_input") or payload.get("toolArgs"))
    if isinstance(arguments, str):
        return {"patch": arguments}
    return arguments if isinstance(arguments, dict) else {}


def _texts(arguments: dict[str, object]) -> Iterator[tuple[str, str]]:
    """Each text with the name of its field, also from a list of texts or of objects."""
    for field, value in arguments.items():
        if field in _LIST_FIELDS:
            value = _decoded(value)
        for item in value if isinstance(value, list) else [value]:
            if item and isinstance(item, str):
                yield field, item
            elif isinstance(item, dict) and field in _LIST_FIELDS:
                yield from _texts(item)


def _decoded(value: object) -> object:
    """Cline and Copilot send some lists and objects as JSON text."""
    if not isinstance(value, str) or not value.startswith(("[", "{")):
        return value
    try:
        return json.loads(value)
    except ValueError:
        return value


def _files_in_command(command: str, folder: str) -> Iterator[str]:
    """The words that are files. Nothing is expanded but `~`."""
    previous = ""
    for word in _words(command[:_MAX_COMMAND]):
        path = _absolute(word, folder)
        if previous == "cd" and os.path.isdir(path):
            folder = path
        elif os.path.isfile(path):
            yield path
        elif _is_script_option(previous) and word != command:
            yield from _files_in_command(word, folder)
        elif os.path.isfile(inner_path := _absolute(_path_within(word), folder)):
            yield inner_path
        previous = word


def _is_script_option(word: str) -> bool:
    """True for the option that gives a shell its command, as in `sh -c` and `bash -lc`."""
    return word.startswith("-") and word[1:].isalpha() and word.endswith("c")


def _path_within(word: str) -> str:
    """The a.py in `--file=a.py`, `a.py::test_x` and `a.py:12`."""
    value = word.partition("::")[0].rpartition("=")[2]
    return value.rstrip("0123456789:") if ":" in value else value


def _words(command: str) -> list[str]:
    """A backslash escapes only a space, as Windows paths have them."""
    import shlex  # most tool calls have no command

    lexer = shlex.shlex(command.replace("\\ ", "' '"), posix=True)
    lexer.whitespace += ";&|<>()`"
    lexer.whitespace_split = True
    lexer.escape = lexer.commenters = ""
    try:
        return list(lexer)
    except ValueError:  # a quote is not closed, as with an apostrophe in a here-document
        return command.split()


def _absolute(path: str, folder: str) -> str:
    if path.startswith("~/"):
        path = os.path.expanduser(path)
    return os.path.join(folder, native_path(path))
