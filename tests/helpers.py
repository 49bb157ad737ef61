"""Drives discuss-guard in real folders and repositories: in this process, or as the installed command."""

import contextlib
import io
import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
import yaml

from discuss_guard.commands.main import run_cli
from discuss_guard.hook.main import answer

PROJECT = Path(__file__).parent.parent
GUARD = shutil.which("discuss-guard", path=str(Path(sys.executable).parent))
KEY = "2026-01-30/cache-design"
OUTLINE = f".discuss/{KEY}/outline.md"
SNAPSHOT = ".discuss/.snapshot.yaml"
CONFIG = ".discuss-guard.yaml"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")
_serial = itertools.count()


def confirmed(*items):
    return "# Topic\n\n## Confirmed\n\n" + "".join(f"- {item}\n" for item in items)


def filled_in_commands(reminder, name):
    """The reminder's commands of that name, with words in place of each blank."""
    lines = [line.strip() for line in reminder.splitlines() if line.startswith("  ") and f" {name} " in line]
    return [line.removesuffix("''") + "'Because we said so'" for line in lines]


def path_without_guard():
    return os.pathsep.join(folder for folder in os.get_exec_path() if not os.path.exists(f"{folder}/discuss-guard"))


def settings_with(command):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})


def held(reply):
    return reply.get("decision") == "block" or "followup_message" in reply


def assert_refused(done, *words):
    """Exit 2, with one line on stderr that has the words."""
    assert done.returncode == 2, done.stdout + done.stderr
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert "internal error" not in done.stderr
    for word in words:
        assert word in done.stderr


class Repo:
    def __init__(self, path):
        self.path = path

    @classmethod
    def create(cls, path, *options):
        path.mkdir(parents=True)
        repo = cls(path)
        repo.git("init", *options)
        return repo

    def run(self, *command, env=None, cwd=".", stdin="", **options):
        return subprocess.run(
            [str(word) for word in command],
            cwd=self.path / cwd,
            env={**os.environ, **(env or {})},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=300,
            **options,
        )

    def git(self, *args, **options):
        done = self.run("git", *args, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def installed(self, *args, **options):
        """Runs the installed command."""
        return self.run(GUARD, *args, **options)

    def guard(self, *args, env=None, cwd="."):
        """Runs a command in this process."""
        stdout, stderr = io.StringIO(), io.StringIO()
        with self.entered(env, cwd), contextlib.redirect_stdout(stdout), contextlib.redirect_stderr(stderr):
            code = run_cli([str(arg) for arg in args])
        return subprocess.CompletedProcess(args, code, stdout.getvalue(), stderr.getvalue())

    @contextlib.contextmanager
    def entered(self, env=None, cwd="."):
        with contextlib.chdir(self.path / cwd), mock.patch.dict(os.environ, env or {}):
            yield

    def paste(self, command, **options):
        """Runs a printed command, as a person who types a title and a reason when the editor opens."""
        editor = {"EDITOR": 'sh -c \'printf "Title\\n\\nBecause\\n" >> "$0"\''}
        done = self.run("sh", "-c", command, env=editor | options.pop("env", {}), **options)
        assert done.returncode == 0, done.stdout + done.stderr

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def files(self):
        paths = (path for path in self.path.rglob("*") if ".git" not in path.parts and path.is_file())
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in paths}

    def edit(self, key=KEY, root=".discuss"):
        return self.write(f"{root}/{key}/outline.md", f"# Topic\n\nThought {next(_serial):06}\n")

    def record(self, name="decisions/D01-use-redis.md", key=KEY):
        return self.write(f".discuss/{key}/{name}", f"Reason {next(_serial)}\n")

    def commit(self, message="Change", date=None):
        dates = {"GIT_COMMITTER_DATE": date, "GIT_AUTHOR_DATE": date} if date else None
        self.git("add", "-A", "--", ".", ":(exclude,glob)**/.snapshot.yaml")
        self.git("commit", "--no-verify", "--allow-empty", "-m", message, env=dates)
        return self.git("rev-parse", "HEAD")

    def commit_rounds(self, count, key=KEY, root=".discuss", date=None):
        for _ in range(count):
            self.edit(key, root)
            self.commit(date=date)

    def add_empty_commits(self, count):
        """Many, quickly, on the current branch."""
        commit = f"commit {self.git('symbolic-ref', 'HEAD')}\ncommitter t <> now\ndata 0\n"
        stream = f"{commit}from {self.git('rev-parse', 'HEAD')}\n" + commit * (count - 1)
        self.write(".git/stream", stream)
        self.paste("git fast-import --quiet --date-format=now < .git/stream")

    def clone(self, name, *options):
        self.git("clone", *options, self.path.as_uri(), self.path.parent / name)
        return Repo(self.path.parent / name)

    def payload(self, **fields):
        return {
            "cwd": str(self.path),
            "session_id": "s",
            "hook_event_name": "Stop",
            "stop_hook_active": False,
            **fields,
        }

    def hook(self, *args, payload=None, env=None, **fields):
        with self.entered(env):
            reply, notice = answer("hook", list(args), lambda: payload or self.payload(**fields))
        assert "internal error" not in (notice or "")
        return reply

    def turns(self, count, *args, key=KEY, **fields):
        """The last turn's reply."""
        for _ in range(count):
            self.edit(key)
            reply = self.hook(*args, **fields)
        return reply

    def report(self, *args, **options):
        done = self.guard(*args, "--format", "json", **options)
        assert done.returncode in (0, 1), done.stderr
        return json.loads(done.stdout)

    def status(self, *args, key=KEY):
        return next(found for found in self.report("status", *args)["discussions"] if found["key"] == key)

    def counts(self, *args, key=KEY):
        found = self.status(*args, key=key)
        return found["change_count"], found["round"]

    def findings(self, *args, **options):
        return self.report("check", *args, **options)["findings"]

    def rules(self, *args, **options):
        return [finding["rule"] for finding in self.findings(*args, **options)]

    def snapshot(self):
        return yaml.load(self.read(SNAPSHOT), getattr(yaml, "CSafeLoader", yaml.SafeLoader))

    def saved_count(self, key=KEY):
        return self.snapshot()["discussions"][key]["outline"]["change_count"]
