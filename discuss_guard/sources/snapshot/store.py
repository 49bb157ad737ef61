"""Loads and saves `.snapshot.yaml`.

The cache keeps it as JSON too, since importing PyYAML takes about 35 ms, as long as a whole turn.
"""

import json
import os
import re
from typing import Any

from discuss_guard import __version__
from discuss_guard.errors import BadValue, GuardError, Malformed
from discuss_guard.names import SNAPSHOT
from discuss_guard.sources.disk.files import read_file, write_file
from discuss_guard.sources.snapshot import yaml_writer
from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.sources.snapshot.format import VERSION, Snapshot, read_thresholds
from discuss_guard.sources.snapshot.upgrade import DiscussionsOnDisk, add_digests
from discuss_guard.text.digest import short_hash
from discuss_guard.text.encoding import decode
from discuss_guard.workspace.values import mapping, whole_number

# YAML that is cut short at a line end still parses. So our first line without our last means that it was.
_FIRST_LINE = "# Local state, written by discuss-guard. Settings belong in .discuss-guard.yaml.\n"
_LAST_LINE = "# end\n"
_VERSION_LINE = r"""(?m)^version: *["']?(\d{1,9}(?:\.\d)?)"""
_CONFIG_BLOCK = r"(?m)^config:.*(\n([ \t#].*)?$)*"
_PARSED_SNAPSHOT = "snapshot.json"


class SnapshotFile:
    def __init__(self, root_path: str, root: str, cache: Cache) -> None:
        self.path = os.path.join(root_path, SNAPSHOT)
        self.name = f"{root}/{SNAPSHOT}"
        self._root = root
        self._cache = cache
        self._data: bytes | None = None
        self._is_cached = False

    def load(self, on_disk: DiscussionsOnDisk | None = None) -> Snapshot:
        """A caller that will compare files gives them as `on_disk`."""
        try:
            return self._load(on_disk)
        except Malformed as error:
            cure = "The agent's next turn rebuilds this file; or delete it to start afresh."
            raise GuardError(f"{error} {cure}") from None

    def load_or_rebuild(self, on_disk: DiscussionsOnDisk | None = None) -> tuple[Snapshot, str | None]:
        """The snapshot, and what to tell the user if it was damaged."""
        try:
            return self._load(on_disk), None
        except Malformed as error:
            snapshot, outcome = self._rebuild(self._data or b"")
            return snapshot, f"{error} {outcome}"

    def save(self, snapshot: Snapshot) -> None:
        """Writes the file if a state changed. The caller holds the lock."""
        document = snapshot.document()
        if snapshot.is_changed:
            self._data = (_FIRST_LINE + "".join(yaml_writer.block(document, depth=3)) + _LAST_LINE).encode()
            self._is_cached = False
            write_file(self.path, self._data, temp=self._cache.writable_path("snapshot.tmp"))
        if self._data is not None and not self._is_cached:
            as_json = json.dumps(document).encode()
            self._cache.write(_PARSED_SNAPSHOT, _cache_key(self._data, as_json) + b"\n" + as_json)

    def _load(self, on_disk: DiscussionsOnDisk | None) -> Snapshot:
        snapshot = self._read()
        if on_disk:
            add_digests(snapshot, on_disk)
        return snapshot

    def _read(self) -> Snapshot:
        self._data = read_file(self.path, self.name)
        if self._data is None:
            return Snapshot.empty()
        key, _, as_json = self._cache.read(_PARSED_SNAPSHOT).partition(b"\n")
        if key == _cache_key(self._data, as_json):
            self._is_cached = True
            return Snapshot(json.loads(as_json), is_checked=True)
        return self._parse(self._data)

    def _parse(self, data: bytes) -> Snapshot:
        from discuss_guard.sources.disk.yaml_reader import read_yaml

        text = decode(data).replace("\r\n", "\n")
        for version in re.findall(_VERSION_LINE, text):  # a later format may not parse, and must not be rebuilt
            self._refuse_newer(float(version))
        if not text.strip():
            raise Malformed(self.name, 1, "the file is empty.")
        if text.startswith(_FIRST_LINE) and not re.search(f"(?m)^{_LAST_LINE.strip()} *$", text):
            raise Malformed(self.name, len(text.splitlines()), "the file is cut short.")
        return read_yaml(data, self.name, self._checked_snapshot, typed=True)

    def _checked_snapshot(self, document: object) -> Snapshot:
        self._refuse_newer(whole_number(mapping(document, ()).get("version"), ("version",)))
        return Snapshot(_as_json_values(document))

    def _refuse_newer(self, version: float) -> None:
        if version > VERSION:
            raise GuardError(f"{self.name} has version {version:g}, and we read {VERSION}. Upgrade discuss-guard.")

    def _rebuild(self, damaged: bytes) -> tuple[Snapshot, str]:
        """A snapshot with no counts, and a sentence that says so. A copy of the damaged file goes to the cache."""
        copy_name = f"damaged-{short_hash(damaged, 4)}.yaml"
        self._cache.write(copy_name, damaged)
        config = _readable_config_block(damaged)
        snapshot = Snapshot.empty(config)
        snapshot.is_changed = True
        kept = "its config block is kept" if config else "it had no readable config block"
        copy_path = f"{self._root}/{self._cache.name}/{copy_name}"
        return snapshot, f"Rebuilt it: counts start again, {kept}, and the old file is {copy_path}."


def _cache_key(as_yaml: bytes, as_json: bytes) -> bytes:
    return f"{__version__} {short_hash(as_yaml)} {short_hash(as_json)}".encode()


def _as_json_values(parsed: object) -> Any:
    """What only YAML can hold, such as a date, becomes text."""
    if isinstance(parsed, dict):
        return {str(key): _as_json_values(value) for key, value in parsed.items()}
    if isinstance(parsed, list):
        return list(map(_as_json_values, parsed))
    return parsed if isinstance(parsed, str | int | float | None) else str(parsed)


def _readable_config_block(damaged: bytes) -> object:
    """The `config` block of a damaged snapshot, if that block is sound by itself. Otherwise None."""
    from discuss_guard.sources.disk.yaml_reader import read_yaml

    block = re.search(_CONFIG_BLOCK, decode(damaged).replace("\r\n", "\n"))
    if block is None:
        return None
    try:
        config = read_yaml(block[0].encode(), SNAPSHOT, _as_json_values, typed=True)["config"]
        read_thresholds(config)
    except (GuardError, BadValue, TypeError):  # the last, if the block is no mapping
        return None
    return config
