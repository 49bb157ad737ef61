"""Findings as alerts, which a code host tracks from commit to commit: the SARIF and GitLab reports."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from discuss_guard import __version__
from discuss_guard.check.result import Result
from discuss_guard.reports.fix_commands import Shell, fix_text, shell_for
from discuss_guard.reports.item_lists import item_lines
from discuss_guard.reports.json import as_json
from discuss_guard.rules import all_rules
from discuss_guard.rules.finding import Finding, Rule
from discuss_guard.text.digest import short_hash
from discuss_guard.text.escaping import printable
from discuss_guard.workspace.config import Severity

_MAX_ITEMS = 10
_SARIF_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_TOP = "%SRCROOT%"
_SARIF_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.OFF: "none"}
# A square bracket, or a backslash that would be taken to escape the next character.
_LINK_SYNTAX = r"[\[\]]|\\(?=[\\\[\]])"
_GITLAB_SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor"}


class Alert(NamedTuple):
    """A finding, with what a code host needs to show it and to recognise it again."""

    finding: Finding
    path: str
    """The path from the top of the repository."""
    fingerprint: str
    """Its identity: unique in the report, and the same after a line moves or a count changes."""
    paragraphs: Sequence[str]
    """The message, the items and the first fix. Each is one printable line."""


def alerts_of(results: Sequence[Result]) -> Iterator[Alert]:
    """One alert for each finding, in all the workspaces."""
    occurrences: Counter[str] = Counter()
    for result in results:
        shell = shell_for(result)
        for finding in result.findings:
            path = result.location.prefix + finding.path
            # Code hosts store fingerprints. A change to how they are made reopens every dismissed alert.
            identity = "\0".join([finding.rule.name, path, finding.subject])
            occurrences[identity] += 1
            fingerprint = f"{short_hash(identity)}:{occurrences[identity]}"
            yield Alert(finding, path, fingerprint, _paragraphs(finding, shell))


def _paragraphs(finding: Finding, shell: Shell) -> list[str]:
    paragraphs = [finding.message]
    if finding.items:
        paragraphs += [f"- {line}" for line, _ in item_lines(finding, [finding], _MAX_ITEMS)]
    fix = finding.fixes[0]
    if fix.action and fix.short_form:
        fix = fix.short_form
    paragraphs.append(f"{fix.advice}: {fix_text(fix, shell)}" if fix.action else fix.advice)
    return [printable(paragraph) for paragraph in paragraphs]


def render_sarif(results: Sequence[Result]) -> str:
    """SARIF 2.1.0, which GitHub code scanning reads. All workspaces share one run."""
    driver = {"name": "discuss-guard", "version": __version__, "rules": [_sarif_rule(rule) for rule in all_rules()]}
    run = {
        "tool": {"driver": driver},
        "invocations": [_sarif_invocation(results)],
        "originalUriBaseIds": {_TOP: {"description": _sarif_message("The top of the repository.")}},
        "results": [_sarif_result(alert) for alert in alerts_of(results)],
    }
    return as_json({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def _sarif_rule(rule: Rule) -> dict[str, object]:
    description = _sarif_message(rule.description)
    return {
        "id": rule.name,
        # GitHub requires all three.
        "shortDescription": description,
        "fullDescription": description,
        "help": description,
        "defaultConfiguration": {
            "enabled": rule.default_severity != Severity.OFF,
            "level": _SARIF_LEVELS[rule.default_severity],
        },
    }


def _sarif_invocation(results: Sequence[Result]) -> dict[str, object]:
    """Whether everything could be read, and what could not. Findings alone do not make a run unsuccessful."""
    failures = [printable(failure) for result in results for failure in result.unchecked]
    return {
        "executionSuccessful": not failures,
        "toolExecutionNotifications": [{"level": "error", "message": _sarif_message(failure)} for failure in failures],
    }


def _sarif_result(alert: Alert) -> dict[str, object]:
    finding = alert.finding
    location = {
        "artifactLocation": {"uri": quote(alert.path, errors="surrogateescape"), "uriBaseId": _TOP},
        "region": {"startLine": finding.line},
    }
    return {
        "ruleId": finding.rule.name,
        "level": _SARIF_LEVELS[finding.severity],
        "message": _sarif_message("\n".join(alert.paragraphs)),
        "locations": [{"physicalLocation": location}],
        # GitHub reads no other key.
        "partialFingerprints": {"primaryLocationLineHash": alert.fingerprint},
    }


def _sarif_message(text: str) -> dict[str, str]:
    """A plain text message, in which nothing reads as a link, "[a](b)", or as a placeholder, "{0}"."""
    text = re.sub(_LINK_SYNTAX, r"\\\g<0>", text)
    text = text.replace("{", "{{").replace("}", "}}")
    return {"text": text}


def render_gitlab(results: Sequence[Result]) -> str:
    """The GitLab Code Quality report: one JSON array for all workspaces."""
    failures = [_gitlab_failure(failure, result) for result in results for failure in result.unchecked]
    return as_json([*failures, *map(_gitlab_entry, alerts_of(results))])


def _gitlab_failure(failure: str, result: Result) -> dict[str, object]:
    """The format has only findings, and an empty report would read as a pass."""
    folder = printable(result.location.prefix.removesuffix("/") or ".")
    return {
        "check_name": "unchecked",
        "description": f"Could not check: {printable(failure)}",
        "severity": "blocker",
        "fingerprint": short_hash(f"{folder}\0{printable(failure)}"),
        "location": {"path": folder, "lines": {"begin": 1}},
    }


def _gitlab_entry(alert: Alert) -> dict[str, object]:
    finding = alert.finding
    # A strict JSON parser would refuse the report over bytes that are not UTF-8.
    path = alert.path.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return {
        "check_name": finding.rule.name,
        # GitLab reads no field that describes a rule, so that description comes first here.
        "description": " ".join([finding.rule.description, *alert.paragraphs]),
        "severity": _GITLAB_SEVERITIES[finding.severity],
        "fingerprint": alert.fingerprint,
        "location": {"path": path, "lines": {"begin": finding.line}},
    }
