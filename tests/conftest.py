import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from discuss_guard.setup.doctor import smoke_test
from discuss_guard.setup.install.scope import FOLDER_VARIABLES
from discuss_guard.sources.config.discovery import find_top, find_workspace
from helpers import PROJECT, Repo


def pytest_configure(config):
    """The guard looks upward for a repository or a workspace, and writes there. So no test may run below one."""
    chosen = config.option.basetemp or os.environ.get("PYTEST_DEBUG_TEMPROOT")
    if chosen and is_in_a_project(chosen):
        raise pytest.UsageError(f"{chosen} is in a repository or a workspace. Give --basetemp another folder.")
    usable = (folder for folder in (tempfile.gettempdir(), "/tmp", "/var/tmp") if os.access(folder, os.W_OK))
    outside = next((folder for folder in usable if not is_in_a_project(folder)), None)
    if outside is None:
        raise pytest.UsageError("The temporary folder is in a repository or a workspace. Set TMPDIR to another.")
    tempfile.tempdir = os.environ["TMPDIR"] = outside


def is_in_a_project(folder):
    return bool(find_top(str(folder)) or find_workspace(str(folder), with_adrs=True))


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """A folder of their own, as `mktemp` lists all of its folder at each call."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test sees the settings of whoever runs it."""
    folder = Path(tempfile.mkdtemp(dir=homes))
    for name in list(os.environ):
        is_gits = name.startswith("GIT_") and not name.startswith("GIT_SSL")
        if is_gits or name.startswith(("GITHUB_", "PRE_COMMIT", "INPUT_")) or name.endswith("_PROJECT_DIR"):
            monkeypatch.delenv(name)
    folder_variables = [variable for variable, _ in FOLDER_VARIABLES.values()]
    for name in ("NO_COLOR", "DISCUSS_GUARD", "EDITOR", "VISUAL", "XDG_CACHE_HOME", "LOCALAPPDATA", *folder_variables):
        monkeypatch.delenv(name, raising=False)
    # Compile only what runs, and only once.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PIP_COMPILE", "false")
    (folder / ".gitconfig").write_text(
        "[user]\nname = test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n"
        "[maintenance]\nauto = false\n[core]\nfsync = none\n"
    )
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(folder / ".gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    return folder


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "repo")


@pytest.fixture
def folder(tmp_path):
    """A workspace that is in no repository."""
    (tmp_path / "plain").mkdir()
    return Repo(tmp_path / "plain")


@pytest.fixture
def stale_repo(repo):
    """Three commits have changed nothing but the outline."""
    repo.commit_rounds(4)
    return repo


@pytest.fixture
def nearly_stale(repo):
    """The hook has counted two rounds."""
    repo.turns(3)
    return repo


@pytest.fixture(scope="session")
def source_copy(tmp_path_factory):
    """This project as it is on disk, without .git, as an Action arrives."""
    copy = tmp_path_factory.mktemp("source") / "discuss-guard"
    shutil.copytree(PROJECT, copy, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "dist"))
    return copy


@pytest.fixture
def passing_smoke_tests(monkeypatch):
    """For tests of what else `doctor` checks. Running an agent's hooks takes it a second each time."""
    monkeypatch.setattr(smoke_test, "try_stop_hook", lambda *args: None)
    monkeypatch.setattr(smoke_test, "try_context_hook", lambda *args: None)
