"""One writer at a time, whether or not the workspace has a root yet."""

import contextlib
import os
import sys
from collections.abc import Iterator

from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.lock import locked_path
from discuss_guard.sources.disk.user_cache import entry_path
from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.sources.snapshot.lock import COMMAND_TIMEOUT_SECONDS, LOCK_FILE, locked


@contextlib.contextmanager
def locked_for_writing(workspace: Workspace) -> Iterator[None]:
    """It creates no root, so that a team with only ADRs gets none. If there is one, the stop hook waits too."""
    with contextlib.ExitStack() as locks:
        locks.enter_context(locked_path(_path_to_lock(workspace), COMMAND_TIMEOUT_SECONDS))
        if os.path.isdir(workspace.root_path):
            locks.enter_context(locked(workspace.cache, COMMAND_TIMEOUT_SECONDS))
        yield


def _path_to_lock(workspace: Workspace) -> str:
    """The top of the repository, as its workspaces may share an ADR folder. Windows cannot lock a folder."""
    folder = workspace.top or workspace.folder
    return Cache(entry_path("locks", folder)).writable_path(LOCK_FILE) if sys.platform == "win32" else folder
