"""The shape of the code, and the files that must agree with it."""

import ast
import json
import re
import sys
import tomllib

import pytest

from discuss_guard import __version__
from discuss_guard.agents import AGENTS
from discuss_guard.core.rules import RULES
from helpers import PROJECT, posix_only

LAYERS = [
    {"core", "agents"},
    {"sources", "reports"},
    {"clocks"},
    {"hook"},
    {"setup"},
    {"commands"},
    {"action", "__main__"},
]
MODULES = {
    path.relative_to(PROJECT / "discuss_guard").as_posix(): path for path in PROJECT.glob("discuss_guard/**/*.py")
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_imports_point_inward():
    rank = {part: index for index, parts in enumerate(LAYERS) for part in parts}
    for name, path in MODULES.items():
        part = name.split("/")[0].removesuffix(".py")
        for imported in (module.split(".")[1] for module in imports(path) if module.startswith("discuss_guard.")):
            assert imported == part or rank[imported] < rank[part], f"{name} imports {imported}"


def test_the_core_does_no_io():
    for name, path in MODULES.items():
        if name.startswith("core/"):
            assert not {"os", "io", "pathlib", "subprocess", "time", "datetime", "yaml", "click"} & set(
                imports(path)
            ), name
            assert not re.search(r"\b(open|print)\(", path.read_text(encoding="utf-8")), name


@pytest.mark.parametrize(("library", "module"), [("git", "sources/git.py"), ("pyromark", "core/markdown.py")])
def test_one_module_knows_the_library(library, module):
    assert [name for name, path in MODULES.items() if library in imports(path)] == [module]


def test_the_versions_agree():
    assert tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["version"] == __version__
    assert json.loads((PROJECT / ".claude-plugin/plugin.json").read_text())["version"] == __version__


def test_the_docs_cover_every_rule_and_agent_and_their_links_lead_somewhere():
    pages = {path: path.read_text(encoding="utf-8") for path in (PROJECT / "README.md", *PROJECT.glob("docs/*.md"))}
    assert all(f"## {rule}\n" in pages[PROJECT / "docs/rules.md"] for rule in RULES)
    assert all(f"| `{agent}` |" in pages[PROJECT / "docs/agents.md"] for agent in AGENTS)
    for path, text in pages.items():
        for target in re.findall(r"\]\(([^)#:]+)[)#]", re.sub(r"(?s)```.*?```|`.*?`", "", text)):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


@posix_only
def test_the_claude_code_plugins_command_runs_the_hook(nearly_stale):
    command = json.loads((PROJECT / "hooks/hooks.json").read_text())["hooks"]["Stop"][0]["hooks"][0]["command"]
    nearly_stale.edit()
    done = nearly_stale.run("sh", "-c", command, env={"CLAUDE_PLUGIN_ROOT": str(PROJECT)})
    assert json.loads(done.stdout)["decision"] == "block"


def test_the_demo_plays_to_its_end(folder):
    done = folder.run(sys.executable, PROJECT / "scripts/demo.py")
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"(?s)automatic reminder.*stale-outline.*Wrote .*D01.*no findings", done.stdout)
