"""The skill: where it goes, and that what it teaches works."""

import re
import shlex

import pytest
import yaml

from helpers import PROJECT, Repo, posix_only

SKILL = (PROJECT / "skills/discuss/SKILL.md").read_text(encoding="utf-8")


def skill_folders(repo):
    return sorted(name.partition("/")[0] for name in repo.files() if name.endswith("/skills/discuss/SKILL.md"))


def test_it_is_short_and_has_its_front_matter(repo):
    repo.guard("install", "skill")
    text = repo.read(".agents/skills/discuss/SKILL.md")
    assert text.startswith(SKILL)
    assert len(SKILL.split()) <= 450
    assert yaml.safe_load(text.split("---")[1]).keys() == {"name", "description"}


def test_every_command_that_it_names_works_in_turn(repo):
    commands = re.findall(r"(?m)^discuss-guard (.*)|`discuss-guard ([\w -]+)`", SKILL)
    assert len(commands) == 11
    edits = {
        "--amend": ("- Use Postgres", "- We use Postgres"),
        "runs on Linux": ("- We use Postgres", "- It runs on Linux\n- We use Postgres"),
        "check": ("In progress", "Complete"),
    }
    for command in map("".join, commands):
        for outline in repo.path.glob(".discuss/*/*/outline.md"):
            for old, new in (edit for words, edit in edits.items() if words in command):
                outline.write_text(outline.read_text().replace(old, new))
        done = repo.guard(*shlex.split(command))
        assert done.returncode == 0, done.stderr
    assert done.stdout == "Checked 1 discussion: no findings.\n"
    assert [each["status"] for each in repo.report("list")["decisions"]] == ["confirmed", "other", "superseded"]


@pytest.mark.parametrize(
    ("agents", "folders"),
    [
        (["claude"], [".claude"]),
        (["claude", "cursor"], [".claude"]),
        (["claude", "codex", "droid"], [".agents", ".claude", ".factory"]),
        (["gemini"], [".agents"]),
    ],
)
def test_it_goes_where_the_agents_read_it_and_uninstall_removes_it(repo, agents, folders):
    repo.guard("install", "skill", *agents)
    assert skill_folders(repo) == folders
    repo.guard("uninstall")
    assert skill_folders(repo) == []


def test_an_agent_that_is_added_later_gets_it_too(repo):
    repo.guard("install")
    repo.guard("install", "claude")
    assert skill_folders(repo) == [".agents", ".claude"]


def test_a_bare_install_in_an_empty_project_sets_up_the_users_agents(repo, home):
    Repo(home).write(".claude/settings.json", "{}")
    repo.guard("install")
    assert skill_folders(repo) == [".claude"]
    assert "discuss-guard hook" in repo.read(".claude/settings.json")


def test_other_peoples_skills_are_respected(repo):
    repo.write(".claude/skills/discuss-for-specs/SKILL.md", "Theirs")
    repo.guard("install")
    assert skill_folders(repo) == []
    repo.write(".claude/skills/discuss/SKILL.md", "Mine")
    assert "left alone" in repo.guard("install", "skill").stdout
    repo.guard("uninstall")
    assert repo.read(".claude/skills/discuss/SKILL.md") == "Mine"


@pytest.mark.parametrize(
    ("agent", "variable", "skills"),
    [("claude", "CLAUDE_CONFIG_DIR", "skills"), ("gemini", "GEMINI_CLI_HOME", ".gemini/skills")],
)
def test_it_follows_the_variable_that_moves_an_agents_folder(folder, agent, variable, skills):
    variables = {variable: str(folder.path)}
    folder.guard("install", agent, "skill", "--user", env=variables)
    assert f"{skills}/discuss/SKILL.md" in folder.files()
    folder.guard("uninstall", "--user", env=variables)
    assert folder.files() == {}


@posix_only
@pytest.mark.parametrize("below", ["", "/skills", "/skills/discuss"])
def test_a_folder_that_two_agents_share_through_a_link_stays(repo, below):
    shared = repo.path / f".agents{below}"
    link = repo.path / f".claude{below}"
    shared.mkdir(parents=True)
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(shared)
    assert repo.guard("install", "claude", "codex", "skill").stdout.count("skill: created") == 1
    done = repo.guard("uninstall")
    assert (done.returncode, done.stdout.count("skill: removed"), "Left for you" in done.stdout) == (0, 1, False)
    assert link.is_dir()
    assert skill_folders(repo) == []
