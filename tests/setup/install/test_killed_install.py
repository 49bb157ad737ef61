"""What an `install` that is killed leaves behind."""

import sys

from helpers import posix_only

KILLED_BEFORE_THE_RENAME = """
import os, signal
from discuss_guard.commands.main import run_cli
os.replace = lambda *paths: os.kill(os.getpid(), signal.SIGKILL)
run_cli(["install", "claude"])
"""


@posix_only
def test_git_sees_no_temporary_file_and_the_next_install_removes_it(repo):
    assert repo.run(sys.executable, "-c", KILLED_BEFORE_THE_RENAME).returncode == -9
    assert repo.files()
    assert repo.git("status", "--short") == ""
    repo.guard("install", "claude")
    assert repo.files().keys() == {".claude/settings.json", ".gitignore"}
