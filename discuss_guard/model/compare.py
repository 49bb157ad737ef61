"""The comparison that counts rounds. Every clock uses it."""

from collections.abc import Sequence

from discuss_guard.model.baseline import Baseline, decided
from discuss_guard.model.config import CompareBy
from discuss_guard.model.files import DiscussionFiles, File
from discuss_guard.model.layout import is_never_a_record
from discuss_guard.model.state import EarlierState, State

REMEMBERED_STATES = 20


def compare(
    before: State | None, now: DiscussionFiles, *, on_disk: CompareBy | None = None, new_turn: bool = True
) -> State:
    """The state after seeing `now`, which is `before` itself if nothing changed.

    `on_disk` is the config's `compare` on the mtime clock. It is None for commits, whose times mean nothing.
    Without `new_turn`, changes are taken in but no round is counted.
    """
    if before is None:
        return State(now, 1, 0, dict.fromkeys(now.records, 1), Baseline.first(now))
    then = before.files
    by_mtime = on_disk == CompareBy.MTIME or not then.has_digests
    if by_mtime:
        outline_changed = now.outline.mtime != then.outline.mtime
        records = _records_with_new_mtimes(then, now)
        if now.fingerprint == then.fingerprint and not outline_changed and not records:
            return before
    else:
        if now.fingerprint == then.fingerprint:
            return before
        outline_changed = now.outline.digest != then.outline.digest
        records = changed_records(then, now)
        for earlier in before.earlier:
            if earlier.fingerprint == now.fingerprint:
                return _next_state(before, now, records, before.round, earlier.change_count, earlier.baseline)

    new_rounds = int(outline_changed and new_turn)
    baseline = _baseline(before, now, records)
    if records:
        return _next_state(before, now, records, before.round + new_rounds, 0, baseline)
    if on_disk and now.outline.mtime < then.outline.mtime:
        new_rounds = 0  # an older copy was put back
    return _next_state(before, now, records, before.round + new_rounds, before.change_count + new_rounds, baseline)


def merge(parents: Sequence[State], now: DiscussionFiles) -> State:
    """The state at a merge commit, which never adds a round or a count."""
    if not parents:
        return compare(None, now)
    for parent in parents:
        if parent.files.fingerprint == now.fingerprint:
            return parent

    def count_from(parent: State) -> int:
        return 0 if changed_records(parent.files, now) else parent.change_count

    winner = max(parents, key=count_from)
    # A decision that one side brings was written there, not at the merge, so that side's baseline holds.
    baselines = (each.baseline for each in (winner, *parents) if not decided(now, changed_records(each.files, now)))
    baseline = next((each.then(now.outline) for each in baselines), Baseline.at(now.outline))
    return _next_state(winner, now, changed_records(winner.files, now), winner.round, count_from(winner), baseline)


def changed_records(then: DiscussionFiles, now: DiscussionFiles) -> set[str]:
    """The names of the records that were added, edited or deleted."""
    changed = then.records.keys() ^ now.records.keys()
    for name, file in now.records.items():
        if name in then.records and then.records[name].digest != file.digest:
            changed.add(name)
    return changed


def _records_with_new_mtimes(then: DiscussionFiles, now: DiscussionFiles) -> set[str]:
    """As `changed_records`, but by mtime."""
    changed = set()
    for name in then.records:
        if name not in now.records and not is_never_a_record(name):
            changed.add(name)
    for name, file in now.records.items():
        if name in then.records:
            if then.records[name].mtime != file.mtime:
                changed.add(name)
        elif then.has_digests or _is_new_to_the_old_hook(name, file, then):
            changed.add(name)
    return changed


def _is_new_to_the_old_hook(name: str, file: File, then: DiscussionFiles) -> bool:
    """The discuss-for-specs hook listed only decisions/*.md and notes/*.md. For other files, the mtime must tell."""
    would_be_listed = name.rpartition("/")[0] == file.kind and name.endswith(".md")
    return would_be_listed or file.mtime > then.outline.mtime


def _baseline(before: State, now: DiscussionFiles, records: set[str]) -> Baseline:
    if not before.files.has_digests:
        return Baseline.first(now)
    return Baseline.at(now.outline) if decided(now, records) else before.baseline.then(now.outline)


def _next_state(
    before: State, now: DiscussionFiles, changed: set[str], round: int, count: int, baseline: Baseline
) -> State:
    record_rounds = dict.fromkeys(now.records, round)
    for name in now.records.keys() - changed:
        record_rounds[name] = before.record_rounds.get(name, round)
    earlier = list(before.earlier)
    if before.files.fingerprint is not None:
        earlier.append(EarlierState(before.files.fingerprint, before.change_count, before.baseline))
    earlier = [state for state in earlier if state.fingerprint != now.fingerprint]
    return State(now, round, count, record_rounds, baseline, tuple(earlier[-REMEMBERED_STATES:]))
