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
        return read_entry(self.data[key], ("discussions", key))


class Snapshot:
    """The state of each discussion. Keys that we do not know are kept."""

    def __init__(self, document: object, *, is_checked: bool = False) -> None:
        """Unless the document `is_checked` already, this reads every entry, and raises BadValue for a wrong one."""
        self._document = dict(mapping(document, ()))
        self.thresholds = read_thresholds(self._document.get("config"))
        entries = _mapping_or_empty(self._document.get("discussions"), ("discussions",))
        states = _States({str(key): entry for key, entry in entries.items()})
        self._entries = states.data
        self.states: Mapping[str, State] = states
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


def read_entry(entry: object, key_path: KeyPath) -> State:
    fields = mapping(entry, key_path)
    outline_path = (*key_path, "outline")
    outline_fields = mapping(fields.get("outline"), outline_path)
    count = whole_number(outline_fields.get("change_count"), (*outline_path, "change_count"))
    outline = _read_file(FileKind.OUTLINE, outline_fields, outline_path)
    linked_adrs = _read_list(outline_fields, "linked_adrs", outline_path)
    outline = outline._replace(linked_adrs=frozenset(map(str, linked_adrs)))
    records, record_rounds = _read_records(fields, key_path)
    # The discuss-for-specs hook kept no round, but each change that it counted was one.
    round = whole_number(fields.get("round", count + 1), (*key_path, "round"))
    files = DiscussionFiles.of("", outline, records)
    return State(files, round, count, record_rounds, _read_earlier(fields, key_path))


def write_entry(state: State, old: Mapping[str, Any]) -> dict[str, Any]:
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


def _read_records(fields: Mapping[str, Any], key_path: KeyPath) -> tuple[dict[str, File], dict[str, int]]:
    """The records by name, and the round in which each last changed."""
    records = {}
    rounds = {}
    for kind in RECORD_KINDS:
        for index, item in enumerate(_read_list(fields, kind, key_path)):
            item_path = (*key_path, kind, index)
            record = mapping(item, item_path)
            name = _read_name(kind, record, item_path)
            records[name] = _read_file(kind, record, item_path)
            rounds[name] = whole_number(record.get("last_updated_round", 1), (*item_path, "last_updated_round"))
    return records, rounds


def _write_records(state: State, kind: FileKind, old: list[dict[str, Any]]) -> list[dict[str, Any]]:
    old_by_name = {_read_name(kind, record, ()): record for record in old}
    records = []
    for name, file in state.files.records_of(kind).items():
        record = dict(old_by_name.get(name, {}))
        record.update(name=short_name(name, kind), mtime=file.mtime, digest=file.digest)
        record["last_updated_round"] = state.record_rounds[name]
        if not name.startswith(f"{kind}/"):
            record["at_top"] = True  # its name is from the discussion's folder
        records.append(record)
    return records


def _read_list(fields: Mapping[str, Any], key: str, key_path: KeyPath) -> list[Any]:
    value = fields.get(key)
    if value is not None and not isinstance(value, list):
        raise BadValue((*key_path, key), f"{key} must be a list.")
    return value or []


def _read_name(kind: FileKind, record: Mapping[str, Any], key_path: KeyPath) -> str:
    name = record.get("name")
    if not isinstance(name, str):
        raise BadValue(key_path, "a record must have a name.")
    return name if record.get("at_top") else f"{kind}/{name}"


def _read_file(kind: FileKind, fields: Mapping[str, Any], key_path: KeyPath) -> File:
    try:
        mtime = float(fields["mtime"])
    except (KeyError, TypeError, ValueError, OverflowError):
        mtime = float("nan")
    if not abs(mtime) < 1e15:
        raise BadValue((*key_path, "mtime"), "mtime must be a number of seconds.")
    digest = fields.get("digest")
    if not isinstance(digest, str | None):
        raise BadValue((*key_path, "digest"), "digest must be text.")
    return File(kind, digest or "", mtime)


def _read_earlier(fields: Mapping[str, Any], key_path: KeyPath) -> tuple[EarlierState, ...]:
    earlier = []
    for index, line in enumerate(_read_list(fields, "past", key_path)):
        try:
            fingerprint, count, _, _ = str(line).split()
            earlier.append(EarlierState(fingerprint, abs(int(count))))
        except ValueError:
            raise BadValue((*key_path, "past", index), "a past state must be a hash and three numbers.") from None
    return tuple(earlier)
