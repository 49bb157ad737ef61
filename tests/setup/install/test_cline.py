"""Cline's hook script, and the folder that it goes in."""

from helpers import Repo, posix_only

SCRIPT = ".clinerules/hooks/TaskComplete"
CONTEXT_SCRIPT = ".clinerules/hooks/PostToolUse"
OLD_SCRIPT = ".cline/hooks/TaskComplete"
AS_0_1_0_WROTE_IT = """\
#!/bin/sh
# Written by `discuss-guard install` (f84976ae). Once you edit it, it is left alone.
discuss-guard hook --agent cline || exit 0
"""
pytestmark = posix_only


def test_the_script_of_0_1_0_moves_to_where_the_extension_reads_it(repo):
    repo.write(OLD_SCRIPT, AS_0_1_0_WROTE_IT).chmod(0o755)
    assert "ok      cline: Installed" in repo.guard("doctor").stdout
    repo.guard("install", "cline")
    assert repo.files().keys() == {SCRIPT, CONTEXT_SCRIPT, ".gitignore"}


def test_the_script_of_0_1_0_is_removed(repo):
    repo.write(OLD_SCRIPT, AS_0_1_0_WROTE_IT)
    repo.guard("uninstall")
    assert repo.files() == {}


def test_a_clinerules_file_is_left_alone(repo):
    repo.write(".clinerules", "Mine")
    assert "only the CLI" in repo.guard("install", "cline").stdout
    assert repo.files().keys() == {".clinerules", OLD_SCRIPT, ".cline/hooks/PostToolUse", ".gitignore"}


def test_the_users_script_goes_in_documents(repo, home):
    repo.guard("install", "cline", "--user")
    assert "Documents/Cline/Hooks/TaskComplete" in Repo(home).files()


def test_a_script_that_a_clone_gave_crlf_is_a_problem_which_install_mends(repo):
    repo.guard("install", "cline")
    repo.commit()
    clone = repo.clone("clone", "-c", "core.autocrlf=true")
    assert "has CRLF line ends" in clone.guard("doctor").stdout
    assert f"updated {SCRIPT}" in clone.guard("install", "cline").stdout
    assert "ok      cline: Installed" in clone.guard("doctor").stdout
    repo.write(".gitattributes", "TaskComplete eol=lf\n")
    repo.commit()
    assert "\r" not in repo.clone("second", "-c", "core.autocrlf=true").read(SCRIPT)
