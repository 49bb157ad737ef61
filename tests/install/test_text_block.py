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


@pytest.mark.parametrize("mention", [f"We use `{BEGIN}` here.", f"```\n{BEGIN}\nAn example\n{END}\n```", BEGIN])
def test_only_a_real_block_is_touched(repo, mention):
    mine = f"{mention}\n\nKeep this.\n"
    repo.write("AGENTS.md", f"{mine}\n{BEGIN}\nOutdated\n{END}\n")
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
