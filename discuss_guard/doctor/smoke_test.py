"""Runs an installed command for real, against a scratch discussion."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from discuss_guard.agents import Agent
from discuss_guard.core.names import CONFIG
from discuss_guard.core.wording import shell_word, shorten
from discuss_guard.install.hook_commands import program_of
from discuss_guard.sources.site import open_site

_KEY = "2000-01-01/doctor"
_SECONDS = 30


def try_stop_hook(command: str, agent: Agent, project: str) -> str:
    """What went wrong, or nothing. The command starts in the project, and the payload names the scratch folder."""
    command = _without_folder(command)
    with tempfile.TemporaryDirectory() as temp:
        scratch = Path(temp).resolve()
        payload = json.dumps({"cwd": str(scratch), "session_id": "doctor", "stop_hook_active": False})
        for turn in (1, 2):
            _edit(scratch, turn)
            _git(scratch, "add", CONFIG, f".discuss/{_KEY}")
            if turn == 1:
                _git(scratch, "commit", "-m", "Start")
            done = _run(command, project, payload, CLAUDE_PROJECT_DIR=project)
        state = open_site(str(scratch)).snapshot_file().load().states.get(_KEY)
    if state is None or state.change_count != 1:
        return _failure(done, "did not count a round")
    try:
        reply = json.loads(done.stdout)
    except ValueError:
        return "prints something beside its reply, which the agent then ignores"
    return "" if _KEY in json.dumps(reply) or not agent.answer("reminder", "") else _failure(done, "did not remind")


def try_commit_hook(command: str, top: str) -> str:
    command = _without_folder(command)
    if "/" in (program := program_of(command)):  # such as .venv/bin/discuss-guard, which git runs from the top
        command = command.replace(program, shell_word(os.path.join(top, program)), 1)
    with tempfile.TemporaryDirectory() as temp:
        scratch = Path(temp).resolve()
        for turn in (1, 2):
            _edit(scratch, turn)
            _git(scratch, "add", "--force", ".")
            if turn == 1:
                _git(scratch, "commit", "-m", "Start")
        done = _run(command, str(scratch), "")
    return "" if done.returncode == 1 and _KEY in done.stdout else _failure(done, "let a stale discussion pass")


def _without_folder(command: str) -> str:
    """-C would point the trial at the real workspace."""
    return re.sub(r"""\s-C\s+('[^']*'|"[^"]*"|\S+)""", "", command)


def _edit(workspace: Path, turn: int) -> None:
    folder = workspace / ".discuss" / _KEY
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "outline.md").write_text(f"Round {turn}\n")
    (workspace / CONFIG).write_text("stale_threshold: 1\n")


def _git(folder: Path, *args: str) -> None:
    """A repository, for the commit hook and for `hook --clock git`."""
    if shutil.which("git"):
        who = {f"GIT_{role}_{field}": "doctor" for role in ("AUTHOR", "COMMITTER") for field in ("NAME", "EMAIL")}
        environment = {**_environment(), **who, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        for command in (["init"], args):
            subprocess.run(["git", *command], cwd=folder, env=environment, capture_output=True)


def _run(command: str, folder: str, stdin: str, **variables: str) -> subprocess.CompletedProcess[str]:
    shell = shutil.which("sh")
    try:
        return subprocess.run(
            [shell, "-c", command] if shell else command,
            shell=not shell,
            cwd=folder,
            env={**_environment(), **variables},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 2, "", f"no answer in {_SECONDS} seconds")


def _environment() -> dict[str, str]:
    return {
        name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PRE_COMMIT", "DISCUSS_"))
    }


def _failure(done: subprocess.CompletedProcess[str], what: str) -> str:
    said = shorten((done.stderr.strip().splitlines() or [""])[-1], 200)
    if any(words in said for words in ("not found", "not recognized", "No such file", "not installed")):
        return f"is not on PATH, or no longer installed ({said})"
    return f"is failing: it {what}" + (f" ({said})" if said else "")
