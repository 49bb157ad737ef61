"""The examples in docs/code-scanning.md."""

import json
import re
import sys

import pytest

from helpers import PROJECT, posix_only


def example(host):
    page = (PROJECT / "docs/code-scanning.md").read_text(encoding="utf-8")
    return re.search(rf"(?s)\n## {host}\n.*?```yaml\n(.*?)```", page)[1]


@pytest.mark.parametrize(("host", "schema"), [("GitHub", "vendor.github-workflows"), ("GitLab", "vendor.gitlab-ci")])
def test_an_example_passes_its_hosts_schema(folder, host, schema):
    path = folder.write("example.yml", example(host))
    done = folder.run(sys.executable, "-m", "check_jsonschema", "--builtin-schema", schema, path)
    assert done.returncode == 0, done.stdout + done.stderr


@posix_only
@pytest.mark.parametrize("host", ["GitHub", "GitLab"])
def test_an_examples_command_accepts_findings_but_not_a_shallow_clone(stale_repo, host):
    command = re.search("discuss-guard check .*", example(host))[0]
    report = re.search("(?:sarif_file|codequality): (.*)", example(host))[1]
    assert stale_repo.run("sh", "-ec", command).returncode == 0
    assert json.loads(stale_repo.read(report))
    assert "The outline changed 3 times" in stale_repo.read(report)
    shallow = stale_repo.clone("shallow", "--depth=1")
    assert shallow.run("sh", "-ec", command).returncode != 0
