"""Starts a discussion."""

import datetime
import difflib
import os
import re
from collections.abc import Collection

from discuss_guard.check.on_disk import context_of, read_discussion
from discuss_guard.decisions.ids import slug
from discuss_guard.errors import GuardError
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.outline.edits import outline_text
from discuss_guard.project import find_key
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.text.digest import digest
from discuss_guard.workspace.files import DiscussionFiles, File, FileKind

_ALIKE = 0.8


def key_for(topic: str) -> str:
    return f"{datetime.date.today()}/{slug(topic)}"


def key_to_add_to(word: str, workspace: Workspace, start: str) -> str:
    """The key that a KEY argument means. If it is like no discussion's, the key for a new one."""
    keys = Worktree(workspace).folders
    date, _, topic = word.rpartition("/")
    try:
        return find_key(word, keys, workspace, start)
    except GuardError as error:
        if not slug(topic) or not re.fullmatch(r"(\d{4}-\d\d-\d\d)?", date):
            raise
        same = [key for key in keys if slug(key.rpartition("/")[2]) == slug(topic)]
        if len(same) == 1 and not date:
            return same[0]
        if _is_like_any(slug(topic), keys):
            raise GuardError(f"{error} To start another discussion, use `discuss-guard new`.") from None
    return f"{date}/{slug(topic)}" if date else key_for(topic)


def existing_or_new(workspace: Workspace, key: str, topic: str) -> Discussion:
    """The discussion on disk. If there is none, as `new` would create it. An empty key stands for no discussion."""
    worktree = Worktree(workspace)
    if key in worktree.folders:
        return read_discussion(worktree, key)
    config = workspace.config()
    if key and os.path.lexists(os.path.join(workspace.root_path, key, config.outline)):
        raise GuardError(f"{workspace.root}/{key}/{config.outline} is in the way. Rename it.")
    data = outline_text(topic, config.confirmed_headings).encode(errors="replace")
    files = DiscussionFiles.of(config.outline, File(FileKind.OUTLINE, digest(data), 0, data), {})
    return Discussion(key, files, context_of(worktree))


def _is_like_any(topic: str, keys: Collection[str]) -> bool:
    """True for a typing error, and for "cache" beside "cache-design"."""
    topics = [slug(key.rpartition("/")[2]) for key in keys]
    is_part = any(f"-{topic}-" in f"-{other}-" for other in topics)
    return is_part or bool(difflib.get_close_matches(topic, topics, cutoff=_ALIKE))
