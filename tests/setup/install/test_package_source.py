"""Naming the repository that the package was installed from."""

import json

import yaml

from discuss_guard.setup.install.package_source import package_source
from helpers import Repo

PRE_COMMIT = ".pre-commit-config.yaml"


def test_an_installation_from_a_git_url_names_that_url_without_its_credentials(repo, tmp_path, monkeypatch):
    origin = {"url": "https://me:token@github.com/an-org/discuss-guard.git", "vcs_info": {"commit_id": "abc123"}}
    Repo(tmp_path).write("discuss_guard-1.dist-info/direct_url.json", json.dumps(origin))
    Repo(tmp_path).write("discuss_guard-1.dist-info/METADATA", "Name: discuss-guard\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert package_source() == ("https://github.com/an-org/discuss-guard", "abc123")
    repo.guard("install", "github", "pre-commit", env={"PYTHONPATH": str(tmp_path)})
    assert "uses: an-org/discuss-guard@abc123" in repo.read(".github/workflows/discuss-guard.yml")
    assert yaml.safe_load(repo.read(PRE_COMMIT))["repos"][0]["rev"] == "abc123"
