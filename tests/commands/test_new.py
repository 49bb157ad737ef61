"""The `new` command, and completion of the keys that it makes."""

import datetime

import pytest

from helpers import CONFIG, assert_refused

TODAY = datetime.date.today()


def test_new_starts_a_discussion_at_the_top_and_never_overwrites(repo):
    repo.write("src/main.py", "")
    path = f".discuss/{TODAY}/cache-design/outline.md"
    assert repo.guard("new", "Cache", "design?", cwd="src").stdout == f"../{path}\n"
    found = repo.status(key=f"{TODAY}/cache-design")
    assert (found["has_confirmed_section"], found["items"]) == (True, [])
    repo.write(path, "Mine")
    assert_refused(repo.guard("new", "cache-design"), path, "exists")
    assert_refused(repo.guard("new", "../.."), "letter")
    assert repo.read(path) == "Mine"


def test_new_follows_the_config(folder):
    folder.write(CONFIG, "root: docs/talks\noutline: plan.md\nconfirmed_headings: [Beschlossen]")
    assert "## Beschlossen\n" in folder.read(folder.guard("new", "缓存").stdout.strip())
    assert folder.report("status")["discussions"][0]["path"] == f"docs/talks/{TODAY}/缓存"


@pytest.mark.parametrize(
    ("words", "offers"),
    [
        ("de", ["decide"]),
        ("decide 2026", ["2026-01-30/cache-design"]),
        ("check --strict ca", ["cache-design"]),
        ("-C .discuss ack ca", ["cache-design"]),
        ("-C missing log zz", []),
    ],
)
def test_completion(repo, words, offers):
    repo.edit()
    env = {"_DISCUSS_GUARD_COMPLETE": "bash_complete", "COMP_WORDS": f"discuss-guard {words}"}
    done = repo.installed(env=env | {"COMP_CWORD": str(len(words.split()))})
    assert (done.stdout.split(), done.stderr) == ([f"plain,{offer}" for offer in offers], "")
