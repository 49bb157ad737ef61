"""The JSON report, schema 1. Fields may be added, never changed."""

import json
import time
from collections.abc import Mapping, Sequence

from discuss_guard.check.result import Applicable, Overview, Result
from discuss_guard.decisions.read import DecisionText
from discuss_guard.decisions.search import Hit, PointHit
from discuss_guard.decisions.status import Status
from discuss_guard.decisions.summarize import applicability_for
from discuss_guard.decisions.summary import Summary
from discuss_guard.ledger.change_digest import DigestEntry
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.reports.fix_commands import Shell, fix_text, shell_for
from discuss_guard.rules.finding import Finding
from discuss_guard.workspace.files import FileKind, short_name

_LATEST = 250_000_000_000  # in the year 9892, so that a damaged mtime can still be written


def render(results: Sequence[Result]) -> str:
    """With several workspaces, each entry names its own, which its paths are relative to."""
    lists: dict[str, list[dict[str, object]]] = {}
    for result in results:
        workspace = {"workspace": result.location.prefix.removesuffix("/") or "."} if len(results) > 1 else {}
        for name, entries in _lists(result).items():
            lists.setdefault(name, []).extend({**entry, **workspace} for entry in entries)
    unchecked = sorted(failure for result in results for failure in result.unchecked)
    overview = {"overview": _overview(results[0].overview)} if results[0].overview else {}
    return as_json({"schema": 1, "clock": results[0].clock, **lists, "unchecked": unchecked, **overview})


def _overview(overview: Overview) -> dict[str, object]:
    patterns = [{"path": path, "pattern": glob} for path, glob in overview.unmatched_patterns]
    return {"in_force": overview.in_force, "proposed": overview.proposed, "unmatched_patterns": patterns}


def _lists(result: Result) -> dict[str, list[dict[str, object]]]:
    shell = shell_for(result)
    return {
        "discussions": [_discussion(discussion) for discussion in result.discussions],
        "findings": [_finding(finding, shell) for finding in result.findings],
        "changes": [_change(entry) for entry in result.changes or ()],
        "applicable": [_applicable(each) | {"files": each.files} for each in result.applicable],
    }


def render_decision_list(hits: Sequence[Hit], point_hits: Sequence[PointHit]) -> str:
    """The JSON of `list`."""
    decisions = []
    if hits:
        applicability = applicability_for(hits[0].decision.catalog, paths=[])
        summaries = filter(None, (applicability.summary_of(hit.decision.path) for hit in hits))
        decisions = [_decision(summary, applicability.globs_of(summary.path)) for summary in summaries]
    points = [
        {"section": point.section, "text": point.text, "path": path, "line": point.line} for path, point in point_hits
    ]
    return as_json({"schema": 1, "decisions": decisions, "points": points})


def render_applicable_by_file(by_file: Mapping[str, Sequence[Applicable]], unscoped: int) -> str:
    """The JSON of `why`."""
    files = [{"path": path, "decisions": list(map(_applicable, found))} for path, found in by_file.items()]
    return as_json({"schema": 1, "files": files, "unscoped": unscoped})


def as_json(document: object) -> str:
    """JSON that is safe to print in a CI log, which would take "##[" for a command."""
    return json.dumps(document, indent=2).replace("##[", "#\\u0023[")


def _decision(summary: Summary, applies_to: Sequence[str]) -> dict[str, object]:
    return {
        "title": summary.title,
        "status": _status(summary.status),
        "date": summary.date,
        "superseded_by": summary.superseded_by,
        "path": summary.path,
        "discussion": summary.discussion,
        "id": summary.id,
        "in_force": summary.is_in_force,
        "status_text": summary.status_text,
        "statement": summary.statement,
        "reason": summary.reason,
        "applies_to": applies_to,
    }


def _status(status: str | None) -> str | None:
    """Schema 1 has no value for a retired decision."""
    return Status.OTHER if status == Status.RETIRED else status


def _applicable(applicable: Applicable) -> dict[str, object]:
    return _decision(applicable.how.summary, applicable.applies_to) | {"by": applicable.how.way}


def _change(entry: DigestEntry) -> dict[str, object]:
    return {
        "kind": entry.kind,
        "discussion": entry.discussion,
        "text": entry.text,
        "was": entry.was,
        "path": entry.path,
        "line": entry.line,
    }


def _discussion(discussion: Discussion) -> dict[str, object]:
    return {
        "key": discussion.key,
        "path": discussion.path,
        "topic": discussion.topic,
        "created": discussion.created,
        "active": discussion.is_active,
        "finished": discussion.is_finished,
        "round": discussion.state.round,
        "change_count": discussion.state.change_count,
        "level": discussion.level,
        "decisions": _records(discussion, FileKind.DECISION),
        "notes": _records(discussion, FileKind.NOTE),
        "unrecorded": [{"line": entry.item.line, "text": entry.item.text} for entry in discussion.unrecorded],
        "items": [
            {"line": entry.item.line, "text": entry.item.text, "state": entry.state, "record": entry.record}
            for entry in discussion.ledger.entries
        ],
        "has_confirmed_section": discussion.has_confirmed_section,
    }


def _records(discussion: Discussion, kind: FileKind) -> list[dict[str, object]]:
    records = []
    for name, file in discussion.files.records_of(kind).items():
        record: dict[str, object] = {
            "name": short_name(name, kind),
            "last_modified": timestamp(file.mtime),
            "last_updated_round": discussion.state.record_rounds.get(name, discussion.state.round),
        }
        if kind == FileKind.DECISION:
            decisions = discussion.context.decisions
            decision = decisions.get(f"{discussion.path}/{name}")
            text = decision.text if decision else DecisionText()
            record |= {"title": text.title, "status": _status(text.status), "date": text.date}
            record["superseded_by"] = decision and decisions.successor(decision)
        records.append(record)
    return sorted(records, key=lambda record: str(record["name"]))


def _finding(finding: Finding, shell: Shell) -> dict[str, object]:
    return {
        "rule": finding.rule.name,
        "severity": finding.severity,
        "discussion": finding.key,
        "path": finding.path,
        "line": finding.line,
        "message": finding.message,
        "fix": fix_text(finding.fixes[0], shell),
    }


def timestamp(seconds: float) -> str:
    """The time in UTC, as in 2026-01-30T12:00:00Z."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(min(max(seconds, 0), _LATEST)))
