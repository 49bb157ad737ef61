"""The ids that `decide` takes and gives out."""

import pytest

from helpers import KEY, OUTLINE

TEXT = "# {}\n\nStatus: Accepted\n"


def write_adrs(project, *names):
    for name in names:
        project.write(f"docs/adr/{name}", TEXT.format(name))


def commit(repo):
    repo.git("add", "-A")
    repo.git("commit", "-m", "A change")


def test_a_deleted_decision_of_a_discussion_keeps_its_number(repo):
    repo.write(OUTLINE, "# Cache\n\n## Confirmed\n")
    repo.write(f".discuss/{KEY}/decisions/D01-a.md", TEXT.format("A"))
    commit(repo)
    repo.git("rm", f".discuss/{KEY}/decisions/D01-a.md")
    commit(repo)
    assert "decisions/D02-use-redis.md" in repo.guard("decide", KEY, "--add", "Use Redis", "--why", "x").stdout


@pytest.mark.parametrize("id", ["ADR_1", "adr #1", "ADR-00001"])
def test_an_id_means_the_same_to_supersedes_as_to_why(folder, id):
    write_adrs(folder, "0001-a.md")
    folder.write("a.py", f"# {id}\n")
    assert "0001-a.md" in folder.guard("why", "a.py").stdout
    assert folder.guard("decide", "--adr", "New", "--why", "x", "--supersedes", id).returncode == 0
    assert "Superseded by" in folder.read("docs/adr/0001-a.md")
