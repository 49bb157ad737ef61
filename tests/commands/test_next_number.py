"""Which numbers are taken, for `decide`, `renumber` and `duplicate-id`."""

import pytest

TEXT = "# {}\n\nStatus: Accepted\n"


def write_adrs(project, *names):
    for name in names:
        project.write(f"docs/adr/{name}", TEXT.format(name))


def commit(repo):
    repo.git("add", "-A")
    repo.git("commit", "-m", "A change")


def new_adr(project):
    assert project.guard("decide", "--adr", "New", "--why", "x").returncode == 0
    return next(name.removeprefix("docs/adr/") for name in project.files() if name.endswith("new.md"))


@pytest.mark.parametrize(
    ("names", "new"),
    [
        (["00018-a.md"], "00019-new.md"),
        (["0001-a.mdx", "0002-b.mdx"], "0003-new.md"),
        (["0001-a.rst", "0002-b.adoc"], "0003-new.md"),
        (["0001-a.md", "archive/0002-b.md"], "0003-new.md"),
    ],
)
def test_the_next_adr(folder, names, new):
    write_adrs(folder, *names)
    assert new_adr(folder) == new


def test_a_deleted_adr_keeps_its_number(repo):
    write_adrs(repo, "0001-a.md", "0002-b.md")
    commit(repo)
    repo.git("rm", "docs/adr/0002-b.md")
    commit(repo)
    assert new_adr(repo) == "0003-new.md"


def test_a_renumbered_adr_gives_up_its_number(repo):
    write_adrs(repo, "0001-a.md", "0200-b.md")
    commit(repo)
    assert repo.guard("renumber", "docs/adr/0200-b.md", "--to", "2").returncode == 0
    commit(repo)
    assert new_adr(repo) == "0003-new.md"


@pytest.mark.parametrize(
    ("old", "new", "is_duplicate"),
    [
        ("00018-a.md", "00018-b.md", True),
        ("0002-a.mdx", "0002-b.md", True),
        ("archive/0002-a.md", "0002-b.md", True),
        ("0002-a.md", "Superseded/0002-b.md", True),
        ("billing/0002-a.md", "0002-b.md", False),
        ("0002-a.md", "0002-results.txt", False),
    ],
)
def test_duplicates(repo, old, new, is_duplicate):
    write_adrs(repo, old)
    commit(repo)
    write_adrs(repo, new)
    result = repo.guard("check", "--base", "HEAD")
    assert (f"is already taken by {old}" in result.stdout) == is_duplicate, result


def test_archiving_an_adr_makes_no_duplicate(repo):
    write_adrs(repo, "0001-a.md", "archive/0002-b.md")
    commit(repo)
    repo.git("mv", "docs/adr/0001-a.md", "docs/adr/archive/")
    assert repo.guard("check", "--base", "HEAD", "--strict").returncode == 0


def test_an_archived_adr_is_renumbered_past_the_current_ones(folder):
    write_adrs(folder, "0001-a.md", "0005-c.md", "archive/0001-b.md")
    assert "archive/0006-b.md" in folder.guard("renumber", "docs/adr/archive/0001-b.md").stdout


@pytest.mark.parametrize("name", ["0002-a.md", "ADR-0002-a.md"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("number: 2", "number: 13"),
        ("id: ADR-0002", "id: ADR-0013"),
        ('id: "0002" # ours', 'id: "0013" # ours'),
        ("id: 2-way-sync\nweight: 2", "id: 2-way-sync\nweight: 2"),
        ("id: 7", "id: 7"),
    ],
)
def test_renumber_changes_the_front_matter(folder, name, old, new):
    folder.write(f"docs/adr/{name}", f"---\n{old}\n---\n\n# A\n")
    assert folder.guard("renumber", f"docs/adr/{name}", "--to", "13").returncode == 0
    assert folder.read(f"docs/adr/{name.replace('02', '13')}") == f"---\n{new}\n---\n\n# A\n"
