"""The JSON report, schema 1. Fields may be added, never changed."""

import json
from datetime import UTC, datetime, timedelta

from discuss_guard.core.discussion import Discussion
from discuss_guard.core.finding import Finding
from discuss_guard.core.result import Result
from discuss_guard.core.state import DECISIONS, NOTES, record_name


def render(result: Result) -> str:
    report = {
        "schema": 1,
        "clock": result.clock,
        "discussions": [_discussion(discussion) for discussion in result.discussions],
        "findings": [_finding(finding) for finding in result.findings],
        "unchecked": sorted(result.unchecked),
    }
    return json.dumps(report, indent=2).replace("##[", "#\\u0023[")  # a CI log would take that for a command


def timestamp(seconds: float) -> str:
    moment = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=int(min(max(seconds, 0), 2.5e11)))
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def _discussion(discussion: Discussion) -> dict[str, object]:
    return {
        "key": discussion.key,
        "path": discussion.path,
        "topic": discussion.topic,
        "created": discussion.created,
        "active": discussion.active,
        "round": discussion.state.round,
        "change_count": discussion.state.change_count,
        "level": discussion.level,
        "decisions": _records(discussion, DECISIONS),
        "notes": _records(discussion, NOTES),
        "unrecorded": [{"line": item.line, "text": item.text} for item in discussion.unrecorded],
    }


def _records(discussion: Discussion, kind: str) -> list[dict[str, object]]:
    records = [
        {
            "name": record_name(name, file),
            "last_modified": timestamp(file.mtime),
            "last_updated_round": discussion.state.updated[name],
        }
        for name, file in sorted(discussion.sight.records.items())
        if file.kind == kind
    ]
    return sorted(records, key=lambda record: str(record["name"]))


def _finding(finding: Finding) -> dict[str, object]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "discussion": finding.key,
        "path": finding.problem.path,
        "line": finding.problem.line,
        "message": finding.problem.message,
        "fix": finding.problem.fix,
    }
