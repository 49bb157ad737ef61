"""Writes the files of `decide` and `ack`. The caller holds the lock."""

import contextlib
import os
from collections.abc import Callable, Iterable, Sequence

from discuss_guard.errors import GuardError
from discuss_guard.formats.decision import read_decision
from discuss_guard.formats.decision_edits import with_superseded_status
from discuss_guard.formats.items import Item
from discuss_guard.formats.numbering import link_to_record, next_name
from discuss_guard.formats.outline import read_outline, with_links
from discuss_guard.formats.status import Reference, Status
from discuss_guard.formats.waivers import with_blanket_waivers_limited
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.markdown.document import Document, parse
from discuss_guard.markdown.links import relative_link
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.files import read_file, write_users_file
from discuss_guard.sources.disk.interrupts import on_interrupt
from discuss_guard.sources.disk.paths import confine
from discuss_guard.sources.worktree.scan import Scan
from discuss_guard.text.encoding import encode_like, is_unicode


class FileChanges:
    """New contents for several files, which are written all or not at all. Paths are relative to the workspace."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._changes: dict[str, tuple[bytes | None, bytes]] = {}

    def read_for_editing(self, path: str) -> bytes:
        """The file's bytes, which are empty if it does not exist. Refuses a file that we could not write back."""
        real_path = self._real_path(path)
        data = read_file(real_path, path)
        if data is None:
            return b""
        if not is_unicode(data):
            raise GuardError(f"{path} is not valid UTF-8, so we cannot add to it. Save it as UTF-8.")
        if not os.access(real_path, os.W_OK):
            raise GuardError(f"{path}: Permission denied. Make it writable.")
        return data

    def set(self, path: str, data: bytes) -> None:
        self._changes[path] = (read_file(self._real_path(path), path), data)

    def write(self) -> None:
        """An interrupt waits for the file in hand, and then all is undone. Nothing interrupts the undoing."""
        interrupts: list[int] = []
        with on_interrupt(lambda number, _: interrupts.append(number)), contextlib.ExitStack() as undo:
            for path, (old_data, data) in self._changes.items():
                real_path = self._real_path(path)
                self._make_folder(os.path.dirname(real_path), undo)
                write_users_file(real_path, data)
                undo.callback(_restore, real_path, old_data)
                if interrupts:
                    raise KeyboardInterrupt
            undo.pop_all()

    def _make_folder(self, folder: str, undo: contextlib.ExitStack) -> None:
        if not os.path.isdir(folder):
            self._make_folder(os.path.dirname(folder), undo)
            os.makedirs(folder, exist_ok=True)
            undo.callback(os.rmdir, folder)

    def _real_path(self, path: str) -> str:
        folder = self._workspace.folder
        boundary = self._workspace.top if path.startswith("../") else None  # an ADR may lie above the workspace
        real_path = confine(os.path.join(folder, path), boundary or folder, path)
        if os.path.isfile(os.path.dirname(real_path)):
            raise GuardError(f"{os.path.dirname(path)} is a file, and we need a folder there. Rename it.")
        self._refuse_linked_folder(path)
        return real_path

    def _refuse_linked_folder(self, path: str) -> None:
        """Below the root we never read through a folder's symlink, so a file written there would not count."""
        folder = os.path.dirname(path)
        while folder.startswith(f"{self._workspace.root}/"):
            if os.path.islink(os.path.join(self._workspace.folder, folder)):
                raise GuardError(f"{folder} is a symlink, and no file behind it is read. Put the real folder there.")
            folder = os.path.dirname(folder)


def next_decision_path(workspace: Workspace, discussion: Discussion, title: str, retired: Iterable[str]) -> str:
    folder = os.path.join(workspace.folder, discussion.path)
    names = Scan(folder, workspace.folder).files  # a blank file holds its number too
    path = f"{discussion.path}/{next_name(names, title, workspace.layout.is_decision, retired)}"
    if os.path.lexists(os.path.join(workspace.folder, path)):
        raise GuardError(f"{path} is in the way. Rename it.")
    return path


def link_items(changes: FileChanges, discussion: Discussion, items: Sequence[Item], record: str) -> None:
    """Adds a link to the record after each item. The result is read again, to prove that nothing else changed."""
    path = discussion.outline_path
    linked = edit(changes, path, lambda _: with_links(discussion.document, items, link_to_record(path, record)))

    items_after = read_outline(linked, discussion.config.confirmed_headings).items
    expected_link_counts = [len(item.links) + (item in items) * len(item.passages) for item in discussion.outline.items]
    if [len(item.links) for item in items_after] != expected_link_counts:
        raise GuardError(f"{path} is laid out in a way that we cannot edit safely. Leave out --item, and link by hand.")


def mark_superseded(changes: FileChanges, old: str, new: str) -> None:
    """Sets the status of the decision `old`. The result is read again, to prove that it says so."""
    decision = read_decision(edit(changes, old, lambda text: with_superseded_status(text, link_to_record(old, new))))
    if decision.status != Status.SUPERSEDED or Reference(link=relative_link(old, new)) not in decision.superseded_by:
        raise GuardError(f"{old} is laid out in a way that we cannot edit safely. Set its status by hand.")


def limited_waivers_text(discussion: Discussion, document: Document) -> str:
    """The text of acknowledged.md, in which an entry that waives everything names the items that it covers now."""
    covered = [entry.item for entry in discussion.ledger.entries if entry.waiver and entry.waiver.waives_everything]
    return with_blanket_waivers_limited(document, covered)


def edit(changes: FileChanges, path: str, new_text: Callable[[Document], str]) -> Document:
    """Gives the file a new text in its own encoding, and returns that as it will be read."""
    data = changes.read_for_editing(path)
    edited = encode_like(new_text(parse(data)), data)
    changes.set(path, edited)
    return parse(edited)


def _restore(real_path: str, old_data: bytes | None) -> None:
    if old_data is None:
        os.unlink(real_path)
    else:
        write_users_file(real_path, old_data)
