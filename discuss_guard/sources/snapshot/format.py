"""The snapshot as a document, format version 1."""

from collections import UserDict
from collections.abc import Mapping
from typing import Any

from discuss_guard.errors import BadValue
from discuss_guard.rounds.compare import EarlierState, State
from discuss_guard.workspace.config import THRESHOLDS, Config
from discuss_guard.workspace.files import RECORD_KINDS, DiscussionFiles, File, FileKind, short_name
from discuss_guard.workspace.values import KeyPath, mapping, whole_number

VERSION = 1


class _States(UserDict[str, Any]):
    """Reads an entry only when it is asked for. A turn needs one or two."""

    def __getitem__(self, key: str) -> State:
        entry = self.data[key]
        try:
            return _read_entry(entry)
        except (BadValue, LookupError, TypeError, ValueError, AttributeError, OverflowError):
            raise BadValue(("discussions", key), "this discussion's entry is damaged.") from None


class Snapshot:
    """The state of each discussion. Keys that we do not know are kept."""

    def __init__(self, document: object, *, is_checked: bool = False) -> None:
        """Unless the document `is_checked` already, this reads every entry, and raises BadValue for a wrong one."""
        self._document = dict(mapping(document, ()))
        self.thresholds = read_thresholds(self._document.get("config"))
        entries = _mapping_or_empty(self._document.get("discussions"), ("discussions",))
        states = _States(entries)
        self._entries = states.data
        self.states: Mapping[str, State] = states
        if not is_checked:
            list(self.states.values())
        self.is_changed = False

    @classmethod
    def empty(cls, config: object = None) -> "Snapshot":
        return cls({"version": VERSION, "config": config or {"stale_threshold": Config().stale_threshold}})

    def put(self, key: str, state: State, old_key: str | None = None) -> None:
        self._entries[key] = _write_entry(state, self._entries.get(old_key or key, {}))
        self.is_changed = True

    def drop(self, key: str) -> None:
        del self._entries[key]
        self.is_changed = True

    def keys_without_digests(self) -> list[str]:
        return [key for key, entry in self._entries.items() if not entry["outline"].get("digest")]

    def document(self) -> dict[Any, Any]:
        return {**self._document, "discussions": dict(sorted(self._entries.items()))}


def read_thresholds(config: object) -> dict[str, Any]:
    """The thresholds in a snapshot's `config` block."""
    fields = _mapping_or_empty(config, ("config",))
    return {key: whole_number(fields[key], ("config", key)) for key in THRESHOLDS if fields.get(key) is not None}


def _mapping_or_empty(value: object, key_path: KeyPath) -> dict[Any, Any]:
    return {} if value is None else mapping(value, key_path)


def _read_entry(entry: Mapping[str, Any]) -> State:
    count = whole_number(entry["outline"]["change_count"], ())
    linked_adrs = frozenset(map(str, entry["outline"].get("linked_adrs") or []))
    outline = _read_file(FileKind.OUTLINE, entry["outline"])._replace(linked_adrs=linked_adrs)
    records = {}
    record_rounds = {}
    for kind in RECORD_KINDS:
        for record in entry.get(kind) or []:
            name = _read_name(kind, record)
            records[name] = _read_file(kind, record)
            record_rounds[name] = whole_number(record.get("last_updated_round", 1), ())
    # The discuss-for-specs hook kept no round, but each change that it counted was one.
    round = whole_number(entry.get("round", count + 1), ())
    earlier = []
    for line in entry.get("past") or []:
        fingerprint, earlier_count, _, _ = line.split()
        earlier.append(EarlierState(fingerprint, whole_number(earlier_count, ())))
    return State(DiscussionFiles.of("", outline, records), round, count, record_rounds, tuple(earlier))


def _write_entry(state: State, old: Mapping[str, Any]) -> dict[str, Any]:
    """The entry for `state`. It keeps the keys of the `old` entry that we do not know."""
    entry = dict(old)
    outline = state.files.outline
    outline_fields = {"mtime": outline.mtime, "change_count": state.change_count, "digest": outline.digest}
    entry["outline"] = old.get("outline", {}) | outline_fields
    entry["outline"].pop("linked_adrs", None)
    if outline.linked_adrs:
        entry["outline"]["linked_adrs"] = sorted(outline.linked_adrs)
    for kind in RECORD_KINDS:
        entry[kind.value] = _write_records(state, kind, old.get(kind) or [])
    entry["round"] = state.round
    # Release 0.1.0 needs two more numbers in each line to read it.
    entry["past"] = [f"{each.fingerprint} {each.change_count} 0 0" for each in state.earlier]
    return entry


def _write_records(state: State, kind: FileKind, old: list[dict[str, Any]]) -> list[dict[str, Any]]:
    old_by_name = {_read_name(kind, record): record for record in old}
    records = []
    for name, file in state.files.records_of(kind).items():
        record = dict(old_by_name.get(name, {}))
        record.update(name=short_name(name, kind), mtime=file.mtime, digest=file.digest)
        record["last_updated_round"] = state.record_rounds[name]
        if not name.startswith(f"{kind}/"):
            record["at_top"] = True  # its name is from the discussion's folder
        records.append(record)
    return records


def _read_name(kind: FileKind, record: Mapping[str, Any]) -> str:
    return str(record["name"]) if record.get("at_top") else f"{kind}/{record['name']}"


def _read_file(kind: FileKind, fields: Mapping[str, Any]) -> File:
    mtime = float(fields["mtime"])
    if not abs(mtime) < 1e15:
        raise ValueError("the mtime is no time")
    return File(kind, str(fields.get("digest") or ""), mtime)
