"""When the count refuses a commit, and when it only warns."""

import pytest

from helpers import CONFIG, KEY, OUTLINE, confirmed

RECORDED = confirmed("Use Redis [D01](decisions/D01-use-redis.md)")


def severity_after(repo, outline, rounds):
    repo.record()
    for round in range(rounds + 1):
        repo.write(OUTLINE, f"{outline}\n## Open\n\n- Question {round}?\n")
        repo.commit()
    return [each["severity"] for each in repo.findings(KEY, "--clock", "git") if each["rule"] == "stale-outline"]


@pytest.mark.parametrize(
    ("outline", "severity"),
    [
        (RECORDED, "warning"),
        (confirmed(), "warning"),
        (RECORDED + "- Encrypt backups\n", "error"),
        ("# Topic\n\n## Confirmed\n\nWe settled on Redis, after all.\n", "error"),
        ("# Topic\n", "error"),
    ],
)
def test_the_threshold_refuses_only_where_an_item_may_be_unrecorded(repo, outline, severity):
    assert severity_after(repo, outline, 3) == [severity]


@pytest.mark.parametrize("config", ["force_threshold: 3", "rules: {stale-outline: error}"])
def test_the_force_threshold_and_the_config_make_it_an_error(repo, config):
    repo.write(CONFIG, config)
    assert severity_after(repo, RECORDED, 3) == ["error"]
