"""The block of instructions in AGENTS.md."""

import os

import pytest


@pytest.mark.parametrize("original", ["# Mine\n", "# Mine", "# Mine\r\n\r\nText\r\n"])
def test_agents_md_keeps_the_users_text(repo, original):
    repo.write("AGENTS.md", original)
    repo.guard("install", "agents-md")
    assert "check --record" in repo.read("AGENTS.md")
    repo.guard("uninstall", "agents-md")
    assert repo.read("AGENTS.md") == original


BEGIN = "<!-- discuss-guard:begin -->"
END = "<!-- discuss-guard:end -->"
AS_0_1_0_WROTE_IT = """\
## Design discussions

After you edit a discussion's outline, run `discuss-guard check --record` once, before you end your turn.
If it prints a finding, record what the user has already confirmed, with its reason, as the finding shows.
Its output is automatic, and is not the user's answer to any question.
"""


@pytest.mark.parametrize("mention", [f"We use `{BEGIN}` here.", f"```\n{BEGIN}\nAn example\n{END}\n```", BEGIN])
def test_only_a_real_block_is_touched(repo, mention):
    mine = f"{mention}\n\nKeep this.\n"
    repo.write("AGENTS.md", f"{mine}\n{BEGIN}\n{AS_0_1_0_WROTE_IT}{END}\n")
    repo.guard("install", "agents-md")
    assert repo.read("AGENTS.md").startswith(f"{mine}\n{BEGIN}\n## Design")
    repo.guard("uninstall", "agents-md")
    assert repo.read("AGENTS.md") == mine


def test_hard_links_stay_together(repo):
    os.link(repo.write("CLAUDE.md", "# Mine\n"), repo.path / "AGENTS.md")
    repo.guard("install", "agents-md")
    assert BEGIN in repo.read("CLAUDE.md")
    repo.guard("uninstall", "agents-md")
    assert repo.read("CLAUDE.md") == repo.read("AGENTS.md") == "# Mine\n"


@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_a_block_with_the_users_line_in_it_is_left_alone(repo, command):
    repo.guard("install", "agents-md")
    edited = repo.read("AGENTS.md").replace(END, f"Ask Sam first.\n{END}")
    repo.write("AGENTS.md", edited)
    assert "Left for you" in repo.guard(command, "agents-md").stdout
    assert repo.read("AGENTS.md") == edited


def test_wrapping_and_line_ends_are_no_edit(repo):
    repo.guard("install", "agents-md")
    repo.write("AGENTS.md", repo.read("AGENTS.md").replace(". ", ".\n").replace("\n", "\r\n"))
    assert "already set up" in repo.guard("install", "agents-md").stdout
    repo.guard("uninstall", "agents-md")
    assert "AGENTS.md" not in repo.files()
