"""Brings the context hook's index up to date. It reads only the decisions whose summary may have changed."""

import os
from typing import Any

from discuss_guard.decisions.catalog import Decisions
from discuss_guard.decisions.summarize import adr_by_number, summarize
from discuss_guard.decisions.summary import Summary
from discuss_guard.markdown.fields import mentions_supersedes
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.sources.worktree.reader import Worktree

_CLOCK_TICK_SECONDS = 0.02


def config_fields(folder: str) -> dict[str, Any]:
    """The `folders` to watch are the root and the ADR folders. There are none if the hook is switched off."""
    workspace = open_workspace(folder)
    config = workspace.config()
    folders = [workspace.root, *config.adr_dirs] if config.context_hook else []
    return {"folders": folders, "is_brief_on": config.brief}


def updated_fields(folder: str, old: dict[str, Any], stamps: dict[str, object], scanned_at: float) -> dict[str, Any]:
    """`old` is empty, or has the fields that were made under the same config.

    `stamps` are those of every watched file. They are taken before a file is read, so that one that changes meanwhile
    is read again next time. The fields:

    files          every watched file
    stamps         each decision's stamp, by its path
    summaries      the fields of each decision's `Summary`
    adr_by_number  the ADR that each id means
    """
    if not stamps:
        return {"files": [], "stamps": {}, "summaries": [], "adr_by_number": {}}
    workspace = open_workspace(folder)  # importing `Project` would slow the hook
    decisions = Decisions(workspace.root, workspace.config(), workspace.layout, Worktree(workspace))
    old_stamps = old.get("stamps", {})
    new_stamps = {path: stamps[path] for path in decisions.paths if path in stamps}
    summaries = {each["path"]: Summary(**each) for each in old.get("summaries", [])}
    changed = {path for path in {*old_stamps, *new_stamps} if old_stamps.get(path) != new_stamps.get(path)}
    has_same_paths = bool(old) and old_stamps.keys() == new_stamps.keys()
    if not has_same_paths:  # a link or an id may now lead to another decision
        changed |= {path for path, summary in summaries.items() if summary.has_references}
    _read_again(changed, summaries, decisions)
    for path in changed & new_stamps.keys():
        if 0 <= scanned_at - os.path.getctime(os.path.join(folder, path)) < _CLOCK_TICK_SECONDS:
            new_stamps[path] = ()  # it could change again, and keep its stamp
    return {
        "files": list(stamps),
        "stamps": new_stamps,
        "summaries": [vars(summaries[path]) for path in new_stamps if path in summaries],
        "adr_by_number": old["adr_by_number"] if has_same_paths else adr_by_number(decisions),
    }


def _read_again(changed: set[str], summaries: dict[str, Summary], decisions: Decisions) -> None:
    """Also those that a changed decision supersedes, or did, as that decides whether they are in force."""
    known = {glob: patterns for each in summaries.values() for glob, patterns in each.translations.items()}
    outdated = changed | {path for path, summary in summaries.items() if changed.intersection(summary.successors)}
    for decision in decisions.whose_text(mentions_supersedes, changed):
        outdated.update(each.path for each in decisions.predecessors(decision))
    successors = {successor for path in outdated & summaries.keys() for successor in summaries.pop(path).successors}
    possible_superseders = sorted(changed | successors)
    decisions = Decisions(decisions.root, decisions.config, decisions.layout, decisions.files, possible_superseders)
    for decision in filter(None, map(decisions.get, outdated)):
        summary = summaries[decision.path] = summarize(decision, known)
        summary.status = summary.status and str(summary.status)  # marshal takes no enum
