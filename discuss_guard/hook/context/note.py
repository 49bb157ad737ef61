"""The context hook's note: the decisions that apply to the files of a tool call, each once for each reader."""

import os

from discuss_guard.decisions.applies import CITED, Applying
from discuss_guard.hook.context.index import Index
from discuss_guard.sources.config.discovery import find_top, find_workspace, workspaces_for
from discuss_guard.sources.disk.files import read_start, remove
from discuss_guard.sources.disk.git_folder import repository_names
from discuss_guard.sources.disk.paths import is_below, relative
from discuss_guard.sources.disk.user_cache import entry_path, make_room, short_name

LIMIT = 1200

_MAX_DECISIONS = 3
_MAX_FILES = 50
_OPENING = "Automatic note from discuss-guard."
_CLOSING = "If a change goes against {}, the user needs to know first."

_Shown = tuple[str, Applying, str]
"""(file, decision, the decision's path)"""


def note_on(files: list[str], folders: list[str], reader: str) -> str | None:
    """`files` are absolute, and need not exist. `folders` are the agent's, its working folder first.

    `reader` tells a conversation, or a subagent in it, from the others.
    """
    indexes: dict[str, Index] = {}
    shown: list[_Shown] = []
    for file in map(os.path.realpath, files[:_MAX_FILES]):
        for workspace in _workspaces_of(file, folders):
            if workspace not in indexes:
                indexes[workspace] = Index(workspace)
            index = indexes[workspace]
            if not index.has_decisions:
                continue
            repositories = repository_names(find_top(workspace))
            for how in index.applicability.decisions_for(relative(file, workspace), read_start(file), repositories):
                summary = how.summary
                full_path = os.path.normpath(os.path.join(workspace, summary.path))
                said = f"{full_path} {summary.decided} {summary.supersession_note}"  # an amended one is shown again
                if len(shown) < _MAX_DECISIONS and _mark_as_shown(reader, said):
                    start = os.path.realpath(folders[0])
                    shown.append((relative(file, start), how, relative(full_path, start)))
    return _note(shown) if shown else None


def forget_shown(reader: str) -> None:
    remove(entry_path("shown", reader))


def _workspaces_of(file: str, folders: list[str]) -> list[str]:
    """The file's own workspace and the agent's, if the file is in the agent's repository or workspace."""
    workspaces = []
    for folder in folders:
        agents_workspace = find_workspace(folder, with_adrs=True)
        boundary = find_top(folder) or agents_workspace
        if boundary and is_below(file, boundary) and not os.path.isdir(file):
            workspaces += workspaces_for(os.path.dirname(file), agents_workspace)
    return list(dict.fromkeys(workspaces))


def _mark_as_shown(reader: str, decision: str) -> bool:
    """False if the reader has seen it already. Of several calls at once, only one gets True."""
    folder = entry_path("shown", reader)
    if not os.path.isdir(folder):
        make_room(folder)
        os.makedirs(folder, exist_ok=True)
    try:
        os.close(os.open(os.path.join(folder, short_name(decision)), os.O_CREAT | os.O_EXCL, 0o600))
    except FileExistsError:
        return False
    return True


def _note(shown: list[_Shown]) -> str:
    """Shortens each decision and reason until the note fits. Paths are cut only if that is not enough."""
    from discuss_guard.text.escaping import printable
    from discuss_guard.text.wording import shorten

    for limit in range(300, 0, -20):
        lines = [_OPENING]
        lines += [printable(_line(file, how, path, limit)) for file, how, path in shown]
        lines.append(_CLOSING.format("it" if len(shown) == 1 else "one of them"))
        note = (" " if len(shown) == 1 else "\n").join(lines)
        if len(note) <= LIMIT:
            break
    return shorten(note, LIMIT)


def _line(file: str, how: Applying, path: str, limit: int) -> str:
    from discuss_guard.text.wording import shorten

    summary = how.summary
    decided = shorten(summary.decided, limit)
    sentences = [f"An earlier decision of this team applies to {file}: {decided}{'' if decided.endswith('.') else '.'}"]
    if summary.supersession_note:
        sentences.append(f"{summary.supersession_note}.")
    if how.in_place_of and how.way == CITED:
        sentences.append(f"It is the successor of {how.in_place_of.id_or_name}, which the file cites.")
    if summary.reason:
        sentences.append(f"Why: {shorten(summary.reason, limit)}")
    return f"{' '.join(sentences)} ({path})."
