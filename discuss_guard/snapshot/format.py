"""The snapshot as a document, format version 1."""

from typing import Any

from discuss_guard.model.config import THRESHOLDS, Config
from discuss_guard.model.state import State
from discuss_guard.model.values import KeyPath, mapping, whole_number
from discuss_guard.snapshot.entry import read_entry, write_entry

VERSION = 1


class NewerVersion(Exception):
    """The snapshot is of a later format. The message is its version."""


class Snapshot:
    """The state of each discussion. Keys that we do not know are kept."""

    def __init__(self, document: object) -> None:
        self._document = dict(mapping(document, ()))
        refuse_newer(whole_number(self._document.get("version"), ("version",)))
        self.thresholds = read_thresholds(self._document.get("config"))
        entries = _mapping_or_empty(self._document.get("discussions"), ("discussions",))
        self._entries = {str(key): entry for key, entry in entries.items()}
        self.states = {key: read_entry(entry, ("discussions", key)) for key, entry in self._entries.items()}
        self.is_changed = False

    @classmethod
    def empty(cls, config: object = None) -> "Snapshot":
        return cls({"version": VERSION, "config": config or {"stale_threshold": Config().stale_threshold}})

    def put(self, key: str, state: State, old_key: str | None = None) -> None:
        self._entries[key] = write_entry(state, self._entries.get(old_key or key, {}))
        self.states[key] = read_entry(self._entries[key], ())  # unlike `state`, this does not hold the files' text
        self.is_changed = True

    def drop(self, key: str) -> None:
        del self._entries[key]
        del self.states[key]
        self.is_changed = True

    def document(self) -> dict[Any, Any]:
        return {**self._document, "discussions": dict(sorted(self._entries.items()))}


def refuse_newer(version: float) -> None:
    if version > VERSION:
        raise NewerVersion(f"{version:g}")


def read_thresholds(config: object) -> dict[str, Any]:
    """The thresholds in a snapshot's `config` block."""
    fields = _mapping_or_empty(config, ("config",))
    return {key: whole_number(fields[key], ("config", key)) for key in THRESHOLDS if fields.get(key) is not None}


def _mapping_or_empty(value: object, key_path: KeyPath) -> dict[Any, Any]:
    return {} if value is None else mapping(value, key_path)
