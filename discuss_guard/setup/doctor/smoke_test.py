"""Runs an installed command for real, against a stale discussion or a decision in a scratch workspace.

The targets hand over only commands that run nothing but discuss-guard.
"""

import contextlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from discuss_guard.agents import Agent, EventKind, Hook, Reply
from discuss_guard.hook import HANDLERS
from discuss_guard.names import CONFIG
from discuss_guard.setup.install.hook_commands import program_of, with_stderr
from discuss_guard.setup.install.targets.base import Defect, untried_settings
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.text.escaping import shell_word
from discuss_guard.text.wording import shorten

PUT_ON_PATH = "Put discuss-guard on PATH, as `pipx install` does."
_DISCUSSION = "2000-01-01/doctor"
_DECISION = f".discuss/{_DISCUSSION}/decisions/D01-scratch.md"
_DECISION_TITLE = "Keep it short"
_DECISION_TEXT = f"# {_DECISION_TITLE}\n\n- **Status**: confirmed\n- **Applies to**: `app.py`\n"
# -C would lead to the real workspace, and with --threshold the scratch discussion may not be stale.
_UNTRIABLE_OPTION = re.compile(r"""\s["']?(-C|--threshold)""")
# What shells, and our own git hook, print when there is no such program.
_MISSING_PROGRAM_PHRASES = ("not found", "not recognized", "No such file", "not installed")
_TIMEOUT_SECONDS = 30
_POWERSHELL_OPTIONS = ("-NoProfile", "-NonInteractive", "-Command")
_GIT_VARIABLES = {
    "GIT_AUTHOR_NAME": "doctor",
    "GIT_AUTHOR_EMAIL": "doctor",
    "GIT_COMMITTER_NAME": "doctor",
    "GIT_COMMITTER_EMAIL": "doctor",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
}


def try_command(command: str, agent: Agent | None, kind: EventKind, folder: str) -> Defect | None:
    """None if the command works. It is an agent's hook, or with no agent a commit hook, and starts in `folder`."""
    if option := _UNTRIABLE_OPTION.search(command):
        return untried_settings([option[1]])
    if agent is None:
        return try_commit_hook(command, folder)
    shells = agent.windows_shells if os.name == "nt" else ("sh",)
    if kind == EventKind.STOP:
        return try_stop_hook(command, agent, folder, shells)
    return try_context_hook(command, agent, kind, folder, shells)


def try_stop_hook(command: str, agent: Agent, project: str, shells: tuple[str, ...]) -> Defect | None:
    """Plays two turns. Returns None if the hook counts a round and reminds the agent.

    The command starts in the project, as it would under the agent, but its payload names the scratch workspace.
    """
    add = ("add", CONFIG, f".discuss/{_DISCUSSION}")  # but not the snapshot, which the first turn writes
    with _scratch_workspace() as scratch:
        payload = json.dumps({"cwd": str(scratch), "session_id": "doctor", "stop_hook_active": False})
        _run_git(scratch, *add)
        _run_git(scratch, "commit", "-m", "Start")
        _run_in_shell(command, shells, project, payload, scratch)
        _write_outline(scratch, round_number=2)
        _run_git(scratch, *add)
        process = _run_in_shell(command, shells, project, payload, scratch)
        (scratch / CONFIG).unlink()  # or opening the workspace would leave it in the user's cache
        snapshot = open_workspace(str(scratch)).snapshot_file().load()

    state = snapshot.states.get(_DISCUSSION)
    if state is None or state.change_count != 1:
        return _failure(process, "did not count a round")
    defect = _check_reply(process)
    if defect is None and agent.reply != Reply.NO_REPLY and _DISCUSSION not in process.stdout:
        return _failure(process, "did not remind")
    return defect


def try_context_hook(
    command: str, agent: Agent, kind: EventKind, project: str, shells: tuple[str, ...]
) -> Defect | None:
    """Sends the events of the kind's trial. Returns None if the last reply names the scratch decision."""
    with _scratch_workspace() as scratch:
        (scratch / _DECISION).parent.mkdir()
        (scratch / _DECISION).write_text(_DECISION_TEXT)
        (scratch / "app.py").touch()
        payloads = [_payload(agent.hook(each), scratch) for each in HANDLERS[kind].trial]
        for payload in payloads:
            process = _run_in_shell(command, shells, project, payload, scratch)
        if _DECISION_TITLE not in process.stdout:
            return _failure(_run_in_shell(with_stderr(command), shells, project, payloads[-1], scratch), "gave no note")
    return _check_reply(process)


def _payload(hook: Hook, scratch: Path) -> str:
    """A call of the hook, for a conversation that reads the file that the scratch decision applies to."""
    event = {"hook_event_name": hook.event, "source": next(iter(hook.sources), None)}
    return json.dumps({**event, "cwd": str(scratch), "session_id": "doctor", "tool_input": {"file_path": "app.py"}})


def _check_reply(process: subprocess.CompletedProcess[str]) -> Defect | None:
    if process.returncode != 0:
        return _failure(process, f"exited with {process.returncode}")
    try:
        json.loads(process.stdout)
    except ValueError:
        return Defect("prints something beside its reply, which the agent then ignores")
    return None


def try_commit_hook(command: str, top: str) -> Defect | None:
    """Stages a stale discussion. Returns None if the hook refuses it."""
    program = program_of(command)
    if "/" in program and not os.path.isabs(program):  # such as .venv/bin/discuss-guard, which git runs from the top
        command = f"{shell_word(top)}/{command}"
    with _scratch_workspace() as scratch:
        _run_git(scratch, "add", "--force", ".")
        _run_git(scratch, "commit", "-m", "Start")
        _write_outline(scratch, round_number=2)
        _run_git(scratch, "add", "--force", ".")
        process = _run_in_shell(command, ("sh",), str(scratch), "", scratch)
    if process.returncode == 1 and _DISCUSSION in process.stdout:
        return None
    return _failure(process, "let a stale discussion pass")


@contextlib.contextmanager
def _scratch_workspace() -> Iterator[Path]:
    """A repository with one discussion, which a single further round makes stale."""
    with tempfile.TemporaryDirectory() as temp:
        scratch = Path(temp).resolve()
        _run_git(scratch, "init")  # for the commit hook, and for `hook --clock git`
        (scratch / CONFIG).write_text("stale_threshold: 1\n")
        _write_outline(scratch, round_number=1)
        yield scratch


def _write_outline(scratch: Path, round_number: int) -> None:
    folder = scratch / ".discuss" / _DISCUSSION
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "outline.md").write_text(f"Round {round_number}\n")


def _run_git(scratch: Path, *args: str) -> None:
    """Runs git without the user's config. Does nothing if there is no git, which a stop hook does not need."""
    if shutil.which("git"):
        subprocess.run(["git", *args], cwd=scratch, env=_environment(_GIT_VARIABLES), capture_output=True)


def _failure(process: subprocess.CompletedProcess[str], symptom: str) -> Defect:
    """The failure of a command that did not do its job, with the last line of its stderr."""
    error_lines = process.stderr.strip().splitlines()
    if not error_lines:
        return Defect(f"is failing: it {symptom}")
    last_line = shorten(error_lines[-1], 200)
    if any(phrase in last_line for phrase in _MISSING_PROGRAM_PHRASES):
        return Defect(f"is not on PATH, or no longer installed ({last_line})", PUT_ON_PATH)
    return Defect(f"is failing: it {symptom} ({last_line})")


def _run_in_shell(
    command: str, shells: Sequence[str], folder: str, stdin: str, scratch: Path
) -> subprocess.CompletedProcess[str]:
    """The finished command, run by the first of `shells` that is here. A timeout is returned as a failed run."""
    shell = _shell_arguments(shells)
    try:
        return subprocess.run(
            [*shell, command] if shell else command,
            shell=not shell,
            cwd=folder,
            env=_environment({"XDG_CACHE_HOME": str(scratch / "cache")}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 2, "", f"no answer in {_TIMEOUT_SECONDS} seconds")


def _environment(variables: dict[str, str]) -> dict[str, str]:
    """Our environment plus `variables`, without those that could redirect git or switch the hook off."""
    ignored = ("GIT_", "PRE_COMMIT", "DISCUSS_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
    return inherited | variables


def _shell_arguments(shells: Sequence[str]) -> list[str]:
    """What goes before the command. Empty for the system's own shell, which on Windows is cmd."""
    for shell in shells:
        if shell == "sh" and (sh := shutil.which("sh")):
            return [sh, "-c"]
        if shell == "powershell" and (powershell := shutil.which("powershell") or shutil.which("pwsh")):
            return [powershell, *_POWERSHELL_OPTIONS]
    return []
