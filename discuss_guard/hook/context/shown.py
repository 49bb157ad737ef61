"""What each reader has been shown. A reader is a conversation, or a subagent in it."""

import contextlib
import os

from discuss_guard.sources.disk.files import remove
from discuss_guard.sources.disk.user_cache import entry_path, make_room, short_name


def mark_as_shown(reader: str, key: str) -> bool:
    """False if the reader has seen it already. Of several calls at once, only one gets True."""
    folder = entry_path("shown", reader)
    with contextlib.suppress(OSError):  # where nothing can be marked, all is shown
        if not os.path.isdir(folder):
            make_room(folder)
            os.makedirs(folder, exist_ok=True)
        try:
            os.close(os.open(os.path.join(folder, short_name(key)), os.O_CREAT | os.O_EXCL, 0o600))
        except FileExistsError:
            return False
    return True


def was_shown(reader: str, key: str) -> bool:
    return os.path.lexists(os.path.join(entry_path("shown", reader), short_name(key)))


def forget_shown(reader: str) -> None:
    with contextlib.suppress(OSError):
        remove(entry_path("shown", reader))
