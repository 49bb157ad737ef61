"""How a rule's severity is set."""

from helpers import CONFIG


def test_severity_is_set_per_rule(stale_repo):
    def outcome(config, *args):
        stale_repo.write(CONFIG, config)
        return [f["severity"] for f in stale_repo.findings(*args)], stale_repo.guard("check", *args).returncode

    assert outcome("") == (["error"], 1)
    assert outcome("rules: {stale-outline: warning}") == (["warning"], 0)
    assert outcome("rules: {stale-outline: warning}", "--strict") == (["warning"], 1)
    assert outcome("rules: {stale-outline: warning}\nforce_threshold: 3") == (["error"], 1)
    assert outcome("rules: {stale-outline: off}") == ([], 0)
