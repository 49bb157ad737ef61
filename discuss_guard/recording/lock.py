"""One writer at a time, also in a workspace that has no root."""

import contextlib
import os

from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.user_cache import entry_path
from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.sources.snapshot.lock import COMMAND_TIMEOUT_SECONDS, locked


def locked_for_writing(workspace: Workspace) -> contextlib.AbstractContextManager[None]:
    """Without a root the lock lies in the user's cache folder, so that a team with only ADRs gets no .discuss."""
    has_root = os.path.isdir(workspace.root_path)
    cache = workspace.cache if has_root else Cache(entry_path("locks", workspace.folder))
    return locked(cache, COMMAND_TIMEOUT_SECONDS)
