"""An item whose link to a record is broken."""

import pytest

from discuss_guard.reports.item_lists import item_hint
from helpers import CONFIG, KEY, OUTLINE, confirmed
from in_memory import discussion, states

SIBLING = {"decisions/D02-sessions.md": "# Sessions\n\nWe use Redis for sessions too.\n"}
RENAMED = {"decisions/D07-store.md": "# Store\n\nWe run it.\n"}
ITEM = "Use Redis ([D01](decisions/D01-store.md))"


@pytest.mark.parametrize(
    ("item", "target"), [(ITEM, "decisions/D01-store.md"), ("Use Redis [[D01-store]]", "D01-store.md")]
)
def test_a_similar_sibling_does_not_take_over_from_a_deleted_record(item, target):
    assert states(confirmed("Use Redis"), SIBLING) == ["matched"]
    (entry,) = discussion(confirmed(item), SIBLING).ledger.entries
    assert (entry.state, entry.broken_link) == ("unrecorded", target)


def test_it_can_be_waived(repo):
    repo.write(OUTLINE, confirmed(ITEM))
    repo.guard("ack", KEY, "--item", "Redis", "--reason", "A fact")
    assert repo.status()["items"][0]["state"] == "waived"


@pytest.mark.parametrize("link", ["[code](../../../src/gone.py)", "[plan](plan.png)", "[[Glossary]]"])
def test_a_broken_link_to_something_that_is_no_record_does_not_stop_matching(link):
    others = {"decisions/D02-a.md": "# A\n\nWe use Redis: see the code, the plan and the glossary.\n"}
    assert states(confirmed(f"Use Redis {link}"), others) == ["matched"]


def test_the_hint_is_the_link_that_clears_the_finding():
    found = discussion(confirmed(ITEM), RENAMED)
    assert item_hint(found.unrecorded[0], found) == "Its link is broken. Change the link to decisions/D07-store.md"
    assert states(confirmed(ITEM.replace("D01-", "D07-")), RENAMED) == ["linked"]


def test_without_a_suggestion_the_hint_names_the_broken_link():
    found = discussion(confirmed(ITEM), SIBLING)
    assert item_hint(found.unrecorded[0], found) == "Its link to decisions/D01-store.md leads to no file."


@pytest.mark.parametrize("rules", ["{}", "{broken-link: 'off'}"])
def test_each_report_gives_the_suggestion_once(repo, rules):
    repo.write(CONFIG, f"unrecorded_threshold: 1\nrules: {rules}")
    repo.write(OUTLINE, confirmed(ITEM))
    repo.write(f".discuss/{KEY}/decisions/D07-store.md", "# Store\n\nWe run it.\n")
    for output in (
        repo.hook()["reason"],
        repo.guard("check").stdout,
        repo.guard("check", "--format", "markdown").stdout,
    ):
        assert output.count("D07-store.md") == 1


@pytest.mark.parametrize("folder", ["docs/adr", ".adr", ".github/adr"])
def test_a_note_does_not_take_over_from_a_deleted_adr(repo, folder):
    repo.write(CONFIG, f"adr_dirs: [{folder}]")
    repo.write(OUTLINE, confirmed(f"Use Redis ([decision](../../../{folder}/0001-store.md))"))
    repo.write(f".discuss/{KEY}/notes/talk.md", "We use Redis, as decided.\n")
    assert repo.status()["items"][0]["state"] == "unrecorded"
