"""The `github` target."""


def test_in_a_monorepo_the_workflow_names_the_workspace(repo):
    repo.edit(root="my app/.discuss")
    repo.guard("install", "pre-commit", "git", "github", cwd="my app")
    assert 'working-directory: "my app"' in repo.read(".github/workflows/discuss-guard.yml")
    schema = ("--builtin-schema", "vendor.github-workflows")
    assert repo.run("check-jsonschema", *schema, ".github/workflows/discuss-guard.yml").returncode == 0
