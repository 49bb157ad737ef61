"""Writes the records of `decide` and `ack`."""

import os

from discuss_guard.config.workspace import Workspace
from discuss_guard.disk.files import read_file, write_file
from discuss_guard.disk.paths import confine
from discuss_guard.documents.numbering import next_name
from discuss_guard.errors import GuardError
from discuss_guard.names import ACKNOWLEDGED
from discuss_guard.text.encoding import decode, encode_like
from discuss_guard.worktree.scan import Scan


def write_decision(workspace: Workspace, key: str, title: str, text: str) -> str:
    """Writes a new decision, and returns its name in the discussion. Never overwrites."""
    folder = os.path.join(workspace.root_path, key)
    names = list(Scan(folder, workspace.folder).files)  # a blank file holds its number too
    while True:
        name = next_name(names, title, workspace.layout.is_decision)
        if name in names:
            raise GuardError(f"{workspace.root}/{key}/{name} is in the way. Rename it.")
        try:
            _create(_writable_path(workspace, key, name), text.encode(errors="replace"))
            return name
        except FileExistsError:
            names.append(name)


def append_acknowledgement(workspace: Workspace, key: str, line: str) -> None:
    """Appends the line, in the file's own encoding and line ends."""
    path = _writable_path(workspace, key, ACKNOWLEDGED)
    data = read_file(path, f"{workspace.root}/{key}/{ACKNOWLEDGED}") or b""
    text = decode(data, "surrogateescape")
    addition = f"{line}\n"
    if not text.strip():
        addition = f"# Acknowledged\n\n{addition}"
    elif not text.endswith("\n"):
        addition = f"\n{addition}"
    if "\r\n" in text:
        addition = addition.replace("\n", "\r\n")
    write_file(path, encode_like(text + addition, data))


def _create(path: str, data: bytes) -> None:
    """Writes a new file whole or not at all, since half a record would count as one."""
    open(path, "xb").close()
    try:
        write_file(path, data)
    except OSError:
        os.unlink(path)
        raise


def _writable_path(workspace: Workspace, key: str, name: str) -> str:
    """The record's real path, once its folder exists."""
    discussion = f"{workspace.root}/{key}"
    path = confine(os.path.join(workspace.root_path, key, name), workspace.folder, f"{discussion}/{name}")
    folder = os.path.dirname(path)
    if os.path.isfile(folder):
        raise GuardError(f"{discussion}/{os.path.dirname(name)} is a file, and we need a folder there. Rename it.")
    os.makedirs(folder, exist_ok=True)
    return path
