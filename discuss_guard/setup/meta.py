"""Reads the meta.yaml that earlier versions of the discuss-for-specs skill kept. Real files mix its shapes."""

import posixpath
from typing import Any, NamedTuple

from discuss_guard.rounds.compare import State
from discuss_guard.workspace.config import Config
from discuss_guard.workspace.files import RECORD_KINDS, FileKind
from discuss_guard.workspace.values import mapping, whole_number

_THRESHOLD_FIELDS = {
    "stale_threshold": ("config.stale_threshold", "config.suggest_update_runs", "max_stale_rounds"),
    "force_threshold": ("config.force_update_runs",),
}


class Meta(NamedTuple):
    """What we import from a meta.yaml."""

    round: int
    record_rounds: dict[str, int]
    kind_rounds: dict[FileKind, int]
    """For the records that have no round of their own."""
    thresholds: dict[str, int]
    """Only those that differ from our defaults."""

    def applied_to(self, state: State) -> State:
        """The state with these rounds. Rounds only ever rise, so a second import changes nothing."""
        record_rounds = {}
        for name, file in state.files.records.items():
            imported = self.record_rounds.get(name) or self.kind_rounds[file.kind]
            record_rounds[name] = max(state.record_rounds[name], imported)
        return state._replace(round=max(state.round, self.round), record_rounds=record_rounds)


def read_meta(document: object) -> Meta:
    fields = mapping(document or {}, ())
    thresholds = {}
    for name, their_names in _THRESHOLD_FIELDS.items():
        value = _first_number(fields, *their_names)
        if value is not None and value != getattr(Config(), name):
            thresholds[name] = value
    kind_rounds = {}
    for kind in RECORD_KINDS:
        kind_rounds[kind] = _first_number(fields, f"file_status.{kind}.last_modified_run") or 0
    round = _first_number(fields, "current_round", "current_run") or 0
    record_rounds = _record_rounds(fields, "confirmed_at") | _record_rounds(fields, "last_updated_round")
    return Meta(round, record_rounds, kind_rounds, thresholds)


def _first_number(fields: object, *dotted_paths: str) -> int | None:
    """The number at the first of these paths that has a value."""
    for path in dotted_paths:
        keys = tuple(path.split("."))
        value = fields
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        if value not in (None, "", "~", "null"):
            return whole_number(str(value).removeprefix("R"), keys)
    return None


def _record_rounds(fields: dict[Any, Any], field: str) -> dict[str, int]:
    rounds: dict[str, int] = {}
    for kind in RECORD_KINDS:
        entries = fields.get(kind)
        for entry in entries if isinstance(entries, list) else []:
            number = str(entry.get(field)).removeprefix("R") if isinstance(entry, dict) else ""
            if not number.isdecimal():
                continue  # some files hold a date in confirmed_at
            path = entry.get("path") or entry.get("doc_path") or f"{kind}/{entry.get('name')}"
            name = posixpath.normpath(str(path).replace("\\", "/"))
            # One file can hold several decisions.
            rounds[name] = max(rounds.get(name, 0), whole_number(number, (kind,)))
    return rounds
