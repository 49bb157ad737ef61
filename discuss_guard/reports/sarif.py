"""The SARIF 2.1.0 report, which GitHub code scanning reads. All workspaces share one run."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from discuss_guard import __version__
from discuss_guard.check.result import Result
from discuss_guard.reports.alerts import Alert, alerts_of
from discuss_guard.reports.json import as_json
from discuss_guard.rules import RULES
from discuss_guard.rules.finding import Rule
from discuss_guard.text.escaping import printable
from discuss_guard.workspace.config import Severity

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_TOP = "%SRCROOT%"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.OFF: "none"}
# A square bracket, or a backslash that would be taken to escape the next character.
_LINK_SYNTAX = r"[\[\]]|\\(?=[\\\[\]])"


def render(results: Sequence[Result]) -> str:
    driver = {"name": "discuss-guard", "version": __version__, "rules": [_rule(rule) for rule in RULES]}
    run = {
        "tool": {"driver": driver},
        "invocations": [_invocation(results)],
        "originalUriBaseIds": {_TOP: {"description": _message("The top of the repository.")}},
        "results": [_sarif_result(alert) for alert in alerts_of(results)],
    }
    return as_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> dict[str, object]:
    description = _message(rule.description)
    return {
        "id": rule.name,
        # GitHub requires all three.
        "shortDescription": description,
        "fullDescription": description,
        "help": description,
        "defaultConfiguration": {
            "enabled": rule.default_severity != Severity.OFF,
            "level": _LEVELS[rule.default_severity],
        },
    }


def _invocation(results: Sequence[Result]) -> dict[str, object]:
    """Whether everything could be read, and what could not. Findings alone do not make a run unsuccessful."""
    failures = [printable(failure) for result in results for failure in result.unchecked]
    return {
        "executionSuccessful": not failures,
        "toolExecutionNotifications": [{"level": "error", "message": _message(failure)} for failure in failures],
    }


def _sarif_result(alert: Alert) -> dict[str, object]:
    finding = alert.finding
    location = {
        "artifactLocation": {"uri": quote(alert.path, errors="surrogateescape"), "uriBaseId": _TOP},
        "region": {"startLine": finding.line},
    }
    return {
        "ruleId": finding.rule.name,
        "level": _LEVELS[finding.severity],
        "message": _message("\n".join(alert.paragraphs)),
        "locations": [{"physicalLocation": location}],
        # GitHub reads no other key.
        "partialFingerprints": {"primaryLocationLineHash": alert.fingerprint},
    }


def _message(text: str) -> dict[str, str]:
    """A plain text message, in which nothing reads as a link, "[a](b)", or as a placeholder, "{0}"."""
    text = re.sub(_LINK_SYNTAX, r"\\\g<0>", text)
    text = text.replace("{", "{{").replace("}", "}}")
    return {"text": text}
