"""The snapshot as a document, format version 1."""

from collections.abc import Iterator, Mapping
from typing import Any

from discuss_guard.rounds.state import State
from discuss_guard.sources.snapshot.entry import read_entry, write_entry
from discuss_guard.workspace.config import THRESHOLDS, Config
from discuss_guard.workspace.values import KeyPath, mapping, whole_number

VERSION = 1


class NewerVersion(Exception):
    """The snapshot is of a later format. The message is its version."""


class _States(Mapping[str, State]):
    """Reads an entry only when it is asked for. A turn needs one or two."""

    def __init__(self, entries: Mapping[str, Any]) -> None:
        self._entries = entries

    def __getitem__(self, key: str) -> State:
        return read_entry(self._entries[key], ("discussions", key))

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class Snapshot:
    """The state of each discussion. Keys that we do not know are kept."""

    def __init__(self, document: object, *, is_checked: bool = False) -> None:
        """Unless the document `is_checked` already, this reads every entry, and raises BadValue for a wrong one."""
        self._document = dict(mapping(document, ()))
        refuse_newer(whole_number(self._document.get("version"), ("version",)))
        self.thresholds = read_thresholds(self._document.get("config"))
        entries = _mapping_or_empty(self._document.get("discussions"), ("discussions",))
        self._entries = {str(key): entry for key, entry in entries.items()}
        self.states = _States(self._entries)
        if not is_checked:
            list(self.states.values())
        self.is_changed = False

    @classmethod
    def empty(cls, config: object = None) -> "Snapshot":
        return cls({"version": VERSION, "config": config or {"stale_threshold": Config().stale_threshold}})

    def put(self, key: str, state: State, old_key: str | None = None) -> None:
        self._entries[key] = write_entry(state, self._entries.get(old_key or key, {}))
        self.is_changed = True

    def drop(self, key: str) -> None:
        del self._entries[key]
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
