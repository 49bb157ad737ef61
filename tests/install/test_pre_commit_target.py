"""The `pre-commit` target."""

import pytest

PRE_COMMIT = ".pre-commit-config.yaml"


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
