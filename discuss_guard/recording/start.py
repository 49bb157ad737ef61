"""Starts a discussion, or finds the one to write in."""

import datetime
import difflib
import os
import re
from collections.abc import Collection

from discuss_guard.decisions.ids import slug
from discuss_guard.errors import GuardError
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.outline.edits import outline_text
from discuss_guard.project import Project
from discuss_guard.sources.worktree.file_changes import refuse_conflict
from discuss_guard.text.digest import digest
from discuss_guard.workspace.files import OUTLINE_TOO_LARGE, DiscussionFiles, File, FileKind

_ALIKE = 0.8


def start_discussion(project: Project, topic: str) -> str:
    """Writes today's outline for the topic, and returns its path."""
    key = _key_for(topic)
    with project.writing() as changes:
        if key in project.files.folders:
            path = project.discussion(key).outline_path
            raise GuardError(f"{path} exists already. Go on there, or choose another topic.")
        discussion = discussion_to_edit(project, key, topic)
        changes.edit(discussion.outline_path, lambda _: discussion.document.text)
    return discussion.outline_path


def parsable_discussion(project: Project, key: str) -> Discussion:
    """Refuses one whose outline is too large, since a writer would take it for empty."""
    discussion = project.discussion(key)
    if discussion.files.outline.data is None:
        raise GuardError(f"{discussion.outline_path} {OUTLINE_TOO_LARGE}")
    return discussion


def discussion_to_edit(project: Project, key: str, topic: str = "") -> Discussion:
    """The discussion on disk, unless its outline has a conflict. If there is none, a new one about the topic."""
    if key in project.files.folders:
        discussion = parsable_discussion(project, key)
        refuse_conflict(discussion.outline_path, discussion.files.outline.data or b"")
        return discussion
    data = outline_text(topic, project.config.confirmed_headings).encode(errors="replace")
    files = DiscussionFiles.of(project.config.outline, File(FileKind.OUTLINE, digest(data), 0, data), {})
    discussion = Discussion(key, files, project.context)
    if os.path.lexists(os.path.join(project.folder, discussion.outline_path)):
        raise GuardError(f"{discussion.outline_path} is in the way. Rename it.")
    return discussion


def key_to_add_to(project: Project, word: str) -> str:
    """The key that a KEY argument means. If it is like no discussion's, the key for a new one."""
    keys = project.files.folders
    date, _, topic = word.rpartition("/")
    try:
        return project.find_key(word)
    except GuardError as error:
        if not slug(topic) or not re.fullmatch(r"(\d{4}-\d\d-\d\d)?", date):
            raise
        same = [key for key in keys if slug(key.rpartition("/")[2]) == slug(topic)]
        if len(same) == 1 and not date:
            return same[0]
        if _is_like_any(slug(topic), keys):
            raise GuardError(f"{error} To start another discussion, use `discuss-guard new`.") from None
    return f"{date}/{slug(topic)}" if date else _key_for(topic)


def _key_for(topic: str) -> str:
    return f"{datetime.date.today()}/{slug(topic)}"


def _is_like_any(topic: str, keys: Collection[str]) -> bool:
    """True for a typing error, and for "cache" beside "cache-design"."""
    topics = [slug(key.rpartition("/")[2]) for key in keys]
    is_part = any(f"-{topic}-" in f"-{other}-" for other in topics)
    return is_part or bool(difflib.get_close_matches(topic, topics, cutoff=_ALIKE))
