"""The `pre-commit` target."""

import pytest

from helpers import assert_refused

PRE_COMMIT = ".pre-commit-config.yaml"
USERS_CONFIG = "repos:\n  - repo: meta\n    hooks:\n      - id: identity\n"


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


def test_a_yml_config_is_used_and_not_hidden(repo):
    repo.write(".pre-commit-config.yml", USERS_CONFIG)
    repo.guard("install", "pre-commit")
    assert PRE_COMMIT not in repo.files()
    assert "id: discuss-guard" in repo.read(".pre-commit-config.yml")


def test_the_config_that_gits_hook_names_is_used(repo):
    repo.write("ci/hooks.yaml", USERS_CONFIG)
    repo.run("pre-commit", "install", "--config", "ci/hooks.yaml")
    repo.guard("install", "pre-commit")
    assert "ok      pre-commit: Installed in ci/hooks.yaml" in repo.guard("doctor").stdout


def test_the_entry_for_prek_toml_is_printed_and_then_found(repo):
    repo.write("prek.toml", "")
    printed = repo.guard("install", "pre-commit").stdout
    assert PRE_COMMIT not in repo.files()
    repo.write("prek.toml", "\n".join(line for line in printed.splitlines() if line.startswith("      ")))
    assert "The hook in prek.toml is not run by git" in repo.guard("doctor").stdout
    assert "Remove the discuss-guard entry from prek.toml" in repo.guard("uninstall").stdout


def test_an_entry_that_prek_toml_hides_is_a_problem(repo):
    repo.guard("install", "pre-commit")
    repo.write("prek.toml", "")
    assert "is not read, as prek.toml comes first" in repo.guard("doctor").stdout


@pytest.mark.parametrize("config", ["repos: [\t]\n", "repos: [{repo: meta}]\n", "repos: [\n  {repo: meta},\n]\n"])
def test_a_layout_that_we_cannot_edit_is_refused_with_the_entry_to_add(repo, config):
    repo.write(PRE_COMMIT, config)
    assert_refused(repo.guard("install", "pre-commit"), "by hand", "discuss-guard check --staged")


def test_a_config_that_we_created_stays_while_gits_hook_needs_it(repo):
    repo.guard("install", "pre-commit")
    repo.run("pre-commit", "install")
    assert "pre-commit uninstall" in repo.guard("uninstall").stdout
    repo.git("add", ".")
    repo.git("commit", "-m", "Go")
