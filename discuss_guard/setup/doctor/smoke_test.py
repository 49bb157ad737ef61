"""Runs an installed command for real, against a stale discussion in a scratch workspace.

The targets hand over only commands that run nothing but discuss-guard.
"""

import json
import os
import re
import shutil
import string
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from discuss_guard.agents import Agent, Reply
from discuss_guard.names import CONFIG
from discuss_guard.setup.doctor.shells import environment, run_in_shell
from discuss_guard.setup.install.hook_commands import first_words
from discuss_guard.sources.config.discovery import find_workspace
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.text.escaping import shell_word
from discuss_guard.text.wording import shorten

_DISCUSSION = "2000-01-01/doctor"
_DIRECTORY_OPTION = re.compile(r"""\s["']?-C["']?\s+(?P<folder>('[^']*'|"[^"]*"|\\.|[^\s;|])+)""")
_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "PWD")
# What shells, and our own git hook, print when there is no such program.
_MISSING_PROGRAM_PHRASES = ("not found", "not recognized", "No such file", "not installed")
_GIT_VARIABLES = {
    "GIT_AUTHOR_NAME": "doctor",
    "GIT_AUTHOR_EMAIL": "doctor",
    "GIT_COMMITTER_NAME": "doctor",
    "GIT_COMMITTER_EMAIL": "doctor",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
}


class Failure(NamedTuple):
    """How a hook failed its smoke test."""

    description: str
    """Completes the sentence "The hook in FILE ..."."""
    is_program_missing: bool = False
    is_certain: bool = True
    """False if the user may want it so."""


def try_stop_hook(command: str, agent: Agent, project: str, shells: tuple[str, ...]) -> Failure | None:
    """Plays two turns. Returns None if the hook counts a round and reminds the agent.

    The command starts in the project, as it would under the agent, but its payload names the scratch workspace.
    """
    variables = dict.fromkeys(_PROJECT_VARIABLES, project)
    wrong_directory = _check_directory_option(command, project, variables)
    if wrong_directory is not None:
        return wrong_directory
    command = _without_directory_option(command)
    add = ("add", CONFIG, f".discuss/{_DISCUSSION}")  # but not the snapshot, which the first turn writes
    with tempfile.TemporaryDirectory() as temp:
        scratch = Path(temp).resolve()
        payload = json.dumps({"cwd": str(scratch), "session_id": "doctor", "stop_hook_active": False})
        _create_workspace(scratch)
        _run_git(scratch, *add)
        _run_git(scratch, "commit", "-m", "Start")
        run_in_shell(command, shells, project, payload, variables)
        _write_outline(scratch, round_number=2)
        _run_git(scratch, *add)
        process = run_in_shell(command, shells, project, payload, variables)
        snapshot = open_workspace(str(scratch)).snapshot_file().load()

    state = snapshot.states.get(_DISCUSSION)
    if state is None or state.change_count != 1:
        return _failure(process, "did not count a round")
    if process.returncode != 0:
        return _failure(process, f"exited with {process.returncode}")
    try:
        reply = json.loads(process.stdout)
    except ValueError:
        return Failure("prints something beside its reply, which the agent then ignores")
    if agent.reply != Reply.NO_REPLY and _DISCUSSION not in json.dumps(reply):
        return _failure(process, "did not remind")
    return None


def try_commit_hook(command: str, top: str) -> Failure | None:
    """Stages a stale discussion. Returns None if the hook refuses it."""
    wrong_directory = _check_directory_option(command, top, variables={})
    if wrong_directory is not None:
        return wrong_directory
    command = _without_directory_option(command)
    program = next(iter(first_words(command)), "")
    if "/" in program and not os.path.isabs(program):  # such as .venv/bin/discuss-guard, which git runs from the top
        command = command.replace(program, shell_word(os.path.join(top, program)), 1)
    with tempfile.TemporaryDirectory() as temp:
        scratch = Path(temp).resolve()
        _create_workspace(scratch)
        _run_git(scratch, "add", "--force", ".")
        _run_git(scratch, "commit", "-m", "Start")
        _write_outline(scratch, round_number=2)
        _run_git(scratch, "add", "--force", ".")
        process = run_in_shell(command, ("sh",), str(scratch), stdin="", variables={})
    if process.returncode == 1 and _DISCUSSION in process.stdout:
        return None
    if process.returncode == 0 and "--threshold" in command:
        return Failure("has a --threshold of its own, and let a scratch discussion pass", is_certain=False)
    return _failure(process, "let a stale discussion pass")


def _check_directory_option(command: str, start: str, variables: dict[str, str]) -> Failure | None:
    """A failure if the command's -C leads nowhere from `start`. The smoke test itself runs without -C."""
    for option in _DIRECTORY_OPTION.finditer(command):
        name = " ".join(first_words(option["folder"]))
        expanded = string.Template(name).safe_substitute(environment(variables))
        folder = os.path.realpath(os.path.join(start, os.path.expanduser(expanded)))
        if not os.path.isdir(folder):
            return Failure(f"has -C {name}, which is not a folder", is_certain="$" not in expanded)
        if folder != start and find_workspace(folder) is None:
            return Failure(f"has -C {name}, where there are no discussions", is_certain=False)
    return None


def _without_directory_option(command: str) -> str:
    """The command without -C, which would point it at the real workspace."""
    return _DIRECTORY_OPTION.sub("", command)


def _create_workspace(scratch: Path) -> None:
    """Creates a repository with one discussion, which a single further round makes stale."""
    _run_git(scratch, "init")  # for the commit hook, and for `hook --clock git`
    (scratch / CONFIG).write_text("stale_threshold: 1\n")
    _write_outline(scratch, round_number=1)


def _write_outline(scratch: Path, round_number: int) -> None:
    folder = scratch / ".discuss" / _DISCUSSION
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "outline.md").write_text(f"Round {round_number}\n")


def _run_git(scratch: Path, *args: str) -> None:
    """Runs git without the user's config. Does nothing if there is no git, which a stop hook does not need."""
    if shutil.which("git"):
        subprocess.run(["git", *args], cwd=scratch, env=environment(_GIT_VARIABLES), capture_output=True)


def _failure(process: subprocess.CompletedProcess[str], symptom: str) -> Failure:
    """The failure of a command that did not do its job, with the last line of its stderr."""
    error_lines = process.stderr.strip().splitlines()
    if not error_lines:
        return Failure(f"is failing: it {symptom}")
    last_line = shorten(error_lines[-1], 200)
    if any(phrase in last_line for phrase in _MISSING_PROGRAM_PHRASES):
        return Failure(f"is not on PATH, or no longer installed ({last_line})", is_program_missing=True)
    return Failure(f"is failing: it {symptom} ({last_line})")
