"""`doctor` tries the context hook against a scratch decision."""

import os

from doctor_helpers import problems

from discuss_guard.sources.disk.user_cache import cache_folder
from helpers import CONFIG, Repo, posix_only, settings_with

SETTINGS = ".claude/settings.json"
STOP_HOOK_ALONE = settings_with("discuss-guard hook --agent claude; exit 0")
pytestmark = posix_only


def test_it_is_tried_without_touching_the_users_cache(repo):
    repo.guard("install", "claude")
    output = repo.guard("doctor").stdout
    assert f"ok      claude: The context hook in {SETTINGS} brought back a scratch decision." in output
    assert f"ok      claude: The compaction hook in {SETTINGS} made the note come again." in output
    assert not os.path.exists(cache_folder())


def test_the_stop_hook_alone_makes_only_a_note(repo, passing_smoke_tests):
    repo.edit()
    repo.commit()
    repo.write(SETTINGS, STOP_HOOK_ALONE)
    repo.hook("--agent", "claude")
    done = repo.guard("doctor")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Nothing to mend.")
    assert "note    claude: The context hook, which brings decisions back, is not set up" in done.stdout


def test_the_fix_for_a_users_stop_hook_has_user(repo, home, passing_smoke_tests):
    Repo(home).write(SETTINGS, STOP_HOOK_ALONE)
    assert "Fix: discuss-guard install claude --user" in repo.guard("doctor").stdout


def test_one_that_gives_no_note_is_a_problem_and_its_hidden_error_is_shown(repo):
    repo.guard("install", "gemini")
    file = ".gemini/settings.json"
    repo.write(file, repo.read(file).replace("discuss-guard context", "/gone/discuss-guard context"))
    assert f"The context hook in {file} is not on PATH, or no longer installed" in problems(repo)


def test_what_silences_it_here_makes_a_note(repo, passing_smoke_tests):
    repo.guard("install", "gemini")
    assert "cannot write in" in repo.guard("doctor", env={"XDG_CACHE_HOME": str(repo.write("file", ""))}).stdout
    repo.write(CONFIG, "context_hook: false\n")
    assert "`context_hook: false`" in repo.guard("doctor").stdout
