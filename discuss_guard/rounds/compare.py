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
    by_mtime = compare_by == CompareBy.MTIME or not then.has_digests
    if by_mtime:
        outline_changed = now.outline.mtime != then.outline.mtime
        changed_names = records_with_new_mtimes(then, now) - copied_records(then, now)
        if now.fingerprint == then.fingerprint and not outline_changed and not changed_names:
            return before
    else:
        if now.fingerprint == then.fingerprint:
            return before
        outline_changed = now.outline.digest != then.outline.digest
        changed_names = changed_records(then, now) - copied_records(then, now)
        for earlier in before.earlier:
            if earlier.fingerprint == now.fingerprint and (outline_changed or changed_names):
                return _next_state(before, now, changed_names, before.round, earlier.change_count)

    new_rounds = int(outline_changed and new_turn)
    if changed_names or gains_adr_link(then, now):
        return _next_state(before, now, changed_names, before.round + new_rounds, 0)
    if compare_by and now.outline.mtime < then.outline.mtime:
        new_rounds = 0  # an older copy was put back
    return _next_state(before, now, changed_names, before.round + new_rounds, before.change_count + new_rounds)


def without_a_round(before: State, brought: DiscussionFiles, has_discarded_work: bool) -> State:
    """The state after git changed the files. The rounds of work that it discarded no longer count."""
    state = compare(before, brought, new_turn=False)
    if state is before:
        return before._replace(files=brought)
    is_known = any(earlier.fingerprint == brought.fingerprint for earlier in before.earlier)
    return state._replace(change_count=0) if has_discarded_work and not is_known else state


def merge(parents: Sequence[State], now: DiscussionFiles) -> State:
    """The state at a merge commit, which never adds a round or a count."""
    if not parents:
        return compare(None, now)
    for parent in parents:
        if parent.files.fingerprint == now.fingerprint:
            return parent

    def count_from(parent: State) -> int:
        changed_names = changed_records(parent.files, now) - copied_records(parent.files, now)
        is_reset = changed_names or gains_adr_link(parent.files, now)
        return 0 if is_reset else parent.change_count

    winner = max(parents, key=count_from)
    return _next_state(winner, now, changed_records(winner.files, now), winner.round, count_from(winner))


def gains_adr_link(then: DiscussionFiles, now: DiscussionFiles) -> bool:
    is_edited = now.outline.digest != then.outline.digest
    return is_edited and then.has_digests and bool(now.outline.linked_adrs - then.outline.linked_adrs)


def changed_records(then: DiscussionFiles, now: DiscussionFiles) -> set[str]:
    """The names of the records that were added, edited or deleted. A rename with the same text is none of these."""
    changed = then.records.keys() ^ now.records.keys()
    if changed:
        renames = renamed_records(then, now)
        changed -= {*renames, *renames.values()}
        changed = {name for name in changed if not is_never_a_record(name)}  # an older snapshot may list such files
    for name, file in now.records.items():
        if name in then.records and then.records[name].digest != file.digest:
            changed.add(name)
    return changed


def copied_records(then: DiscussionFiles, now: DiscussionFiles) -> set[str]:
    """The added or deleted records whose text some record has both then and now. They reset no count."""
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
    old_names: dict[str | None, list[str]] = {}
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


def records_with_new_mtimes(then: DiscussionFiles, now: DiscussionFiles) -> set[str]:
    """As `changed_records`, but by mtime."""
    changed = {name for name in then.records if name not in now.records and not is_never_a_record(name)}
    for name, file in now.records.items():
        if name in then.records:
            if then.records[name].mtime != file.mtime:
                changed.add(name)
        elif then.has_digests or _is_new_to_the_old_hook(name, file, then):
            changed.add(name)
    renames = renamed_records(then, now)
    return changed - {*renames, *renames.values()}


def _is_new_to_the_old_hook(name: str, file: File, then: DiscussionFiles) -> bool:
    """The discuss-for-specs hook listed only decisions/*.md and notes/*.md. For other files, the mtime must tell."""
    would_be_listed = name.rpartition("/")[0] == file.kind and name.endswith(".md")
    return would_be_listed or file.mtime > then.outline.mtime


def _next_state(before: State, now: DiscussionFiles, changed: set[str], round: int, count: int) -> State:
    """The state with that round and count. It remembers the count of `before`, in case the files go back."""
    old_names = {} if now.records.keys() == before.files.records.keys() else renamed_records(before.files, now)
    record_rounds = dict.fromkeys(now.records, round)
    for name in now.records.keys() - changed:
        record_rounds[name] = before.record_rounds.get(old_names.get(name, name), round)
    earlier = list(before.earlier)
    if before.files.fingerprint is not None:
        earlier.append(EarlierState(before.files.fingerprint, before.change_count))
    earlier = [state for state in earlier if state.fingerprint != now.fingerprint]
    return State(now, round, count, record_rounds, tuple(earlier[-REMEMBERED_STATES:]))
