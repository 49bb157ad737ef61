"""The comparison that counts rounds, also across renamed records and moved folders. Every clock uses it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from discuss_guard.workspace.config import CompareBy
from discuss_guard.workspace.files import DiscussionFiles, File
from discuss_guard.workspace.layout import is_never_a_record

REMEMBERED_STATES = 20
FilesByKey = Mapping[str, DiscussionFiles]


class EarlierState(NamedTuple):
    """A count to return to if the files return to what they were, as after a stash or a revert."""

    fingerprint: str
    change_count: int


class State(NamedTuple):
    """A discussion's round and count, and the files that they were counted for."""

    files: DiscussionFiles
    round: int
    change_count: int
    record_rounds: Mapping[str, int]
    """The round in which each record last changed."""
    earlier: tuple[EarlierState, ...] = ()


def compare(
    before: State | None, now: DiscussionFiles, *, compare_by: CompareBy | None = None, new_turn: bool = True
) -> State:
    """The state after seeing `now`, which is `before` itself if nothing changed.

    `compare_by` is the config's `compare` on the mtime clock. It is None for commits, whose times mean nothing.
    Without `new_turn`, the state gets the new files but no new round.
    """
    if before is None:
        return State(now, 1, 0, dict.fromkeys(now.records, 1))
    then = before.files
    by_mtime = compare_by == CompareBy.MTIME
    if now.fingerprint == then.fingerprint and not by_mtime:
        return before
    outline_changed = _is_edited(then.outline, now.outline, compare_by)
    changed_names = resetting_records(then, now, compare_by)
    is_changed = outline_changed or bool(changed_names)
    if now.fingerprint == then.fingerprint and not is_changed:
        return before
    for earlier in before.earlier:
        if earlier.fingerprint == now.fingerprint and is_changed and not by_mtime:
            return _next_state(before, now, changed_names, before.round, earlier.change_count)

    new_rounds = int(outline_changed and new_turn)
    if changed_names or gains_adr_link(then, now):
        return _next_state(before, now, changed_names, before.round + new_rounds, 0)
    if compare_by and now.outline.mtime < then.outline.mtime:
        new_rounds = 0  # an older copy was put back
    return _next_state(before, now, changed_names, before.round + new_rounds, before.change_count + new_rounds)


def without_a_round(before: State, brought: DiscussionFiles, has_discarded_work: bool) -> State:
    """The state after git changed the files. The rounds of work that it discarded no longer count."""
    before = before._replace(files=_with_unknown_records_from(brought, before.files))
    state = compare(before, brought, new_turn=False)
    if state is before:
        return before._replace(files=brought)
    is_known = any(earlier.fingerprint == brought.fingerprint for earlier in before.earlier)
    return state._replace(change_count=0) if has_discarded_work and not is_known else state


def _with_unknown_records_from(brought: DiscussionFiles, then: DiscussionFiles) -> DiscussionFiles:
    """git gives every file a new mtime, so a record that has no digest is taken to be unchanged."""
    records = {name: file if file.digest else brought.records.get(name, file) for name, file in then.records.items()}
    return DiscussionFiles.of(then.outline_name, then.outline, records)


def merge(parents: Sequence[State], now: DiscussionFiles) -> State:
    """The state at a merge commit, which never adds a round or a count."""
    if not parents:
        return compare(None, now)
    for parent in parents:
        if parent.files.fingerprint == now.fingerprint:
            return parent

    def count_from(parent: State) -> int:
        return 0 if resets_count(parent.files, now) else parent.change_count

    winner = max(parents, key=count_from)
    return _next_state(winner, now, changed_records(winner.files, now), winner.round, count_from(winner))


def gains_adr_link(then: DiscussionFiles, now: DiscussionFiles) -> bool:
    is_edited = now.outline.digest != then.outline.digest
    return is_edited and bool(now.outline.linked_adrs - then.outline.linked_adrs)


def changed_records(then: DiscussionFiles, now: DiscussionFiles, compare_by: CompareBy | None = None) -> set[str]:
    """The names of the records that were added, edited or deleted. A rename with the same text is none of these."""
    changed = then.records.keys() ^ now.records.keys()
    if changed:
        renames = renamed_records(then, now)
        changed -= {*renames, *renames.values()}
        changed = {name for name in changed if not is_never_a_record(name)}  # an older snapshot may list such files
    for name, file in now.records.items():
        if name in then.records and _is_edited(then.records[name], file, compare_by):
            changed.add(name)
    return changed


def _is_edited(then: File, now: File, compare_by: CompareBy | None) -> bool:
    return then.mtime != now.mtime if compare_by == CompareBy.MTIME else then.digest != now.digest


def resetting_records(then: DiscussionFiles, now: DiscussionFiles, compare_by: CompareBy | None = None) -> set[str]:
    """The changed records that reset the count, which a mere copy does not."""
    return changed_records(then, now, compare_by) - _copied_records(then, now)


def resets_count(then: DiscussionFiles, now: DiscussionFiles) -> bool:
    return bool(resetting_records(then, now)) or gains_adr_link(then, now)


def _copied_records(then: DiscussionFiles, now: DiscussionFiles) -> set[str]:
    """The added or deleted records whose text some record has both then and now."""
    came_or_went = then.records.keys() ^ now.records.keys()
    if not came_or_went:
        return set()
    kept = {file.digest for file in then.records.values()} & {file.digest for file in now.records.values()}
    records = {**then.records, **now.records}
    return {name for name in came_or_went if records[name].digest in kept}


def renamed_records(then: DiscussionFiles, now: DiscussionFiles) -> dict[str, str]:
    """The old name of each record that has a new one, and the same text."""
    gone = {name: file for name, file in then.records.items() if name not in now.records}
    new = {name: file for name, file in now.records.items() if name not in then.records}
    return _pair_by_digest(gone, new)


def _pair_by_digest(gone: Mapping[str, File], new: Mapping[str, File]) -> dict[str, str]:
    """For each new name, one that is gone and had the same text. No name is used twice."""
    old_names: dict[str, list[str]] = {}
    for name in sorted(gone):
        old_names.setdefault(gone[name].digest, []).append(name)
    pairs = {}
    for name in sorted(new):
        candidates = old_names.get(new[name].digest)
        if candidates:
            pairs[name] = candidates.pop(0)
    return pairs


def detect_renames(gone: FilesByKey, new: FilesByKey) -> dict[str, str]:
    """The old key of each new folder that has the same outline as one that is gone."""
    gone_outlines = {key: files.outline for key, files in gone.items()}
    return _pair_by_digest(gone_outlines, {key: files.outline for key, files in new.items()})


def earlier_keys(then: FilesByKey, now: FilesByKey) -> dict[str, str]:
    """The key in `then` of each discussion in `now` that is not new."""
    gone = {key: files for key, files in then.items() if key not in now}
    new = {key: files for key, files in now.items() if key not in then}
    unmoved = {key: key for key in now if key in then}
    return unmoved | detect_renames(gone, new)


def earlier_states(states: Mapping[str, State], now: FilesByKey) -> dict[str, State]:
    """The state, among `states`, of each discussion in `now` that is not new."""
    states = dict(states)
    then = {key: state.files for key, state in states.items()}
    return {key: states[old_key] for key, old_key in earlier_keys(then, now).items()}


def _next_state(before: State, now: DiscussionFiles, changed: set[str], round: int, count: int) -> State:
    """The state with that round and count. It remembers the count of `before`, in case the files go back."""
    old_names = {} if now.records.keys() == before.files.records.keys() else renamed_records(before.files, now)
    record_rounds = dict.fromkeys(now.records, round)
    for name in now.records.keys() - changed:
        record_rounds[name] = before.record_rounds.get(old_names.get(name, name), round)
    earlier = [*before.earlier, EarlierState(before.files.fingerprint, before.change_count)]
    earlier = [state for state in earlier if state.fingerprint != now.fingerprint]
    return State(now, round, count, record_rounds, tuple(earlier[-REMEMBERED_STATES:]))
