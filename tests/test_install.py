"""install and uninstall."""

import json
import os
import sys

import pytest
import yaml

from discuss_guard.agents import AGENTS
from discuss_guard.install import repository
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.table import TARGETS
from helpers import CONFIG, GUARD, SNAPSHOT, Repo, assert_refused, held, posix_only

SETTINGS = ".claude/settings.json"
PRE_COMMIT = ".pre-commit-config.yaml"


def nested(agent, event="Stop", timeout=30):
    entry = {"type": "command", "command": f"discuss-guard hook --agent {agent} || exit 0", "timeout": timeout}
    return {event: [{"hooks": [entry]}]}


COPILOT = {
    "type": "command",
    "bash": "discuss-guard hook --agent copilot || exit 0",
    "powershell": "try { & discuss-guard hook --agent copilot } catch {}; exit 0",
    "timeoutSec": 30,
}
CURSOR = {"command": "discuss-guard hook --agent cursor || exit 0", "timeout": 30}


@pytest.mark.parametrize(
    ("agent", "file", "expected"),
    [
        ("claude", SETTINGS, {"hooks": nested("claude")}),
        ("codex", ".codex/hooks.json", {"hooks": nested("codex")}),
        ("gemini", ".gemini/settings.json", {"hooks": nested("gemini", "AfterAgent", 30000)}),
        ("qwen", ".qwen/settings.json", {"hooks": nested("qwen", timeout=30000)}),
        ("droid", ".factory/hooks.json", nested("droid")),
        ("copilot", ".github/hooks/discuss-guard.json", {"version": 1, "hooks": {"agentStop": [COPILOT]}}),
        ("cursor", ".cursor/hooks.json", {"version": 1, "hooks": {"stop": [CURSOR]}}),
    ],
)
def test_what_each_agent_gets(repo, agent, file, expected):
    repo.guard("install", agent)
    assert json.loads(repo.read(file)) == expected


def test_every_target_installs_once_and_uninstalls_whole(repo):
    dry = repo.guard("install", *TARGETS, "--dry-run")
    assert f"+++ {SETTINGS}" in dry.stdout
    assert repo.files() == {}
    done = repo.guard("install", *TARGETS)
    assert done.returncode == 0
    assert "/hooks" in done.stdout
    installed = repo.files()
    assert {agent.file for agent in AGENTS.values()} < installed.keys()
    assert not any(os.path.dirname(GUARD).encode() in data for data in installed.values())
    repo.guard("install", *TARGETS)
    repo.guard("uninstall", "--dry-run")
    assert repo.files() == installed
    assert repo.guard("uninstall").returncode == 0
    assert repo.files() == {".gitignore": f"/{SNAPSHOT}\n".encode(), PRE_COMMIT: b"repos: []\n"}
    assert not (repo.path / ".git/hooks/pre-commit").exists()


@posix_only
@pytest.mark.parametrize("user", [False, True])
def test_installed_commands_end_well_without_the_tool_and_a_users_need_no_path(repo, home, user):
    names = [name for name, agent in AGENTS.items() if agent.user_file]
    repo.guard("install", *names, *(["--user"] if user else []))
    scope = InstallScope.user() if user else InstallScope.project(str(repo.path))
    for name in names:
        (found,) = TARGETS[name].find(Plan(scope))
        done = repo.run("/bin/sh", "-c", found.command, env={"PATH": "/nowhere"})
        assert (done.returncode, done.stdout) == (0, "{}\n" if user else "")
    assert (repo.files() == {}) == user
    repo.guard("uninstall", "--user")
    assert list(Repo(home).files()) == [".gitconfig"]


@pytest.mark.parametrize(
    "original",
    [
        '{"theme":"dark"}',
        '{\n\t"z": 1.50,\n\t"a": "caf\\u00e9 缓存"\n}',
        '\ufeff{\r\n    "theme": "dark" // mine\r\n    /* } */\r\n}\r\n',
        '// top\n{\n  "url": "http://x/*y*/",\n  "hooks": {\n    "Other": [],\n  },\n}\n',
        '{\n  "hooks": {\n    "AfterAgent": [\n      {"hooks": [{"command": "theirs"}]} // why\n    ]\n  }\n}\n',
        "{\n  // nothing yet\n}\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_users_settings_stay_as_they_were(repo, original, encoding):
    path = repo.write(".gemini/settings.json", original.encode(encoding))
    path.chmod(0o600)
    mode = path.stat().st_mode
    repo.guard("install", "gemini")
    text = path.read_bytes().decode(encoding)
    rest = iter(text)
    assert all(char in rest for char in original), "only additions"
    assert text.rfind("theirs") < text.index("discuss-guard hook")
    assert text.count("\r\n") == (text.count("\n") if "\r" in original else 0)
    repo.guard("uninstall", "gemini")
    assert (path.read_bytes(), path.stat().st_mode) == (original.encode(encoding), mode)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('{\n"a": 1\n"b": 2}', 3),
        ("{\n// note\n}", 2),
        ('{"a": 1,\n}', 1),
        ("[]", 1),
        ('{\n"hooks": []}', 2),
        ("[" * 9999, 1),
    ],
    ids=range(6),
)
def test_a_file_that_does_not_parse_is_left_alone(repo, text, line):
    repo.write(SETTINGS, text)
    assert_refused(repo.guard("install", "claude", "codex"), f"{SETTINGS}:{line}:")
    assert repo.read(SETTINGS) == text
    assert ".codex/hooks.json" in repo.files()


def test_the_old_hook_is_replaced_in_its_place(repo):
    old, theirs = {"type": "command", "command": "python3 ~/x/hooks/stop/check_precipitation.py"}, {"command": "theirs"}
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"matcher": "", "hooks": [old, theirs]}, {"hooks": [old]}]}}))
    assert "replaced the discuss-for-specs hook" in repo.guard("install", "claude").stdout
    ours = nested("claude")["Stop"][0]["hooks"][0]
    assert json.loads(repo.read(SETTINGS)) == {"hooks": {"Stop": [{"matcher": "", "hooks": [ours, theirs]}]}}
    repo.guard("uninstall", "claude")
    assert json.loads(repo.read(SETTINGS)) == {"hooks": {"Stop": [{"matcher": "", "hooks": [theirs]}]}}


def test_the_old_hook_in_the_users_settings_is_pointed_out(repo, home):
    Repo(home).write(SETTINGS, json.dumps({"hooks": {"Stop": [{"hooks": [{"command": "check_precipitation.py"}]}]}}))
    assert f"~/{SETTINGS} still runs" in repo.guard("install", "claude").stdout


def test_the_users_own_flags_stay_and_a_missing_exit_is_added(repo):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"hooks": [{"command": "discuss-guard hook --clock git"}]}]}}))
    repo.guard("install", "claude")
    assert '[{"command": "discuss-guard hook --clock git || exit 0"}]' in repo.read(SETTINGS)


def test_droids_hooks_in_its_settings_are_not_hidden(repo):
    original = '{"hooks": {"Stop": [{"hooks": [{"command": "theirs"}]}]}}'
    repo.write(".factory/settings.json", original)
    repo.guard("install", "droid")
    assert ".factory/hooks.json" not in repo.files()
    assert len(json.loads(repo.read(".factory/settings.json"))["hooks"]["Stop"]) == 2
    repo.guard("uninstall", "droid")
    assert repo.read(".factory/settings.json") == original


@posix_only
def test_a_symlink_is_followed_for_the_user_but_not_out_of_a_project(repo, home, tmp_path):
    target = Repo(tmp_path).write("dotfiles/settings.json", '{"a": 1}')
    for base in (repo.path, home):
        (base / ".claude").mkdir()
        (base / SETTINGS).symlink_to(target)
    assert_refused(repo.guard("install", "claude"), "symlink")
    assert target.read_text() == '{"a": 1}'
    repo.guard("install", "claude", "--user")
    assert (home / SETTINGS).is_symlink()
    assert "discuss-guard" in target.read_text()


@pytest.mark.parametrize("original", ["# Mine\n", "# Mine", "# Mine\r\n\r\nText\r\n"])
def test_agents_md_keeps_the_users_text(repo, original):
    repo.write("AGENTS.md", original)
    repo.guard("install", "agents-md")
    assert "check --record" in repo.read("AGENTS.md")
    repo.guard("uninstall", "agents-md")
    assert repo.read("AGENTS.md") == original


def test_with_no_target_it_goes_by_the_signs(repo):
    repo.write("CLAUDE.md", "x")
    repo.write(".cursor/rules/a", "x")
    done = repo.guard("install")
    assert [line.split(":")[0] for line in done.stdout.split("\n\n")[0].splitlines()] == [
        "claude",
        "cursor",
        "git",
        "snapshot",
    ]
    assert f"Commit {SETTINGS}, .cursor/hooks.json, .gitignore." in done.stdout


@pytest.mark.parametrize("target", ["git", "pre-commit", "github", "agents-md"])
def test_what_has_no_user_level(repo, target):
    assert_refused(repo.guard("install", target, "--user"), "--user")


@posix_only
def test_a_teammates_clone_works(nearly_stale):
    nearly_stale.guard("install", "claude")
    nearly_stale.git("add", ".")
    nearly_stale.git("commit", "-m", "Guard")
    clone = nearly_stale.clone("clone")
    command = json.loads(clone.read(SETTINGS))["hooks"]["Stop"][0]["hooks"][0]["command"]
    replies = [clone.edit() and clone.run("sh", "-c", command, stdin=json.dumps(clone.payload())) for _ in range(4)]
    assert [held(json.loads(reply.stdout)) for reply in replies] == [False, False, False, True]


@posix_only
def test_a_tracked_snapshot_and_its_threshold(repo):
    repo.write(SNAPSHOT, "version: 1\nconfig:\n  stale_threshold: 5\ndiscussions: {}\n")
    repo.write(CONFIG, "# ours\nwindow_hours: 48")
    repo.git("add", ".")
    repo.paste(repo.guard("install", "claude").stdout.partition("local state: ")[2].splitlines()[0])
    assert repo.read(CONFIG) == "# ours\nwindow_hours: 48\nstale_threshold: 5\n"
    assert ".snapshot" not in repo.git("status", "--porcelain", "-uall")


@pytest.mark.parametrize("owner", [".git/hooks/pre-commit", ".husky/pre-commit", "lefthook.yml", "core.hooksPath"])
def test_someone_elses_git_hooks_are_never_overwritten(repo, owner):
    repo.git("config", owner, "hooks") if owner == "core.hooksPath" else repo.write(owner, "theirs")
    done = repo.guard("install", "git")
    assert (done.returncode, "discuss-guard check --staged" in done.stdout) == (0, True)
    repo.guard("uninstall", "git")
    hook = repo.path / ".git/hooks/pre-commit"
    assert not hook.exists() or hook.read_text() == "theirs"
    assert set(repo.files()) <= {".gitignore", owner}


@posix_only
def test_the_git_hook_lets_commits_through_once_the_tool_is_gone(stale_repo):
    stale_repo.guard("install", "git")
    stale_repo.edit()
    bare = {"PATH": os.pathsep.join(p for p in os.get_exec_path() if not os.path.exists(f"{p}/discuss-guard"))}
    assert stale_repo.run("git", "commit", "-am", "Go", env=bare).returncode == 1
    stale_repo.write(".git/hooks/pre-commit", stale_repo.read(".git/hooks/pre-commit").replace(GUARD, "/gone"))
    done = stale_repo.run("git", "commit", "-am", "Go", env=bare)
    assert (done.returncode, "not checked" in done.stderr) == (0, True)


@pytest.mark.parametrize(
    "original",
    [
        "repos: []  # none yet\nfail_fast: true\n",
        "# top\nrepos:\n-   repo: meta\n    hooks:\n    -   id: identity  # why\n\n# bottom\nci: {}\n",
        "repos:\r\n  - repo: meta\r\n    hooks:\r\n      - id: identity\r\n        exclude: |\r\n          x\r\n",
    ],
)
def test_the_pre_commit_config_keeps_its_form(stale_repo, original):
    stale_repo.write(PRE_COMMIT, original)
    assert "pre-commit install" in stale_repo.guard("install", "pre-commit").stdout
    stale_repo.git("add", ".")
    stale_repo.commit()
    assert "stale-outline" in stale_repo.run("pre-commit", "run", "discuss-guard", "--all-files").stdout
    stale_repo.guard("uninstall", "pre-commit")
    assert stale_repo.read(PRE_COMMIT) == original


def test_in_a_monorepo_the_workflow_names_the_workspace(repo):
    repo.edit(root="my app/.discuss")
    repo.guard("install", "pre-commit", "git", "github", cwd="my app")
    assert 'working-directory: "my app"' in repo.read(".github/workflows/discuss-guard.yml")
    schema = ("--builtin-schema", "vendor.github-workflows")
    assert repo.run("check-jsonschema", *schema, ".github/workflows/discuss-guard.yml").returncode == 0


def test_an_installation_from_a_git_url_names_that_url_without_its_credentials(repo, tmp_path, monkeypatch):
    origin = {"url": "https://me:token@github.com/an-org/discuss-guard.git", "vcs_info": {"commit_id": "abc123"}}
    Repo(tmp_path).write("discuss_guard-1.dist-info/direct_url.json", json.dumps(origin))
    Repo(tmp_path).write("discuss_guard-1.dist-info/METADATA", "Name: discuss-guard\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert repository.origin() == ("https://github.com/an-org/discuss-guard", "abc123")
    repo.guard("install", "github", "pre-commit", env={"PYTHONPATH": str(tmp_path)})
    assert "uses: an-org/discuss-guard@abc123" in repo.read(".github/workflows/discuss-guard.yml")
    assert yaml.safe_load(repo.read(PRE_COMMIT))["repos"][0]["rev"] == "abc123"


def test_it_all_works_from_a_wheel(repo, source_copy, tmp_path):
    assert repo.run(sys.executable, "-m", "build", "-nw", "-o", tmp_path / "dist", source_copy).returncode == 0
    (wheel,) = (tmp_path / "dist").iterdir()
    assert repo.run(sys.executable, "-m", "zipfile", "-e", wheel, tmp_path / "site").returncode == 0
    env = {"PYTHONPATH": str(tmp_path / "site")}
    assert (
        str(tmp_path) in repo.run(sys.executable, "-c", "import discuss_guard as d; print(d.__file__)", env=env).stdout
    )
    assert repo.run(sys.executable, "-m", "discuss_guard", "install", *TARGETS, env=env).returncode == 0
    assert "--agent kilo" in repo.read(".kilo/plugins/discuss-guard.js")


@pytest.mark.parametrize(
    ("command", "action"),
    [("lint; discuss-guard hook || exit 0", "uninstall"), ("check_precipitation.py && beep", "install")],
)
def test_a_command_that_also_does_something_else_is_the_users_to_change(repo, command, action):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"hooks": [{"command": command}]}]}}))
    assert "out of your own command" in repo.guard(action, "claude").stdout
    assert command in repo.read(SETTINGS)


@pytest.mark.parametrize(
    ("target", "file"),
    [
        ("git", ".git/hooks/pre-commit"),
        ("cline", AGENTS["cline"].file),
        ("github", ".github/workflows/discuss-guard.yml"),
    ],
)
def test_our_file_is_the_users_once_they_edit_it(repo, target, file):
    repo.guard("install", target)
    edited = repo.read(file) + "# mine\n"
    repo.write(file, edited)
    assert "already set up" in repo.guard("install", target).stdout
    assert "did not write" in repo.guard("uninstall", target).stdout
    assert repo.read(file) == edited


def test_our_git_hook_is_found_after_pre_commit_has_moved_it(repo):
    repo.guard("install", "git")
    repo.run("pre-commit", "install")
    assert "removed .git/hooks/pre-commit.legacy" in repo.guard("uninstall").stdout


def test_an_entry_that_the_agent_would_skip_is_put_right(repo):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"command": "python3 check_precipitation.py"}]}}))
    repo.guard("install", "claude")
    assert json.loads(repo.read(SETTINGS)) == {"hooks": nested("claude")}


def test_cursors_file_gets_its_version_and_loses_it_again(repo):
    repo.write(".cursor/hooks.json", '{"a": 1}')
    repo.guard("install", "cursor")
    assert json.loads(repo.read(".cursor/hooks.json"))["version"] == 1
    repo.guard("uninstall", "cursor")
    assert repo.read(".cursor/hooks.json") == '{"a": 1}'


def test_a_second_installation_is_pointed_out(repo):
    repo.guard("install", "claude", "--user")
    assert "One is enough" in repo.guard("install", "claude").stdout


def test_a_project_below_a_home_folder_with_discussions_does_not_touch_the_users_settings(home):
    Repo(home).edit()
    Repo(home).write("project/file", "x")
    Repo(home).guard("install", "claude", "--user")
    Repo(home).guard("uninstall", cwd="project")
    assert (home / SETTINGS).exists()
