"""Ties, boundaries and shortcuts, where a small slip in the logic changes the answer."""

import pytest

from discuss_guard.rules import outdated_record, run_rules
from helpers import KEY, OUTLINE, confirmed, held
from in_memory import FOLDER, discussion

ADR = "docs/adr/0001-store.md"
DECISION = "# Store\n\nStatus: Confirmed\n\nWe run it.\n"


@pytest.mark.parametrize("links", ["[a](D01-old.md) [b](D02-new.md)", "[b](D02-new.md) [a](D01-old.md)"])
def test_of_two_links_the_one_to_a_decision_in_force_wins(links):
    records = {"D01-old.md": DECISION.replace("Confirmed", "Superseded"), "D02-new.md": DECISION}
    (entry,) = discussion(confirmed(f"Use Redis {links}"), records).ledger.entries
    assert entry.record == f"{FOLDER}/D02-new.md"


def test_git_wins_a_tie_between_the_clocks(repo):
    repo.commit_rounds(2)
    repo.record()
    repo.commit()
    repo.hook()
    assert (repo.counts("--clock", "mtime"), repo.counts("--clock", "git")) == ((0, 1), (0, 2))
    assert repo.counts() == (0, 2)


@pytest.mark.parametrize(
    ("old", "new", "is_withdrawn"),
    [
        ("Redis cache tenant prefix", "Redis cache nightly backup", False),
        ("Redis cache tenant prefix shard", "Redis cache nightly backup disk", True),
    ],
)
def test_an_item_that_keeps_half_its_terms_is_reworded(old, new, is_withdrawn):
    records = {"D01-store.md": DECISION}
    before = discussion(confirmed(f"{old} ([D01](D01-store.md))"), records)
    now = discussion(confirmed(new), records, before=before)
    assert bool(run_rules(now, [outdated_record.RULE])) == is_withdrawn


@pytest.mark.parametrize(
    "link",
    [
        f"[a](../../../{ADR})",
        f"[a](/{ADR})",
        f"[a](<../../../{ADR}>)",
        f'[a](../../../{ADR} "Title")',
        f"[a][b]\n\n[b]: ../../../{ADR}",
        f'<a href="../../../{ADR}">a</a>',
        "[[0001-store]]",
    ],
)
def test_each_spelling_of_a_link_to_an_adr_resets_the_count(nearly_stale, link):
    nearly_stale.write(ADR, DECISION)
    nearly_stale.write(OUTLINE, f"# Topic\n\nSee {link}\n")
    assert (nearly_stale.hook(), nearly_stale.saved_count()) == ({}, 0)


@pytest.mark.parametrize(
    "link",
    [
        f"[a](../../../{ADR})",
        "[a](..\\\\..\\\\..\\\\docs/adr/0001-store.md)",
        f"[a](/{ADR})",
        f"[a](</{ADR}>)",
        f"[a][b]\n\n[b]: /{ADR}",
        f'<a href="/{ADR}">a</a>',
        "[[0001-store]]",
    ],
)
def test_deleting_an_adr_touches_the_discussion_however_it_is_linked(repo, link):
    repo.write(ADR, DECISION)
    repo.write(OUTLINE, confirmed(f"Use Redis {link}"))
    repo.commit()
    repo.git("rm", ADR)
    assert [each["key"] for each in repo.report("check", "--staged")["discussions"]] == [KEY]


def test_a_cached_outline_that_is_not_the_snapshots_is_not_used(folder):
    folder.write(f".discuss/{KEY}/D01-store.md", DECISION)
    folder.write(OUTLINE, confirmed("Use Redis ([D01](D01-store.md))"))
    folder.hook()
    (cached,) = folder.path.glob(".discuss/.cache/outline-*")
    first_outline = cached.read_bytes()
    folder.write(OUTLINE, confirmed())
    assert held(folder.hook())
    cached.write_bytes(first_outline)
    assert folder.turns(1) == {}
