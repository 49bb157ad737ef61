"""ADRs in a folder with no default name: one that .adr-dir names, and one that only git knows of."""

import pytest

from discuss_guard.check.unrelated_commit import is_unrelated_commit
from discuss_guard.hook.context.index import Index
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.sources.git.adr_folders import unlisted_adr_folders
from helpers import CONFIG, assert_refused

ADR = "# 1. Use Redis\n\nStatus: Accepted\n\nIt is fast.\n"
DECIDE = ("decide", "--adr", "Use Kafka", "--why", "It keeps the order.")
LINE = 'adr_dirs: ["arch/adr"]'


@pytest.fixture
def unlisted(repo):
    repo.write("arch/adr/0001-use-redis.md", ADR)
    repo.commit()
    return repo


@pytest.mark.parametrize("value", ["arch/log\n", "./arch/log/", "\ufeffarch\\log\r\n", "arch/log".encode("utf-16")])
def test_adr_dir_names_a_folder_and_a_workspace(folder, value):
    folder.write(".adr-dir", value)
    folder.write("arch/log/0001-use-redis.md", ADR)
    assert "Use Redis" in folder.guard("list", cwd="arch").stdout


def test_adr_dirs_beats_adr_dir(folder):
    folder.write(".adr-dir", "../log")
    folder.write(CONFIG, "adr_dirs: [choices]")
    assert open_workspace(str(folder.path)).config().adr_dirs == ("choices",)


@pytest.mark.parametrize("value", ["../log", "a/../../log", "/log", "C:\\log", "~/log", ".", "a\nb", "a\0"])
def test_a_value_that_is_no_folder_in_the_workspace(folder, value):
    folder.write(".adr-dir", value)
    assert_refused(folder.guard("list"), ".adr-dir", "not a folder inside the workspace", "`adr_dirs`")


def test_the_index_and_a_commit_have_their_own_adr_dir(repo):
    repo.write(".adr-dir", "log\n")
    repo.write("log/0001-a.md", ADR)
    repo.commit()
    repo.git("checkout", "-b", "topic")
    (repo.path / ".adr-dir").unlink()
    repo.git("add", repo.write("a.py", "a\n"))
    with repo.entered():
        assert is_unrelated_commit(["check", "--staged"])
        repo.git("add", repo.write("log/0001-b.md", ADR.replace("Redis", "Kafka")))
        assert not is_unrelated_commit(["check", "--staged"])
    assert [each["rule"] for each in repo.findings("--staged")] == ["duplicate-id"]
    repo.git("commit", "-m", "Add")
    assert [each["rule"] for each in repo.findings("--clock", "git", "--base", "main")] == ["duplicate-id"]


def test_the_context_hook_notices_a_change_of_adr_dir(repo):
    for name in ("one", "two"):
        repo.write(f"{name}/0001-a.md", ADR)
    for name in ("one", "two"):
        repo.write(".adr-dir", name)
        assert [each.path for each in Index(str(repo.path)).summaries] == [f"{name}/0001-a.md"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["adr/0001-a.md"], ["adr"]),
        (["a/ADRs/ADR-1-a.md", "b/decisions/2024-01-02-a.md", "b/decisions/20240103-b.md"], ["b/decisions", "a/ADRs"]),
        (["adr/README.md", "adr/0000-template.md", "adr/0001-a.png", "src/decisions/1.py", "madr/0001-a.md"], []),
        ([".discuss/2026-01-01/a/decisions/D01-a.md", "app/.discuss/a/decisions/D01-a.md"], []),
        (["vendor/lib/adr/0001-a.md", "tests/fixtures/adr/0001-a.md"], []),
        ([f"app/{CONFIG}", "app/adr/0001-a.md"], []),
        (["docs/adr/README.md", "adr/0001-a.md"], []),
    ],
)
def test_which_folders_are_unlisted(repo, files, expected):
    repo.git("add", *(repo.write(name, "") for name in files))
    assert unlisted_adr_folders(open_workspace(str(repo.path))) == expected


@pytest.mark.parametrize("command", [["list"], ["status"], ["why", "a.py"], ["doctor"]])
def test_commands_name_the_line_to_add(unlisted, command):
    done = unlisted.guard(*command)
    assert f"`{LINE}` to {CONFIG}" in done.stdout + done.stderr


def test_install_adds_the_line_once(unlisted):
    unlisted.write(CONFIG, b"# Ours\r\nbrief: false\r\n")
    for _ in range(2):
        assert unlisted.guard("install", "skill").returncode == 0
        assert (unlisted.path / CONFIG).read_bytes() == f"# Ours\r\nbrief: false\r\n{LINE}\r\n".encode()
    assert "Use Redis" in unlisted.guard("list").stdout


def test_install_keeps_the_workspaces_of_a_monorepo_apart(repo):
    repo.git("add", *(repo.write(f"{name}/docs/adr/0001-a.md", ADR) for name in ("api", "web")))
    assert repo.guard("install", "skill").returncode == 0
    assert not (repo.path / CONFIG).exists()


def test_in_a_monorepo_the_note_leads_to_a_workspace_and_not_to_the_config(repo):
    repo.git("add", *(repo.write(f"{name}/docs/adr/0001-a.md", ADR) for name in ("api", "web")))
    assert "Choose one of these projects with -C" in repo.guard("list").stderr
    repo.write("api/a.py", "# ADR-0001\n")
    done = repo.guard("why", "api/a.py")
    assert ("Use Redis" in done.stdout, done.stderr) == (True, "")


@pytest.mark.parametrize("command", ["list", "status"])
def test_the_workspaces_below_are_named(repo, command):
    for name in ("api", "web"):
        repo.write(f"{name}/.discuss/cache/outline.md", "# Cache\n")
    assert "the decisions in api, web are not shown" in repo.guard(command).stderr
    assert repo.guard(command, cwd="api").stderr == ""


def test_decide_starts_no_second_log(unlisted):
    before = unlisted.files()
    assert_refused(unlisted.guard(*DECIDE), LINE)
    assert unlisted.files() == before
    unlisted.guard("install", "skill")
    assert unlisted.guard(*DECIDE).returncode == 0
    assert (unlisted.path / "arch/adr/0002-use-kafka.md").exists()


def test_decide_writes_where_adr_dir_says_even_beside_a_default_folder(repo):
    repo.write("docs/adr/README.md", "Moved.\n")
    repo.write(".adr-dir", "arch/log\n")
    assert repo.guard(*DECIDE).returncode == 0
    assert (repo.path / "arch/log/0001-use-kafka.md").exists()
