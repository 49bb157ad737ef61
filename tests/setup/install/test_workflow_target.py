"""The `github` target."""

import pytest
import yaml

WORKFLOW = ".github/workflows/discuss-guard.yml"
AS_0_1_0_WROTE_IT = """\
# Written by `discuss-guard install` (087b6179). Once you edit it, it is left alone.
name: discuss-guard
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  discuss-guard:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: YOUR_ORG/discuss-guard@main
"""


def test_in_a_monorepo_the_workflow_names_the_workspace(repo):
    repo.edit(root="my app/.discuss")
    repo.guard("install", "pre-commit", "git", "github", cwd="my app")
    assert 'working-directory: "my app"' in repo.read(".github/workflows/discuss-guard.yml")
    schema = ("--builtin-schema", "vendor.github-workflows")
    assert repo.run("check-jsonschema", *schema, ".github/workflows/discuss-guard.yml").returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "is_removed"),
    [
        ("@v5", "@v6", True),
        ("@v5", "@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0", True),
        ("@v5", "@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # ratchet:actions/checkout@v5", True),
        ("YOUR_ORG/discuss-guard@main", "acme/discuss-guard@be23e03 # main", True),
        ("@v5", "@v5  # ask Sam before you change this", False),
        ("actions/checkout@v5", "acme/checkout@v5", False),
    ],
)
def test_only_a_new_version_or_owner_is_no_edit(repo, old, new, is_removed):
    repo.write(WORKFLOW, AS_0_1_0_WROTE_IT.replace(old, new))
    repo.guard("uninstall")
    assert (WORKFLOW not in repo.files()) == is_removed


def triggers(repo):
    return yaml.safe_load(repo.read(WORKFLOW))[True]  # YAML reads the key `on` as true


def test_it_also_runs_on_a_push_to_the_default_branch(repo):
    repo.git("branch", "-m", "trunk")
    repo.commit()
    clone = repo.clone("clone")
    for each, branches in ((repo, ["main", "master"]), (clone, ["trunk"])):
        each.guard("install", "github")
        assert triggers(each) == {"pull_request": None, "merge_group": None, "push": {"branches": branches}}


def test_an_unedited_workflow_of_an_earlier_release_gains_the_push_and_keeps_its_pins(repo):
    repo.write(WORKFLOW, AS_0_1_0_WROTE_IT.replace("YOUR_ORG/discuss-guard@main", "acme/discuss-guard@be23e03"))
    repo.guard("install", "github")
    assert "push" in triggers(repo)
    assert "acme/discuss-guard@be23e03" in repo.read(WORKFLOW)
    repo.guard("uninstall")
    assert WORKFLOW not in repo.files()


def test_an_edited_workflow_is_not_upgraded(repo):
    repo.write(WORKFLOW, AS_0_1_0_WROTE_IT + "# Ours\n")
    repo.guard("install", "github")
    assert repo.read(WORKFLOW) == AS_0_1_0_WROTE_IT + "# Ours\n"
