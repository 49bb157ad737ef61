"""The context hook's index of a workspace's decisions. While it is current, none is read and no parser loaded."""

import contextlib
import marshal
import os
import sys
import time
import zlib

from discuss_guard import __version__
from discuss_guard.decisions.applies import Applicability
from discuss_guard.decisions.citations import Citations
from discuss_guard.decisions.summary import Summary
from discuss_guard.sources.config.discovery import default_root, read_adr_dir_file, read_config_file
from discuss_guard.sources.disk.files import read_or_empty, write_file
from discuss_guard.sources.disk.user_cache import entry_path, make_room
from discuss_guard.sources.worktree.scan import Scan

TYPE_CHECKING = False  # importing `typing` would slow the quiet path
if TYPE_CHECKING:
    from typing import Any

_FORMAT = f"{__version__} 8 {sys.hexversion}"


class Index:
    """It stores the `settings` that it was made under, `config_fields` and `updated_fields`."""

    def __init__(self, folder: str) -> None:
        path = entry_path("indexes", folder)
        config_data = read_config_file(folder)
        settings = [folder, config_data.hex(), read_adr_dir_file(folder), default_root(folder)]
        fields = _load(path)
        if fields.get("settings") != settings:
            fields = {}
        scanned_at = time.time()
        stamps = _stamps(folder, fields.get("folders", []))
        if not fields or not _is_current(fields, stamps):
            from discuss_guard.hook.context.index_update import config_fields, updated_fields

            kept = fields or {"settings": settings, **config_fields(folder)}
            stamps = stamps if fields else _stamps(folder, kept["folders"])
            fields = kept | updated_fields(folder, fields, stamps, scanned_at)
            _save(path, fields)
        summaries = {each["path"]: Summary(**each) for each in fields["summaries"]}
        self.summaries = list(summaries.values())
        self.is_brief_on: bool = fields["is_brief_on"]
        self.has_decisions = bool(summaries)
        citations = Citations(fields["stamps"], fields["adr_by_number"])
        self.applicability = Applicability(citations, fields["folders"], summaries.values(), summaries.get)


def _stamps(folder: str, record_folders: list[str]) -> dict[str, object]:
    """A stamp for each file in them, which changes whenever the file does."""
    scans = {name: Scan(os.path.join(folder, name), folder) for name in record_folders}
    return {f"{name}/{path}": stamp for name, scan in scans.items() for path, stamp in scan.files.items()}


def _is_current(fields: "dict[str, Any]", stamps: dict[str, object]) -> bool:
    """True if no file has come or gone, and no decision has changed. Outlines and notes may have."""
    is_same_list = list(stamps) == fields["files"]
    return is_same_list and all(stamps[path] == stamp for path, stamp in fields["stamps"].items())


def _load(path: str) -> "dict[str, Any]":
    """Empty if the index is missing or damaged."""
    if not os.path.isfile(path) or os.path.islink(path) or os.path.getsize(path) > 16 << 20:
        return {}
    first_line, _, data = read_or_empty(path).partition(b"\n")
    return dict(marshal.loads(data)) if first_line == _first_line(data) else {}


def _save(path: str, fields: "dict[str, Any]") -> None:
    data = marshal.dumps(fields)  # quicker to load than JSON
    with contextlib.suppress(OSError):  # a cache that cannot be written costs only time
        make_room(path)
        write_file(path, _first_line(data) + b"\n" + data, durable=False)


def _first_line(data: bytes) -> bytes:
    """The format and a checksum, which tell an outdated or damaged index."""
    return f"{_FORMAT} {zlib.crc32(data)}".encode()
