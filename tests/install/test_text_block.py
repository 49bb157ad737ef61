"""The block of instructions in AGENTS.md."""

import pytest


@pytest.mark.parametrize("original", ["# Mine\n", "# Mine", "# Mine\r\n\r\nText\r\n"])
def test_agents_md_keeps_the_users_text(repo, original):
    repo.write("AGENTS.md", original)
    repo.guard("install", "agents-md")
    assert "check --record" in repo.read("AGENTS.md")
    repo.guard("uninstall", "agents-md")
    assert repo.read("AGENTS.md") == original
