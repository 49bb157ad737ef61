"""The GitLab Code Quality report: one JSON array for all workspaces."""

from collections.abc import Sequence

from discuss_guard.check.result import Result
from discuss_guard.reports.alerts import Alert, alerts_of
from discuss_guard.reports.json import as_json
from discuss_guard.workspace.config import Severity

_SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor"}


def render(results: Sequence[Result]) -> str:
    return as_json([_entry(alert) for alert in alerts_of(results)])


def _entry(alert: Alert) -> dict[str, object]:
    finding = alert.finding
    # A strict JSON parser would refuse the report over bytes that are not UTF-8.
    path = alert.path.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    return {
        "check_name": finding.rule.name,
        # GitLab reads no field that describes a rule, so that description comes first here.
        "description": " ".join([finding.rule.description, *alert.paragraphs]),
        "severity": _SEVERITIES[finding.severity],
        "fingerprint": alert.fingerprint,
        "location": {"path": path, "lines": {"begin": finding.line}},
    }
