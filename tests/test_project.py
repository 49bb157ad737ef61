"""The shape of the code, and the files that must agree with it."""

import json
import re
import shutil
import sys
import tomllib

import pytest

from discuss_guard import __version__
from discuss_guard.agents import AGENTS
from discuss_guard.rules import all_rules
from helpers import PROJECT, Repo, posix_only

MODULES = list(PROJECT.glob("discuss_guard/**/*.py"))


def test_the_core_neither_opens_nor_prints():
    """import-linter holds its imports, but cannot see built-in functions."""
    pure = ("text", "markdown", "workspace", "rounds", "outline", "decisions", "ledger", "rules")
    core = [path for path in MODULES if path.parent.name in pure]
    assert core
    for path in core:
        assert not re.search(r"\b(open|print)\(", path.read_text(encoding="utf-8")), path


def test_the_versions_agree():
    assert tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["version"] == __version__
    assert json.loads((PROJECT / ".claude-plugin/plugin.json").read_text())["version"] == __version__


def test_the_docs_cover_every_rule_and_agent_and_their_links_lead_somewhere():
    pages = {path: path.read_text(encoding="utf-8") for path in (*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md"))}
    assert all(f"## {rule.name}\n" in pages[PROJECT / "docs/rules.md"] for rule in all_rules())
    assert all(f"| `{agent}` |" in pages[PROJECT / "docs/agents.md"] for agent in AGENTS)
    for path, text in pages.items():
        for target in re.findall(r"\]\(([^)#:]+)[)#]", re.sub(r"(?s)```.*?```|`.*?`", "", text)):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


@posix_only
@pytest.mark.parametrize("programs", [["discuss-guard"], ["discuss-guard", "python3"]])
def test_the_claude_code_plugin_answers_once_with_or_without_python(nearly_stale, tmp_path, programs):
    command = json.loads((PROJECT / "hooks/hooks.json").read_text())["hooks"]["Stop"][0]["hooks"][0]["command"]
    for name in programs:
        Repo(tmp_path).write(f"bin/{name}", f'#!/bin/sh\nexec "{shutil.which(name)}" "$@"\n').chmod(0o755)
    nearly_stale.edit()
    variables = {"CLAUDE_PLUGIN_ROOT": str(PROJECT), "PATH": str(tmp_path / "bin")}
    done = nearly_stale.run("/bin/sh", "-c", command, env=variables)
    assert (done.returncode, json.loads(done.stdout)["decision"]) == (0, "block")


def test_the_demo_plays_to_its_end(folder):
    done = folder.run(sys.executable, PROJECT / "scripts/demo.py")
    assert done.returncode == 0, done.stdout + done.stderr
    story = ("automatic reminder", "Wrote .*D01", "mentions 2 confirmed items", "no findings", "Automatic note")
    assert re.search(".*".join(story), done.stdout, re.DOTALL)


def test_the_tests_write_nothing_into_a_project_above_their_temporary_folder(repo):
    repo.edit()
    (repo.path / "tmp").mkdir()
    before = sorted(repo.path.rglob("*"))
    command = (
        sys.executable,
        "-m",
        "pytest",
        "-pno:cacheprovider",
        f"{__file__}::test_a_plain_folder_is_in_no_project",
    )
    moved = repo.run(*command, env={"TMPDIR": str(repo.path / "tmp")})
    assert moved.returncode == 0, moved.stdout + moved.stderr
    refused = repo.run(*command, "--basetemp", repo.path / "tmp")
    assert "is in a repository or a workspace" in refused.stderr
    assert sorted(repo.path.rglob("*")) == before


def test_a_plain_folder_is_in_no_project(folder):
    folder.turns(1)
    assert ".discuss/.gitignore" in folder.files()  # in a repository, the rule would go to .git/info/exclude
