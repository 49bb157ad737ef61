"""Discussions made of strings, for testing the pure parts."""

import posixpath

from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Change, Discussion
from discuss_guard.text.digest import content_of
from discuss_guard.workspace.config import Config
from discuss_guard.workspace.files import File
from discuss_guard.workspace.layout import Layout, is_decision_document

FOLDER = ".discuss/day/topic"


class MemoryFiles:
    def __init__(self, texts):
        self.contents = {path: content_of([text.encode()]) for path, text in texts.items()}
        self.paths_under_root = [path.removeprefix(".discuss/") for path in texts if path.startswith(".discuss/")]
        self.adr_paths = [path for path in texts if path.startswith("docs/adr/") and is_decision_document(path)]
        self.content = self.contents.get

    def exists(self, path):
        return path in self.contents


def discussion(outline, others=None, *, before=None, only_new_items_count=True, age_hours=0, **config_values):
    """`others` are files by their path from the discussion's folder. `before` is the discussion before a change."""
    texts = {"outline.md": outline, **(others or {})}
    files = MemoryFiles({posixpath.normpath(f"{FOLDER}/{name}"): text for name, text in texts.items()})
    config = Config(**config_values)
    layout = Layout(config)
    own = {}
    for name in filter(layout.kind, texts):
        content = files.contents[f"{FOLDER}/{name}"]
        own[name] = File(layout.kind(name), content.digest, 0, content.data)
    context = CheckContext(".discuss", config, layout, age_hours * 3600, files)
    change = Change(before, only_new_items_count) if before else None
    return Discussion("day/topic", layout.discussion_files(own), context, change=change)


def states(*args, **options):
    return [entry.state for entry in discussion(*args, **options).ledger.entries]
