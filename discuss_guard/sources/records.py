"""Writes the records of `decide` and `ack`."""

import os

from discuss_guard.core.errors import GuardError
from discuss_guard.core.layout import Layout
from discuss_guard.core.names import ACKNOWLEDGED
from discuss_guard.core.numbering import next_decision
from discuss_guard.core.text import codec_of, decode
from discuss_guard.sources.files import confine, read_file
from discuss_guard.sources.scan import scan
from discuss_guard.sources.site import Site


def write_decision(site: Site, key: str, title: str, text: str) -> str:
    """Returns the new file's name in the discussion. Never overwrites."""
    folder = os.path.join(site.root_path, key)
    names = [path for path, *_ in scan(folder, site.folder)]  # a blank file holds its number too
    while True:
        name = next_decision(names, title, Layout(site.config()))
        if name in names:
            raise GuardError(f"{site.root}/{key}/{name} is in the way. Rename it.")
        try:
            _add(_prepare(site, key, name), "xb", text.encode(errors="replace"))
            return name
        except FileExistsError:
            names.append(name)


def append_acknowledgement(site: Site, key: str, line: str) -> None:
    """In the file's own encoding and line ends."""
    path = _prepare(site, key, ACKNOWLEDGED)
    old = read_file(path, f"{site.root}/{key}/{ACKNOWLEDGED}") or b""
    text = decode(old)
    lead = "# Acknowledged\n\n" if not text.strip() else "" if text.endswith("\n") else "\n"
    addition = f"{lead}{line}\n".replace("\n", "\r\n" if "\r\n" in text else "\n")
    _add(path, "ab", addition.encode(codec_of(old), errors="replace"))


def _add(path: str, mode: str, data: bytes) -> None:
    """All or nothing, since half a record would count as one."""
    with open(path, mode) as file:
        size = file.tell()
    try:
        with open(path, "ab") as file:
            file.write(data)
    except OSError as error:
        os.truncate(path, size) if size else os.unlink(path)
        raise OSError(error.errno, error.strerror, path) from None


def _prepare(site: Site, key: str, name: str) -> str:
    path = confine(os.path.join(site.root_path, key, name), site.folder, f"{site.root}/{key}/{name}")
    if os.path.isfile(parent := os.path.dirname(path)):
        raise GuardError(f"{site.root}/{key}/{os.path.dirname(name)} is a file, and we need a folder there. Rename it.")
    os.makedirs(parent, exist_ok=True)
    return path
