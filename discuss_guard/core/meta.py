"""Reads the meta.yaml that earlier versions of the discuss-for-specs skill kept. Real files mix its shapes."""

import posixpath
from typing import NamedTuple

from discuss_guard.core.config import Config
from discuss_guard.core.entry import mapping
from discuss_guard.core.settings import whole_number
from discuss_guard.core.state import DECISIONS, NOTES, State

_THRESHOLDS = {
    "stale_threshold": ("config.stale_threshold", "config.suggest_update_runs", "max_stale_rounds"),
    "force_threshold": ("config.force_update_runs",),
}


class Meta(NamedTuple):
    round: int
    record_rounds: dict[str, int]
    kind_rounds: dict[str, int]
    """For the records that have no round of their own."""
    thresholds: dict[str, int]
    """Only those that differ from our defaults."""

    def applied_to(self, state: State) -> State:
        """Rounds only ever rise, so a second run changes nothing."""
        updated = {
            name: max(state.updated[name], self.record_rounds.get(name) or self.kind_rounds[file.kind])
            for name, file in state.sight.records.items()
        }
        return state._replace(round=max(state.round, self.round), updated=updated)


def read_meta(data: object) -> Meta:
    fields = mapping(data or {}, ())
    thresholds = {ours: _first(fields, *theirs) for ours, theirs in _THRESHOLDS.items()}
    return Meta(
        round=_first(fields, "current_round", "current_run") or 0,
        record_rounds=_record_rounds(fields, "confirmed_at") | _record_rounds(fields, "last_updated_round"),
        kind_rounds={kind: _first(fields, f"file_status.{kind}.last_modified_run") or 0 for kind in (DECISIONS, NOTES)},
        thresholds={name: n for name, n in thresholds.items() if n is not None and n != getattr(Config(), name)},
    )


def _first(fields: object, *paths: str) -> int | None:
    for path in paths:
        value = fields
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value not in (None, "", "~", "null"):
            return whole_number(str(value).removeprefix("R"), tuple(path.split(".")))
    return None


def _record_rounds(fields: dict[object, object], field: str) -> dict[str, int]:
    rounds: dict[str, int] = {}
    for kind in (DECISIONS, NOTES):
        entries = fields.get(kind)
        for entry in entries if isinstance(entries, list) else []:
            # Some files hold a date in confirmed_at, which says nothing about rounds.
            if not isinstance(entry, dict) or not (number := str(entry.get(field)).removeprefix("R")).isdecimal():
                continue
            path = entry.get("path") or entry.get("doc_path") or f"{kind}/{entry.get('name')}"
            name = posixpath.normpath(str(path).replace("\\", "/"))
            rounds[name] = max(rounds.get(name, 0), whole_number(number, (kind,)))  # one file can hold several
    return rounds
