"""The Action, from real shallow clones and with event files."""

import contextlib
import io
import json
import os
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest
import yaml

from discuss_guard.action.__main__ import main
from helpers import KEY, OUTLINE, PROJECT, Repo, confirmed, posix_only

ZEROS = "0" * 40
ACTION = yaml.safe_load((PROJECT / "action.yml").read_text())


def run_in_process(checkout, environment):
    stdout = io.StringIO()
    with checkout.entered(environment), contextlib.redirect_stdout(stdout):
        return subprocess.CompletedProcess([], main(), stdout.getvalue(), "")


def run(checkout, event, command=None, env=None, **inputs):
    temp = checkout.path.parent / f"runner-{len(os.listdir(checkout.path.parent))}"
    Repo(temp).write("event.json", json.dumps({"repository": {"default_branch": "main"}, **event}))
    variables = {
        "GITHUB_EVENT_PATH": "event.json",
        "GITHUB_OUTPUT": "output",
        "GITHUB_STEP_SUMMARY": "summary",
        "RUNNER_TEMP": "",
    }
    environment = {name: str(temp / file) for name, file in variables.items()} | (env or {})
    for variable, expression in ACTION["runs"]["steps"][0]["env"].items():
        name = expression.split("inputs.")[1].split()[0]
        environment[variable] = inputs.get(name.replace("-", "_"), ACTION["inputs"][name]["default"])
    done = checkout.run(*command, env=environment) if command else run_in_process(checkout, environment)
    assert (temp / "output").exists(), done.stdout + done.stderr
    outputs = dict(line.split("=", 1) for line in (temp / "output").read_text().splitlines())
    annotations = [line for line in done.stdout.splitlines() if line.lstrip().startswith("::")]
    summary = (temp / "summary").read_text(encoding="utf-8")
    return SimpleNamespace(
        code=done.returncode, log=done.stdout, outputs=outputs, annotations=annotations, summary=summary
    )


def keys(result):
    with open(result.outputs["report"]) as file:
        return [found["key"] for found in json.load(file)["discussions"]]


@pytest.fixture
def origin(repo):
    """main has an old stale discussion, and the branch `topic` makes another one stale."""
    repo.commit_rounds(4, "old")
    repo.commit_rounds(1)
    repo.git("checkout", "-b", "topic")
    repo.commit_rounds(3)
    repo.git("checkout", "main")
    return repo


def shallow(origin, ref):
    """As actions/checkout does it."""
    checkout = Repo.create(origin.path.parent / "checkout")
    checkout.git("remote", "add", "origin", origin.path.as_uri())
    checkout.git("fetch", "--depth=1", "origin", f"+{ref}:refs/remotes/origin/checked-out")
    checkout.git("checkout", "--detach", "origin/checked-out")
    return checkout


def test_pull_request_at_its_synthetic_merge(origin):
    base, head = origin.git("rev-parse", "main", "topic").split()
    origin.commit_rounds(1, "old")  # main moves on, and the event's base lags
    origin.git("checkout", "--detach")
    origin.git("merge", "--no-ff", "topic")
    origin.git("update-ref", "refs/pull/1/merge", "HEAD")
    result = run(shallow(origin, "refs/pull/1/merge"), {"pull_request": {"base": {"sha": base}, "head": {"sha": head}}})
    assert (result.code, keys(result)) == (1, [KEY])
    assert list(result.outputs.items())[:3] == [("passed", "false"), ("errors", "1"), ("warnings", "0")]
    (annotation,) = result.annotations
    assert annotation.startswith(f"::error file={OUTLINE},line=1,title=stale-outline::The outline changed 3 times")
    assert "    discuss-guard decide " in result.summary


@pytest.mark.parametrize("kind", ["push", "new branch", "force push", "merge_group", "pull_request"])
def test_the_base_comes_from_the_event(origin, kind):
    main = origin.git("rev-parse", "main")
    event = {
        "push": {"before": origin.git("rev-parse", "topic~1")},
        "new branch": {"before": ZEROS},
        "force push": {"before": "f" * 40, "forced": True},
        "merge_group": {"merge_group": {"base_sha": main}},
        "pull_request": {"before": origin.git("rev-parse", "topic"), "pull_request": {"base": {"sha": main}}},
    }[kind]
    result = run(shallow(origin, "topic"), {"ref": "refs/heads/topic", **event})
    assert (result.code, keys(result)) == (1, [KEY])


@pytest.mark.parametrize("before", [ZEROS, "f" * 40])
def test_a_default_branch_with_no_base_is_checked_whole(origin, before):
    assert keys(run(shallow(origin, "main"), {"ref": "refs/heads/main", "before": before})) == [KEY, "old"]


def test_inputs(origin):
    checkout = origin.clone("single", "--depth=1", "--branch=topic")
    assert keys(run(checkout, {}, base="origin/main")) == keys(run(checkout, {}, base="main")) == [KEY]
    assert keys(run(checkout, {}, base="main", all="true")) == [KEY, "old"]
    lenient = run(checkout, {}, fail="false")
    assert (lenient.code, lenient.outputs["passed"]) == (0, "false")
    assert run(checkout, {}, threshold="4").outputs["passed"] == "true"
    for name, value in {
        "base": "$(touch x)",
        "strict": "yes",
        "threshold": "x",
        "clock": "x",
        "working_directory": "x",
    }.items():
        result = run(checkout, {}, fail="false", **{name: value})
        assert (result.code, result.outputs) == (2, {"passed": "false"})
        assert value in result.annotations[0]


def test_a_checkout_that_cannot_be_deepened_is_no_pass(origin):
    checkout = shallow(origin, "topic")
    checkout.git("remote", "set-url", "origin", (origin.path / "gone").as_uri())
    result = run(checkout, {"before": ZEROS}, fail="false")
    assert result.code == 2
    assert "fetch-depth: 0" in result.annotations[0]
    assert "Could not check" in result.summary


def test_a_checkout_that_another_user_owns(origin):
    assert run(origin, {}, env={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}, all="true").outputs["errors"] == "1"


def test_each_finding_has_an_annotation_with_its_items(repo):
    repo.write("app/.discuss/a,b%/outline.md", confirmed(*(f"100% {n}" for n in range(17))))
    repo.write("app/.discuss/z/outline.md", "[x](gone.md)")
    repo.commit()
    result = run(repo, {}, working_directory="app", strict="true")
    places = [annotation.split(",title")[0] for annotation in result.annotations]
    assert result.code == 1
    assert sorted(places) == [
        "::warning file=app/.discuss/a%2Cb%25/outline.md,line=5",
        "::warning file=app/.discuss/z/outline.md,line=1",
    ]
    assert "100%25 0%0A" in result.annotations[0]
    assert "line 21: 100% 16" in result.summary


def test_the_summary_stays_under_githubs_limit(repo):
    repo.write(OUTLINE, "".join(f"[x]({'gone' * 40}{n}.md)\n" for n in range(5000)))
    repo.commit()
    summary = run(repo, {}).summary
    assert len(summary.encode()) < 1 << 20
    assert "more, which the log lists" in summary


@posix_only
def test_the_step_itself_installs_and_runs_from_a_copy_without_git(origin, source_copy):
    checkout = shallow(origin, "topic")
    checkout.write("json.py", "raise SystemExit('the checkout is on the import path')")
    command = ("bash", "-eo", "pipefail", "-c", ACTION["runs"]["steps"][0]["run"])
    variables = {"GITHUB_ACTION_PATH": str(source_copy), "RUNNER_OS": "Linux", "PIP_USER": "1", "PIP_TARGET": "jobs"}
    result = run(checkout, {"before": ZEROS}, command, variables)
    assert (result.code, keys(result)) == (1, [KEY])
    assert result.outputs.keys() == ACTION["outputs"].keys()


@posix_only
def test_an_old_python_finds_a_newer_one_in_the_tool_cache(tmp_path, monkeypatch):
    find_python = runpy.run_path(PROJECT / "scripts/run_action.py")["find_python"]
    monkeypatch.setattr(sys, "version_info", (3, 10, 12))
    monkeypatch.setenv("RUNNER_TOOL_CACHE", str(tmp_path))
    Repo(tmp_path).write("Python/3.10.4/x64/bin/python3", "#!/bin/sh\nexit 1\n").chmod(0o755)
    assert find_python() is None
    newer = Repo(tmp_path).write("Python/3.12.1/x64/bin/python3", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    newer.chmod(0o755)
    assert find_python() == str(newer)


def test_a_rebased_branch_is_not_blamed_for_the_default_branchs_changes(origin):
    before = origin.git("rev-parse", "topic")
    origin.commit_rounds(1, "old")
    origin.git("rebase", "main", "topic")
    assert keys(run(origin.clone("rebased"), {"ref": "refs/heads/topic", "before": before})) == [KEY]


def test_workspaces_below_the_top_are_no_silent_pass(repo):
    repo.commit_rounds(4, root="one/.discuss")
    assert run(repo, {}).code == 1
    repo.commit_rounds(1, root="two/.discuss")
    assert "one, two" in run(repo, {}).annotations[0]


@pytest.mark.parametrize(
    ("checked_out", "base", "code"), [("main", "main", 2), ("main", "main~1", 2), ("topic", "main", 1)]
)
def test_pull_request_target_is_refused_unless_head_holds_the_pull_request(origin, checked_out, base, code):
    base_id, head_id = origin.git("rev-parse", base, "topic").split()
    event = {"pull_request": {"base": {"sha": base_id}, "head": {"sha": head_id}}}
    assert run(shallow(origin, checked_out), event, env={"GITHUB_EVENT_NAME": "pull_request_target"}).code == code


def test_the_summary_has_the_digest_on_a_pass_too(repo):
    repo.write(OUTLINE, confirmed("Encrypt at rest"))
    before = repo.commit()
    repo.write(OUTLINE, confirmed())
    repo.commit()
    result = run(repo, {"before": before})
    assert result.code == 0
    assert "| **Item withdrawn** | Encrypt at rest<br>No record |" in result.summary
    assert repo.read(result.outputs["summary"]).strip() == result.summary.strip()


@pytest.mark.parametrize(("age", "is_shallow"), [(0, True), (150, False)])
def test_a_shallow_checkout_is_deepened_only_as_far_as_the_discussion_reaches(repo, age, is_shallow):
    repo.commit()
    repo.add_empty_commits(300)
    repo.commit_rounds(3)
    repo.add_empty_commits(age + 1)
    before = repo.git("rev-parse", "HEAD")
    repo.commit_rounds(1)
    checkout = shallow(repo, "main")
    result = run(checkout, {"before": before, "ref": "refs/heads/main"})
    assert (result.code, keys(result)) == (1, [KEY])
    assert (int(checkout.git("rev-list", "--count", "HEAD")) < 300) == is_shallow


def test_a_base_far_behind_is_reached(repo):
    repo.commit_rounds(1, "old")
    repo.git("checkout", "-b", "topic")
    repo.add_empty_commits(150)
    repo.commit_rounds(4)
    repo.git("checkout", "main")
    repo.commit_rounds(3, "old")
    repo.add_empty_commits(150)
    event = {"pull_request": {"base": {"sha": repo.git("rev-parse", "main")}}}
    assert keys(run(shallow(repo, "topic"), event)) == [KEY]


def test_a_repository_with_only_adrs_gets_its_findings_and_the_decisions_that_apply(repo):
    repo.write("docs/adr/0001-a.md", "# 1. Use Redis\n\nApplies to: `src/`\n")
    repo.commit()
    repo.git("checkout", "-b", "topic")
    repo.write("docs/adr/0002-b.md", "# 2. Log as JSON\n")
    repo.write("src/cache.py", "x")
    repo.commit()
    repo.git("checkout", "main")
    repo.write("docs/adr/0002-c.md", "# 2. Use S3\n")
    repo.commit()
    checkout = shallow(repo, "topic")
    result = run(checkout, {}, base="origin/main", strict="true")
    assert (result.code, result.outputs["warnings"]) == (1, "1"), result.log
    assert "docs/adr/0002-b.md" in result.annotations[0]
    assert all(text in result.summary for text in ("Decision added", "Log as JSON", "Use Redis", "src/cache.py"))
    assert not (checkout.path / ".discuss").exists()
