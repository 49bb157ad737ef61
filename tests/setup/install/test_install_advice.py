"""`install` in unusual repositories, and what it leaves the user to do."""

import pytest

from helpers import SNAPSHOT, Repo


@pytest.mark.parametrize("is_bare", [True, False])
def test_the_git_hook_goes_into_a_git_folder_of_any_name(repo, tmp_path, is_bare):
    repo.commit()
    if is_bare:
        repo.clone("store", "--bare").git("worktree", "add", tmp_path / "work")
    else:
        repo.clone("work", "--separate-git-dir", tmp_path / "store")
    work = Repo(tmp_path / "work")
    done = work.guard("install", "git")
    assert (done.returncode, "Commit .gitignore." in done.stdout) == (0, True)
    assert (tmp_path / "store/hooks/pre-commit").exists()
    assert work.guard("uninstall", "git").returncode == 0
    assert not (tmp_path / "store/hooks/pre-commit").exists()


def test_colleagues_can_pull_once_the_snapshot_is_untracked(repo):
    repo.turns(1)
    repo.git("add", "-f", SNAPSHOT)
    repo.commit()
    colleague = repo.clone("colleague")
    colleague.write(SNAPSHOT, colleague.read(SNAPSHOT) + "\n")
    todo = next(line for line in repo.guard("install", "git").stdout.splitlines() if "colleagues" in line)
    repo.git("rm", "--cached", SNAPSHOT)
    repo.commit()
    assert colleague.run("git", "pull").returncode != 0
    colleague.paste(todo.partition(": ")[2])
    colleague.git("pull")


def test_agents_md_is_named_where_there_is_such_a_file(repo):
    assert "install agents-md" not in repo.guard("install").stdout
    repo.write("AGENTS.md", "Be brief.\n")
    assert "install agents-md" in repo.guard("install").stdout
