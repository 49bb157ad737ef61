"""The comparison that every clock and every entry point shares."""

from collections.abc import Mapping, Sequence

from discuss_guard.core.layout import is_litter
from discuss_guard.core.names import ACKNOWLEDGED
from discuss_guard.core.state import Baseline, File, Past, Sight, State, moves_baseline

REMEMBERED_STATES = 20


def compare(before: State | None, now: Sight, *, mtimes: str | None = None, new_turn: bool = True) -> State:
    """The state after seeing `now`: `before` itself if nothing changed.

    `mtimes` is the config's `compare` on the mtime clock, and None where times mean nothing.
    Without `new_turn`, changes are taken in but no round is counted.
    """
    if before is None:
        return State(now, 1, 0, dict.fromkeys(now.records, 1), _first_baseline(now))
    then = before.sight
    if mtimes == "mtime" or not then.mark:
        outline_changed, records = now.outline.mtime != then.outline.mtime, _records_by_mtime(then, now)
        if now.mark == then.mark and not outline_changed and not records:
            return before
    else:
        if now.mark == then.mark:
            return before
        outline_changed, records = now.outline.digest != then.outline.digest, changed_records(then, now)
        for past in before.past:
            if past.mark == now.mark:
                return _next(before, now, records, before.round, past.change_count, past.baseline)

    step = int(outline_changed and new_turn)
    baseline = _baseline(before, now, records)
    if records:
        return _next(before, now, records, before.round + step, 0, baseline)
    if mtimes and now.outline.mtime < then.outline.mtime:
        step = 0
    return _next(before, now, records, before.round + step, before.change_count + step, baseline)


def merge(parents: Sequence[State], now: Sight) -> State:
    """The state at a merge commit, which never adds a round or a count."""
    if not parents:
        return compare(None, now)
    for parent in parents:
        if parent.sight.mark == now.mark:
            return parent

    def offer(parent: State) -> int:
        return 0 if changed_records(parent.sight, now) else parent.change_count

    winner = max(parents, key=offer)
    # A decision that one side brings was written there, not at the merge, so that side's baseline holds.
    baselines = (each.baseline for each in (winner, *parents) if not _decided(now, changed_records(each.sight, now)))
    baseline = next((each.then(now.outline) for each in baselines), Baseline.at(now.outline))
    return _next(winner, now, changed_records(winner.sight, now), winner.round, offer(winner), baseline)


def redated(state: State, now: Sight) -> State:
    """The state with the mtimes of `now`, for files that are known not to have changed."""
    then = state.sight
    records = {name: file._replace(mtime=now.records.get(name, file).mtime) for name, file in then.records.items()}
    return state._replace(sight=then._replace(outline=then.outline._replace(mtime=now.outline.mtime), records=records))


def moves(gone: Mapping[str, State], new: Mapping[str, Sight]) -> dict[str, str]:
    """For each new folder that has the outline of one that is gone, the key that it had."""
    free: dict[str, list[str]] = {}
    for key in sorted(gone):
        free.setdefault(gone[key].sight.outline.digest, []).append(key)
    return {key: free[new[key].outline.digest].pop(0) for key in sorted(new) if free.get(new[key].outline.digest)}


def predecessors(states: Mapping[str, State], sights: Mapping[str, Sight]) -> dict[str, State]:
    """The previous state of each discussion in `sights` that has one, moved or not."""
    gone = {key: state for key, state in states.items() if key not in sights}
    moved = moves(gone, {key: sight for key, sight in sights.items() if key not in states})
    return {key: states[moved.get(key, key)] for key in sights if key in states or key in moved}


def changed_records(then: Sight, now: Sight) -> set[str]:
    """The names of the records that were added, edited or deleted."""
    changed = {name for name in then.records if name not in now.records}
    for name, file in now.records.items():
        if name not in then.records or then.records[name].digest != file.digest:
            changed.add(name)
    return changed


def _records_by_mtime(then: Sight, now: Sight) -> set[str]:
    def changed(name: str, file: File) -> bool:
        if name in then.records:
            return then.records[name].mtime != file.mtime
        # The discuss-for-specs hook listed only decisions/*.md and notes/*.md. Any other old file is not news.
        was_listed = name.rpartition("/")[0] == file.kind and name.endswith(".md")
        return bool(then.mark) or was_listed or file.mtime > then.outline.mtime

    deleted = {name for name in then.records if name not in now.records and not is_litter(name)}
    return deleted | {name for name, file in now.records.items() if changed(name, file)}


def _first_baseline(now: Sight) -> Baseline:
    recorded = any(moves_baseline(name, file) for name, file in now.records.items())
    return Baseline.at(now.outline) if recorded else Baseline()


def _baseline(before: State, now: Sight, records: set[str]) -> Baseline:
    if not before.sight.mark:
        return _first_baseline(now)
    return Baseline.at(now.outline) if _decided(now, records) else before.baseline.then(now.outline)


def _decided(now: Sight, records: set[str]) -> bool:
    """Whether changing these records moves the baseline."""
    return any(
        moves_baseline(name, now.records[name]) if name in now.records else name.lower() == ACKNOWLEDGED
        for name in records
    )


def _next(before: State, now: Sight, records: set[str], round: int, count: int, baseline: Baseline) -> State:
    updated = {name: round if name in records else before.updated.get(name, round) for name in now.records}
    left = Past(before.sight.mark, before.change_count, before.baseline)
    past = [past for past in (*before.past, left) if past.mark and past.mark != now.mark]
    return State(now, round, count, updated, baseline, tuple(past[-REMEMBERED_STATES:]))
