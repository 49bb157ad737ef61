"""The context hook's note: the decisions that apply to the files of a tool call, each once for each reader."""

import functools
import os

from discuss_guard.decisions.applies import Applying
from discuss_guard.hook.context.index import Index
from discuss_guard.sources.config.discovery import find_top, find_workspace, workspaces_for
from discuss_guard.sources.disk.files import read_start
from discuss_guard.sources.disk.git_folder import repository_names
from discuss_guard.sources.disk.paths import is_below, relative

_MAX_FILES = 50


def note_on(files: list[str], folders: list[str], reader: str) -> str | None:
    """`files` are absolute, and need not exist. `folders` are the agent's, its working folder first.

    `reader` tells a conversation, or a subagent in it, from the others.
    """
    index_of = functools.cache(Index)
    found = []
    for file in map(os.path.realpath, files[:_MAX_FILES]):
        for workspace in _workspaces_of(file, folders):
            decisions = _decisions_for(file, workspace, index_of(workspace))
            if decisions:
                found.append((file, workspace, decisions))
    if not found:
        return None
    from discuss_guard.hook.context.note_text import Entry, note_for

    start = os.path.realpath(folders[0])
    entries: dict[str, list[Entry]] = {}
    for file, workspace, decisions in found:
        for how in decisions:
            full_path = os.path.normpath(os.path.join(workspace, how.summary.path))
            entry = Entry(relative(file, start), how, relative(full_path, start), full_path)
            entries.setdefault(file, []).append(entry)
    return note_for(list(entries.values()), reader)


def _decisions_for(file: str, workspace: str, index: Index) -> list[Applying]:
    if not index.has_decisions:
        return []
    repositories = repository_names(find_top(workspace))
    path, text = relative(file, workspace), read_start(file)
    return index.applicability.decisions_for(path, text, repositories, with_proposals=True)


def _workspaces_of(file: str, folders: list[str]) -> list[str]:
    """The file's own workspace and the agent's, if the file is in the agent's repository or workspace."""
    workspaces = []
    for folder in folders:
        agents_workspace = find_workspace(folder, with_adrs=True)
        boundary = find_top(folder) or agents_workspace
        if boundary and is_below(file, boundary) and not os.path.isdir(file):
            workspaces += workspaces_for(os.path.dirname(file), agents_workspace)
    return list(dict.fromkeys(workspaces))
