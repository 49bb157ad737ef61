"""`.snapshot.yaml`: the state of the mtime clock."""

import os
import re
from collections.abc import Mapping
from typing import Any

from discuss_guard.core.config import THRESHOLDS, Config
from discuss_guard.core.entry import mapping, read_entry, write_entry
from discuss_guard.core.errors import BadValue, GuardError, Malformed
from discuss_guard.core.names import CACHE, SNAPSHOT
from discuss_guard.core.settings import whole_number
from discuss_guard.core.state import State
from discuss_guard.core.text import decode, short_hash
from discuss_guard.sources import memo, yaml_write
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.files import read_file, write_file

VERSION = 1
# YAML that is cut short at a line end still parses. These two lines tell.
_FIRST_LINE = "# Local state, written by discuss-guard. Settings belong in .discuss-guard.yaml.\n"
_LAST_LINE = "# end\n"


class Snapshot:
    def __init__(self, document: object) -> None:
        self._document = dict(mapping(document, ()))
        _refuse_newer(whole_number(self._document.get("version"), ("version",)))
        self.thresholds = _thresholds(self._document.get("config"))
        entries = self._document.get("discussions")
        self._entries = {
            str(key): entry for key, entry in mapping({} if entries is None else entries, ("discussions",)).items()
        }
        self.states = {key: read_entry(entry, ("discussions", key)) for key, entry in self._entries.items()}
        self.changed = False
        self.fits_json = True

    @classmethod
    def empty(cls, config: object = None) -> "Snapshot":
        return cls({"version": VERSION, "config": config or {"stale_threshold": Config().stale_threshold}})

    def put(self, key: str, state: State, old_key: str | None = None) -> None:
        self._entries[key] = write_entry(state, self._entries.get(old_key or key, {}))
        self.states[key] = read_entry(self._entries[key], ())  # which lets go of the files' text
        self.changed = True

    def drop(self, key: str) -> None:
        del self._entries[key], self.states[key]
        self.changed = True

    def document(self) -> dict[Any, Any]:
        return {**self._document, "discussions": dict(sorted(self._entries.items()))}


class SnapshotFile:
    def __init__(self, root: str, root_name: str, cache: Cache) -> None:
        self.path, self.name = os.path.join(root, SNAPSHOT), f"{root_name}/{SNAPSHOT}"
        self._cache, self._root_name = cache, root_name
        self._data: bytes | None = None
        self._is_remembered = False

    def load(self) -> Snapshot:
        try:
            return self._load()
        except Malformed as error:
            raise GuardError(
                f"{error} The agent's next turn rebuilds this file; or delete it to start afresh."
            ) from None

    def load_or_rebuild(self) -> tuple[Snapshot, list[str]]:
        """Also returns what to tell the user."""
        try:
            return self._load(), []
        except Malformed as error:
            data = self._data or b""
            copy = f"damaged-{short_hash(data, 4)}.yaml"
            self._cache.write(copy, data)
            config = _salvage_config(decode(data))
            snapshot = Snapshot.empty(config)
            snapshot.changed, snapshot.fits_json = True, memo.survives_json(config)
            kept = "its config block is kept" if config else "it had no readable config block"
            where = f"{self._root_name}/{CACHE}/{copy}"
            return snapshot, [f"{error} Rebuilt it: counts start again, {kept}, and the old file is {where}."]

    def save(self, snapshot: Snapshot) -> None:
        """Writes only if a state changed. The caller holds the lock."""
        document = snapshot.document()
        if snapshot.changed:
            self._data, self._is_remembered = (
                (_FIRST_LINE + _dump(document, snapshot.fits_json) + _LAST_LINE).encode(),
                False,
            )
            write_file(self.path, self._data, temp=self._cache.writable("snapshot.tmp"))
        if self._data is not None and snapshot.fits_json and not self._is_remembered:
            memo.remember(self._cache, "snapshot.json", self._data, document)

    def _load(self) -> Snapshot:
        self._data = data = read_file(self.path, self.name)
        if data is None:
            return Snapshot.empty()
        if document := memo.recall(self._cache, "snapshot.json", data):
            self._is_remembered = True
            return Snapshot(document)
        try:
            return self._parse(data)
        except _Newer as error:
            raise GuardError(
                f"{self.name} has version {error}, and we read {VERSION}. Upgrade discuss-guard."
            ) from None

    def _parse(self, data: bytes) -> Snapshot:
        from discuss_guard.sources.yaml_read import read_yaml

        text = decode(data).replace("\r\n", "\n")
        for version in re.findall(r"""(?m)^version: *["']?(\d{1,9}(?:\.\d)?)""", text):  # even if the rest is beyond us
            _refuse_newer(float(version))
        if not text.strip():
            raise Malformed(self.name, 1, "the file is empty.")
        if text.startswith(_FIRST_LINE) and not re.search(f"(?m)^{_LAST_LINE.strip()} *$", text):
            raise Malformed(self.name, len(text.splitlines()), "the file is cut short.")
        snapshot = read_yaml(data, self.name, Snapshot, typed=True)
        snapshot.fits_json = memo.survives_json(snapshot.document())
        return snapshot


class _Newer(Exception):
    pass


def _refuse_newer(version: float) -> None:
    if version > VERSION:
        raise _Newer(f"{version:g}")


def _thresholds(config: object) -> Mapping[str, Any]:
    fields = mapping({} if config is None else config, ("config",))
    return {key: whole_number(fields[key], ("config", key)) for key in THRESHOLDS if fields.get(key) is not None}


def _salvage_config(text: str) -> object:
    """The `config` block of a damaged file. In a conflict, our side of it."""
    from discuss_guard.sources.yaml_read import read_yaml

    ours = re.sub(r"(?ms)^(\|{7}|={7}).*?(^>{7}[^\n]*\n?|\Z)|^<{7}[^\n]*\n", "", text.replace("\r\n", "\n"))
    block = re.search(r"(?m)^config:.*(\n([ \t#].*)?$)*", ours)

    def readable_part(document: object) -> object:
        config = mapping(mapping(document, ()).get("config"), ("config",))
        for key in THRESHOLDS:
            try:
                _thresholds({key: config.get(key)})
            except BadValue:
                del config[key]
        return config

    try:
        return read_yaml(block[0].encode(), "", readable_part, typed=True) if block else None
    except GuardError:
        return None


def _dump(document: dict[Any, Any], fits_json: bool) -> str:
    if fits_json:
        return "".join(yaml_write.block(document, depth=3))
    import yaml

    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True)
