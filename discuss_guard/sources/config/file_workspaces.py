"""The workspaces whose decisions can apply to a file. The context hook runs this, so it loads no parser."""

from discuss_guard.sources.config.discovery import find_top, find_workspace
from discuss_guard.sources.disk.git_folder import GitFolder
from discuss_guard.sources.disk.paths import is_below


def workspaces_for(folder: str, home: str | None) -> list[str]:
    """For the files in `folder`: their own workspace, and `home`, the one that the agent or the user works in.

    A worktree inside the main checkout is another copy of the project, so it has only its own decisions.
    """
    workspaces = [find_workspace(folder, with_adrs=True)]
    if home and is_below(folder, home) and not _is_in_worktree_below(folder, home):
        workspaces.append(home)
    return list(dict.fromkeys(filter(None, workspaces)))


def _is_in_worktree_below(folder: str, home: str) -> bool:
    top = find_top(folder)
    if top is None or is_below(home, top):
        return False
    git_folder = GitFolder(top)
    return git_folder.common != git_folder.own  # for a submodule they are the same
