"""outdated-record, for a successor that is lost and for a decision whose item is dropped."""

import pytest

from helpers import KEY, OUTLINE, confirmed


@pytest.mark.parametrize("folder_name", ["docs/adr", f".discuss/{KEY}/decisions"])
@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_lost_successor(repo, folder_name, is_deleted):
    old, new = f"{folder_name}/0001-a.md", f"{folder_name}/0002-b.md"
    repo.write(OUTLINE, "# Topic\n")
    repo.write(old, "# A\n\nStatus: Superseded by ADR-0002\n")
    repo.write(new, "# B\n\nStatus: Accepted\n")
    repo.commit()
    assert repo.findings("--all") == []
    repo.write(new, "# B\n\nStatus: Rejected\n")
    if is_deleted:
        (repo.path / new).unlink()
    (finding,) = repo.findings()
    assert (finding["rule"], finding["path"]) == ("outdated-record", old)
    assert ("does not exist" if is_deleted else "is rejected") in finding["message"]
    repo.commit()
    assert [each["path"] for each in repo.findings("--all")] == [old]


@pytest.mark.parametrize("successor", ["[RFC](https://example.com/rfc)", "[the plan](../plan.md)", "the new design"])
def test_a_successor_that_is_no_decision(repo, successor):
    repo.write("docs/plan.md", "# Plan\n")
    repo.write("docs/adr/0001-a.md", f"# A\n\nStatus: Superseded by {successor}\n")
    assert repo.findings("--all") == []


@pytest.mark.parametrize("is_shared", [False, True])
def test_retiring_is_offered_unless_another_item_rests_on_the_record(repo, is_shared):
    repo.write(OUTLINE, confirmed("Use Redis for the cache"))
    repo.guard("decide", KEY, "--item", "Redis", "--why", "It is fast.")
    (record,) = (repo.path / ".discuss" / KEY / "decisions").iterdir()
    if is_shared:
        link = f"../../{KEY}/decisions/{record.name}"
        repo.write(".discuss/2026-03-01/other/outline.md", confirmed(f"Keep sessions there too ([D01]({link}))"))
    repo.commit()
    repo.write(OUTLINE, confirmed())
    lines = [line for line in repo.guard("check").stdout.splitlines() if "--status retired" in line]
    assert len(lines) == (0 if is_shared else 1)
    for line in lines:
        repo.paste(f"{line} --why 'We need no cache.'")
        assert repo.findings("--all") == []
