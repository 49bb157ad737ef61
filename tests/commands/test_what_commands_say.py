"""Commands say what is so, and raise no false alarm."""

import errno

from discuss_guard.sources.snapshot.cache import Cache
from helpers import KEY, OUTLINE, confirmed

ADR = "# {}\n\n## Status\n\nAccepted\n\n## Context\n\n{}\n"


def test_an_empty_git_folder_is_no_repository(folder):
    (folder.path.parent / ".git").mkdir()
    assert folder.guard("decide", "--adr", "Use Redis", "--why", "a").returncode == 0
    assert list(folder.files()) == ["docs/adr/0001-use-redis.md"]


def test_decide_needs_no_writable_cache(repo, monkeypatch):
    def refuse(cache):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Cache, "_create_folder", refuse)
    unusable = {"XDG_CACHE_HOME": str(repo.write("a-file", ""))}
    assert repo.guard("decide", "--adr", "Use Redis", "--why", "a", env=unusable).returncode == 0
    repo.edit()
    assert repo.guard("decide", "--adr", "Use Kafka", "--why", "a", env=unusable).returncode == 0


def test_renumbering_makes_no_old_fault_new(repo):
    repo.write("docs/adr/0001-a.md", ADR.format("1. Use Redis", "See [this](gone.md)."))
    repo.write("docs/adr/0001-b.md", ADR.format("1. Use Kafka", "Logs."))
    repo.commit()
    assert repo.guard("renumber", "docs/adr/0001-a.md").returncode == 0
    assert repo.findings() == []
    assert repo.rules("--all") == ["broken-link"]
    assert "Checked 2 ADRs:" in repo.guard("check", "--all").stdout


def test_the_fix_for_a_duplicate_has_a_fitting_commit_message(repo):
    repo.write("docs/adr/0001-a.md", ADR.format("1. Use Redis", "Speed."))
    repo.write("docs/adr/0001-b.md", ADR.format("1. Use Kafka", "Logs."))
    repo.commit()
    assert "git commit -m 'Renumber a decision'" in repo.guard("check", "--all", "--clock", "git").stdout


def test_superseding_names_the_item_that_stays_confirmed(repo):
    repo.write(OUTLINE, confirmed())
    repo.guard("decide", KEY, "--add", "Use Redis", "--why", "a")
    said = repo.guard("decide", KEY, "--add", "Use Valkey", "--supersedes", "1", "--why", "b").stdout
    heading = "Still confirmed, although its decision is superseded:\n"
    item, advice = said.partition(heading)[2].splitlines()[:2]
    assert ("Use Redis" in item, "--replaces" in advice) == (True, True)
    done = repo.guard("decide", KEY, "--add", "Use Memcached", "--replaces", "Valkey", "--why", "c")
    assert (done.returncode, heading in done.stdout) == (0, False)


def test_list_finds_an_item_until_it_is_recorded(folder):
    folder.write(OUTLINE, confirmed("Turn on WAL", "Use Redis"))
    point = {"section": "confirmed", "text": "Turn on WAL", "path": OUTLINE, "line": 5}
    assert folder.report("list", "WAL")["points"] == [point]
    for word in ("WAL", "kafka"):
        assert folder.guard("list", word).stdout.startswith("No decisions yet.")
    folder.guard("decide", KEY, "--item", "WAL", "--why", "a")
    assert folder.report("list", "WAL")["points"] == []


def test_a_finished_discussion_is_not_called_active(folder):
    folder.write(OUTLINE, confirmed("Use Redis"))
    assert "(active)" in folder.guard("status").stdout
    folder.write(OUTLINE, confirmed("Use Redis").replace("## ", "Status: Done\n\n## "))
    assert folder.status()["finished"]
    assert "(active)" not in folder.guard("status").stdout
