"""The two reports that a code host tracks from commit to commit."""

import json
import re
import sys
from urllib.parse import unquote

import pytest
from sarif.loader import load_sarif_file

from discuss_guard.rules import all_rules
from helpers import KEY, OUTLINE, confirmed, posix_only

DESCRIPTIONS = {rule.name: rule.description for rule in all_rules()}
both_formats = pytest.mark.parametrize("format_", ["sarif", "gitlab"])


def printed(repo, format_, *args):
    done = repo.guard("check", "--format", format_, *args)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def sarif_run(output):
    (run,) = json.loads(output)["runs"]
    return run


def as_shown(message):
    """The text that a SARIF viewer shows."""
    return re.sub(r"\\([\\\[\]])|([{}])\2", r"\1\2", message["text"])


def from_sarif(result):
    location = result["locations"][0]["physicalLocation"]
    return {
        "rule": result["ruleId"],
        "path": unquote(location["artifactLocation"]["uri"]),
        "line": location["region"]["startLine"],
        "text": as_shown(result["message"]),
        "fingerprint": result["partialFingerprints"]["primaryLocationLineHash"],
    }


def from_gitlab(entry):
    return {
        "rule": entry["check_name"],
        "path": entry["location"]["path"],
        "line": entry["location"]["lines"]["begin"],
        "text": entry["description"],
        "fingerprint": entry["fingerprint"],
    }


def alerts(repo, format_, rule, *args):
    """One rule's entries, in the same shape for both formats."""
    output = printed(repo, format_, *args)
    if format_ == "sarif":
        entries = map(from_sarif, sarif_run(output)["results"])
    else:
        entries = map(from_gitlab, json.loads(output))
    return [entry for entry in entries if entry["rule"] == rule]


@pytest.fixture
def untidy_repo(stale_repo):
    """It has errors and warnings, with and without items."""
    stale_repo.write(OUTLINE, confirmed("Use Redis", "Shard by tenant", "Expire hourly") + "\n[Why](gone.md)\n")
    stale_repo.commit()
    assert {"stale-outline", "unrecorded-decision", "broken-link"} <= set(stale_repo.rules())
    return stale_repo


def test_sarif_tools_reads_every_finding_back(untidy_repo, tmp_path):
    path = tmp_path / "report.sarif"
    path.write_text(printed(untidy_repo, "sarif"))
    records = load_sarif_file(str(path)).get_records()
    for record, finding in zip(records, untidy_repo.findings(), strict=True):
        assert (record["Tool"], record["Code"]) == ("discuss-guard", finding["rule"])
        assert (record["Location"], record["Line"]) == (finding["path"], finding["line"])
        assert record["Severity"] == finding["severity"]
        assert record["Description"].startswith(finding["message"])


def test_sarif_describes_every_rule_and_findings_are_no_failure_to_run(untidy_repo):
    run = sarif_run(printed(untidy_repo, "sarif"))
    for field in ("shortDescription", "fullDescription", "help"):
        assert {rule["id"]: as_shown(rule[field]) for rule in run["tool"]["driver"]["rules"]} == DESCRIPTIONS
    assert run["invocations"] == [{"executionSuccessful": True, "toolExecutionNotifications": []}]


def test_gitlab_has_an_entry_for_every_finding(untidy_repo):
    entries = json.loads(printed(untidy_repo, "gitlab"))
    for entry, finding in zip(entries, untidy_repo.findings(), strict=True):
        assert entry["check_name"] == finding["rule"]
        assert entry["location"] == {"path": finding["path"], "lines": {"begin": finding["line"]}}
        assert entry["severity"] == {"error": "major", "warning": "minor"}[finding["severity"]]
        assert entry["description"].startswith(f"{DESCRIPTIONS[finding['rule']]} {finding['message']}")
        assert entry["description"].endswith(finding["fix"])


def test_nothing_to_check_is_still_a_document(repo):
    assert sarif_run(printed(repo, "sarif"))["results"] == []
    assert json.loads(printed(repo, "gitlab")) == []


@posix_only
def test_what_could_not_be_read_is_no_clean_run(repo, tmp_path):
    outline = repo.edit()
    outline.rename(tmp_path / "outside.md")
    outline.symlink_to(tmp_path / "outside.md")
    done = repo.guard("check", "--format", "sarif")
    (invocation,) = sarif_run(done.stdout)["invocations"]
    (notification,) = invocation["toolExecutionNotifications"]
    assert (done.returncode, invocation["executionSuccessful"], notification["level"]) == (2, False, "error")
    assert OUTLINE in notification["message"]["text"]
    done = repo.guard("check", "--format", "gitlab")
    (entry,) = json.loads(done.stdout)
    assert (done.returncode, entry["check_name"], entry["severity"]) == (2, "unchecked", "blocker")
    assert OUTLINE in entry["description"]
    assert OUTLINE in done.stderr


@both_formats
def test_a_monorepo_is_one_document_with_paths_from_the_top(repo, format_):
    for app in ("one", "two"):
        repo.commit_rounds(3, root=f"{app}/.discuss")
    for app in ("one", "two"):
        repo.edit(root=f"{app}/.discuss")
    repo.git("add", ".")
    one, two = alerts(repo, format_, "stale-outline", "--staged")
    assert (one["path"], two["path"]) == (f"one/{OUTLINE}", f"two/{OUTLINE}")
    assert one["fingerprint"] != two["fingerprint"]
    assert "-C two decide" in two["text"]
    (alone,) = alerts(repo, format_, "stale-outline", "-C", "two")
    assert (alone["path"], alone["fingerprint"]) == (two["path"], two["fingerprint"])


@both_formats
def test_a_fingerprint_survives_a_moved_line_and_a_new_neighbour(repo, format_):
    repo.write(OUTLINE, "[a](gone.md)\n")
    (before,) = alerts(repo, format_, "broken-link")
    repo.write(OUTLINE, "[b](other.md)\n\n[a](gone.md)\n")
    neighbour, after = alerts(repo, format_, "broken-link")
    assert (before["line"], after["line"]) == (1, 3)
    assert before["fingerprint"] == after["fingerprint"] != neighbour["fingerprint"]


@both_formats
def test_a_fingerprint_survives_a_changed_count(stale_repo, format_):
    (before,) = alerts(stale_repo, format_, "stale-outline")
    stale_repo.commit_rounds(1)
    (after,) = alerts(stale_repo, format_, "stale-outline")
    assert before["text"] != after["text"]
    assert before["fingerprint"] == after["fingerprint"]


@both_formats
def test_equal_findings_are_numbered_and_fingerprints_never_change(repo, format_):
    repo.write(OUTLINE, "[a](gone.md)\n\n[a](gone.md)\n")
    fingerprints = [alert["fingerprint"] for alert in alerts(repo, format_, "broken-link")]
    assert fingerprints == ["72fb13f66c5ad1e5:1", "72fb13f66c5ad1e5:2"]


@both_formats
def test_the_items_are_bounded_and_the_fix_follows(repo, format_):
    repo.write(OUTLINE, confirmed("Use Redis", *(f"Choice {number} {'long ' * 200}" for number in range(49))))
    (alert,) = alerts(repo, format_, "unrecorded-decision")
    text = " ".join(alert["text"].split())
    assert "- line 5: Use Redis - line 6: Choice 0 long" in text
    assert text.count("- line ") == 10
    assert "- and 40 more" in text
    assert f"discuss-guard decide {KEY} --item" in alert["text"]
    assert len(alert["text"]) < 6000


@posix_only
@both_formats
@pytest.mark.parametrize(
    "text", ["##[error]x", "x\n::error::y", "\x1b[31mx\x07", "\u202ex", "{0} [a](1) \\[b\\](2)", "50%20 #?: 缓存"]
)
def test_hostile_text_stays_text(repo, format_, text):
    path = f".discuss/{text}/outline.md"
    repo.write(path, confirmed(*(f"`` {text} `` {number}" for number in range(3))))
    output = printed(repo, format_)
    assert re.fullmatch("[ -~\n]*", output)
    assert not re.search(r"(?m)##\[|^\s*::", output)
    (alert,) = alerts(repo, format_, "unrecorded-decision")
    assert alert["path"] == path
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]|\n::", alert["text"])


def test_a_sarif_message_has_no_link_and_no_placeholder(repo):
    text = r"{0} [a](1) \[b\](2) c\d"
    repo.write(OUTLINE, confirmed(f"`{text}`", "Use Redis", "Expire hourly"))
    results = sarif_run(printed(repo, "sarif"))["results"]
    (message,) = [result["message"] for result in results if result["ruleId"] == "unrecorded-decision"]
    assert r"{{0}} \[a\](1) \\\[b\\\](2) c\d" in message["text"]
    assert text in as_shown(message)


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not UTF-8")
def test_a_path_with_reserved_characters_and_a_stray_byte(repo):
    repo.write(".discuss/a b#%é\udcff/outline.md", "[a](gone.md)\n")
    location = sarif_run(printed(repo, "sarif"))["results"][0]["locations"][0]["physicalLocation"]
    assert location["artifactLocation"]["uri"] == ".discuss/a%20b%23%25%C3%A9%FF/outline.md"
    (alert,) = alerts(repo, "gitlab", "broken-link")
    assert alert["path"] == ".discuss/a b#%é\ufffd/outline.md"
