"""A discussion's state as an entry of the snapshot, format version 1."""

from collections.abc import Mapping
from typing import Any

from discuss_guard.core.errors import BadValue
from discuss_guard.core.settings import Where, whole_number
from discuss_guard.core.state import DECISIONS, NOTES, OUTLINE, Baseline, File, Past, State, record_name, sight_of


def read_entry(entry: object, where: Where) -> State:
    fields = mapping(entry, where)
    at = (*where, OUTLINE)
    outline = mapping(fields.get(OUTLINE), at)
    count = whole_number(outline.get("change_count"), (*at, "change_count"))
    outline_file = _file(OUTLINE, outline, at)
    records, updated = {}, {}
    for kind in (DECISIONS, NOTES):
        for index, item in enumerate(_list(fields, kind, where)):
            at = (*where, kind, index)
            record = mapping(item, at)
            name = _name(kind, record, at)
            records[name] = _file(kind, record, at)
            updated[name] = whole_number(record.get("last_updated_round", 1), (*at, "last_updated_round"))
    # The discuss-for-specs hook kept no round, but each change that it counted was one.
    round = whole_number(fields.get("round", count + 1), (*where, "round"))
    return State(sight_of("", outline_file, records), round, count, updated, *_memory(fields, where))


def write_entry(state: State, old: Mapping[str, Any]) -> dict[str, Any]:
    """Keeps the keys of `old` that we do not know. The baseline must be settled."""
    entry = dict(old)
    outline = state.sight.outline
    entry[OUTLINE] = {**old.get(OUTLINE, {}), "mtime": outline.mtime, "change_count": state.change_count}
    entry[OUTLINE]["digest"] = outline.digest
    for kind in (DECISIONS, NOTES):
        earlier = {_name(kind, record, ()): record for record in old.get(kind) or []}
        entry[kind] = [
            {**earlier.get(name, {}), **_record(name, file, state.updated[name])}
            for name, file in sorted(state.sight.records.items())
            if file.kind == kind
        ]
    sets = list(dict.fromkeys([state.baseline.known, *(past.baseline.known for past in state.past)]))
    entry["round"] = state.round
    entry["item_sets"] = [" ".join(sorted(known)) for known in sets]
    entry["baseline_size"] = state.baseline.size
    entry["past"] = [f"{p.mark} {p.change_count} {sets.index(p.baseline.known)} {p.baseline.size}" for p in state.past]
    return entry


def mapping(value: object, where: Where) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise BadValue(where, f"{where[-1] if where else 'the file'} must be a mapping.")
    return value


def _record(name: str, file: File, round: int) -> dict[str, Any]:
    fields = {"name": record_name(name, file), "mtime": file.mtime, "digest": file.digest, "last_updated_round": round}
    return fields if name.startswith(f"{file.kind}/") else {**fields, "at_top": True}


def _list(fields: Mapping[str, Any], key: str, where: Where) -> list[Any]:
    value = fields.get(key)
    if value is not None and not isinstance(value, list):
        raise BadValue((*where, key), f"{key} must be a list.")
    return value or []


def _name(kind: str, record: Mapping[str, Any], where: Where) -> str:
    name = record.get("name")
    if not isinstance(name, str):
        raise BadValue(where, "a record must have a name.")
    return name if record.get("at_top") else f"{kind}/{name}"


def _file(kind: str, fields: Mapping[str, Any], where: Where) -> File:
    try:
        mtime = float(str(fields.get("mtime")))
    except ValueError:
        mtime = float("nan")
    if not abs(mtime) < 1e15:
        raise BadValue((*where, "mtime"), "mtime must be a number of seconds.")
    digest = fields.get("digest", "")
    if not isinstance(digest, str):
        raise BadValue((*where, "digest"), "digest must be text.")
    return File(kind, digest, mtime)


def _memory(fields: Mapping[str, Any], where: Where) -> tuple[Baseline, tuple[Past, ...]]:
    sets = [frozenset(str(ids).split()) for ids in _list(fields, "item_sets", where)] or [frozenset()]
    past = []
    for index, line in enumerate(_list(fields, "past", where)):
        try:
            mark, count, known, size = str(line).split()
            past.append(Past(mark, abs(int(count)), Baseline(sets[int(known)], int(size))))
        except (ValueError, IndexError):
            raise BadValue((*where, "past", index), "a past state must be a hash and three numbers.") from None
    size_now = whole_number(fields.get("baseline_size", 0), (*where, "baseline_size"))
    return Baseline(sets[0], size_now), tuple(past)
