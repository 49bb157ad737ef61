"""Brings the context hook's index up to date. It reads only the decisions that changed."""

import os
import time
from typing import Any

from discuss_guard.decisions.applies import Coverage, Pattern
from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.summary import adr_by_number, coverage_of
from discuss_guard.hook.context.index import scan_folders
from discuss_guard.ledger.context import CheckContext
from discuss_guard.sources.config.discovery import default_root, find_top
from discuss_guard.sources.config.schema import read_config_values
from discuss_guard.sources.config.workspace import Workspace, parse_config
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.text.wording import shorten

_CLOCK_TICK_SECONDS = 0.02
_MAX_TEXT = 300


def updated_fields(
    folder: str, config_data: bytes, old: dict[str, Any], stamps: dict[str, str], scanned_at: float
) -> dict[str, Any]:
    """The index's new fields. `old` is empty, or has the fields that were made under the same config.

    `stamps` are those of the folders in `old`. Files are stamped before they are read, so that one that changes
    meanwhile is read again next time. The fields:

    config         the config's values
    folders        the root and the ADR folders
    files          every file in those folders
    stamps         for each decision's path, its stamp from `scan_folders`
    decisions      for each decision's path, what `_entry` returns
    adr_by_number  the ADR that each id means
    """
    config_values = read_config_values(old["config"]) if old else parse_config(config_data)
    workspace = Workspace(folder, find_top(folder), config_values, default_root(folder))
    fields: dict[str, Any] = {"config": config_values, "folders": [], "files": [], "stamps": {}, "decisions": {}}
    if not workspace.config().context_hook:
        return fields | {"adr_by_number": {}}

    folders = [workspace.root, *workspace.config().adr_dirs]
    if not old:
        scanned_at = time.time()
        stamps = scan_folders(folder, folders)
    context = CheckContext(workspace.root, workspace.config(), workspace.layout, scanned_at, Worktree(workspace))
    old_entries = old.get("decisions", {})
    has_same_files = list(stamps) == old.get("files")
    known_patterns = _patterns_by_glob(old_entries)
    for path in context.decisions.paths:
        if path not in stamps:
            continue
        entry = old_entries.get(path)
        fields["stamps"][path] = stamps[path]
        is_unchanged = entry and old["stamps"][path] == stamps[path]
        if not is_unchanged or (entry["is_superseded"] and not has_same_files):  # its successor may have come or gone
            decision = context.decisions.get(path)
            entry = decision and _entry(decision, context, known_patterns)
            if 0 <= scanned_at - os.path.getctime(os.path.join(folder, path)) < _CLOCK_TICK_SECONDS:
                fields["stamps"][path] = ""  # it could change again, and keep its stamp
        if entry:
            fields["decisions"][path] = entry
    numbers = old["adr_by_number"] if has_same_files else adr_by_number(context.decisions)
    return fields | {"folders": folders, "files": list(stamps), "adr_by_number": numbers}


def _patterns_by_glob(entries: dict[str, Any]) -> dict[str, Pattern]:
    coverages = [Coverage(path, *entry["coverage"]) for path, entry in entries.items()]
    return {pattern[0]: pattern for coverage in coverages for pattern in coverage.patterns}


def _entry(decision: Decision, context: CheckContext, known_patterns: dict[str, Pattern]) -> dict[str, Any]:
    """Its "coverage" has the arguments of `Coverage` that follow the path."""
    coverage = coverage_of(decision, context.decisions, known_patterns)
    return {
        "coverage": [
            coverage.is_in_force,
            coverage.successors,
            list(coverage.recency),
            coverage.patterns,
            coverage.named,
        ],
        "is_superseded": decision.is_superseded,
        "decided": shorten(decision.decided, _MAX_TEXT),
        "reason": shorten(decision.reason or "", _MAX_TEXT),
    }
