"""The stop hook's work in the workspaces where something has changed: it counts the turn and runs the rules."""

import functools
import os
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from discuss_guard.agents import Reply
from discuss_guard.check.snapshot_update import SnapshotUpdate, TurnChange, has_nothing_to_count
from discuss_guard.hook.event import StopEvent
from discuss_guard.hook.stop import traces
from discuss_guard.hook.stop.deferred import defer, deferred_changes
from discuss_guard.hook.stop.idle import IDLE_STAMP, IdleCheck, idle_stamp
from discuss_guard.hook.stop.loop_guard import MAX_HOLDS_IN_A_ROW, LoopGuard
from discuss_guard.ledger.discussion import Discussion, Trigger
from discuss_guard.sources.config.discovery import read_config_file
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.sources.disk.files import remove
from discuss_guard.sources.snapshot.lock import locked
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.workspace.config import Clock, Level, Remind

if TYPE_CHECKING:  # most turns need only the count, and load no rule or report
    from discuss_guard.check.result import Result
    from discuss_guard.rules.finding import Finding


class Turn:
    """Counts one turn in each of its workspaces, and gathers what to say."""

    def __init__(self, event: StopEvent, holds_in_a_row: int) -> None:
        self._event = event
        self._clock = Clock(event.clock)
        self._holds_in_a_row = holds_in_a_row
        self._is_new_turn = not event.continues_held_turn(holds_in_a_row)
        self._agent_folder = event.cwd if event.cwd and os.path.isdir(event.cwd) else None
        self._held: list[Result] = []
        self.notices: list[str] = []

    def process_workspace(self, check: IdleCheck) -> list[str]:
        """Counts, saves and runs the rules in one workspace. Returns a message for each path that it cannot read."""
        config_data = read_config_file(check.folder)
        workspace = open_workspace(check.folder, config_data)
        worktree = Worktree(workspace, check.scan)
        if has_nothing_to_count(worktree):
            return []
        cache = workspace.cache
        with locked(cache):
            cache.touch(traces.last_run(self._event.agent))
            remove(cache.path(IDLE_STAMP))
            update = SnapshotUpdate(worktree, rebuild_if_damaged=True, only_new_items_count=True)
            update.count(
                new_turn=self._is_new_turn, keys_of_others=functools.partial(self._keys_of_others, workspace.root)
            )
            update.save()
            if update.rebuild_note:
                self.notices.append(update.rebuild_note)
                cache.write(traces.LAST_REBUILD, update.rebuild_note.encode(errors="backslashreplace"))

            every_stop_keys = self._keys_for_every_stop(update)
            loop_guard = LoopGuard(cache, self._event)
            was_already_answered = loop_guard.register_call(saw_a_change=update.snapshot.is_changed)
            if not was_already_answered:
                findings = self._findings_for_now(update, every_stop_keys) if self._is_new_turn else []
                if findings:
                    self._hold_or_notify(findings, update, loop_guard)
                else:
                    loop_guard.save_holds(0)
            self.notices += update.notes
            if update.is_complete and not update.unchecked and not every_stop_keys:
                cache.write(IDLE_STAMP, idle_stamp(update.worktree.scan, config_data, self._event))
        return update.unchecked

    def reminder(self) -> str | None:
        if not self._held:
            return None
        from discuss_guard.reports.reminder import reminder

        return reminder(self._held, self._agent_folder)

    def _keys_of_others(self, root: str, keys: Collection[str]) -> set[str]:
        """The discussions that this conversation has not touched. Only a transcript can tell."""
        if self._event.transcript is None or not keys:
            return set()
        from discuss_guard.hook.stop.transcript import unnamed_keys

        return unnamed_keys(self._event.transcript, root, keys)

    def _keys_for_every_stop(self, update: SnapshotUpdate) -> list[str]:
        """The discussions that `remind: every-stop` looks at although nothing changed."""
        if update.config.remind != Remind.EVERY_STOP:
            return []
        keys = []
        for key in update.worktree.keys:
            state = update.snapshot.states.get(key)
            if state is None or not update.worktree.is_active(key):
                continue
            is_stale = update.config.for_discussion(key).level(state.change_count) != Level.OK
            if is_stale or self._clock != Clock.MTIME:  # git may count more than the snapshot does
                keys.append(key)
        return keys

    def _findings_for_now(self, update: SnapshotUpdate, every_stop_keys: Sequence[str]) -> list["Finding"]:
        """Findings that would hold a turn in plan mode wait for the next turn that can write."""
        if self._event.can_write or not self._can_hold(update.config.remind):
            changes = [*update.changes, *deferred_changes(update, self._event)]
            findings = self._findings(update, changes, every_stop_keys)
            remove(update.worktree.workspace.cache.path(self._event.deferred_file))
            return findings
        if self._findings(update, update.changes, every_stop_keys):
            defer(update.changes, update, self._event)
        return []

    def _findings(
        self, update: SnapshotUpdate, changes: Sequence[TurnChange], every_stop_keys: Sequence[str]
    ) -> list["Finding"]:
        """The findings of the rules that the turn triggers."""
        workspace = update.worktree.workspace
        counted = [change.discussion for change in changes if change.trigger == Trigger.NEW_ROUND]
        unchanged_keys = set(every_stop_keys) - {discussion.key for discussion in counted}
        unchanged_keys -= self._keys_of_others(workspace.root, unchanged_keys)
        counted += filter(None, map(update.discussion, unchanged_keys))
        if counted and self._clock != Clock.MTIME:
            counted = list(self._counted_with_git(counted, workspace.folder))
        stale = [discussion for discussion in counted if discussion.level != Level.OK]
        changes = [change for change in changes if not change.is_only_a_round]
        if not stale and not changes:
            return []
        from discuss_guard.rules import rules_for, run_rules, without_duplicates

        findings = [finding for discussion in stale for finding in run_rules(discussion, rules_for(Trigger.COUNT))]
        for change in changes:
            found = run_rules(change.discussion, rules_for(change.trigger))
            findings += [finding for finding in found if not finding.is_old]
        return without_duplicates(findings)

    def _counted_with_git(self, discussions: Sequence[Discussion], folder: str) -> Iterator[Discussion]:
        from discuss_guard.check.discussions import count_rounds
        from discuss_guard.check.load import CheckOptions, load_worktree

        options = CheckOptions(folder, self._clock)
        counted = count_rounds(load_worktree(options), [each.key for each in discussions], {}, options)
        for each in discussions:
            if each.key in counted.history_truncated:
                self.notices.append(f"This shallow clone hides history, so the count of {each.key} may be too low.")
            if each.key in counted.discussions:
                yield Discussion(each.key, each.files, each.context, counted.discussions[each.key].state, each.change)

    def _can_hold(self, remind: Remind) -> bool:
        return remind != Remind.NOTIFY and self._event.agent.reply != Reply.NO_REPLY

    def _hold_or_notify(self, findings: Sequence["Finding"], update: SnapshotUpdate, loop_guard: LoopGuard) -> None:
        from discuss_guard.check.result import Result
        from discuss_guard.reports.reminder import notices

        result = Result(self._clock, update.worktree.workspace.location, findings=findings)
        if self._can_hold(update.config.remind) and self._holds_in_a_row < MAX_HOLDS_IN_A_ROW:
            # Save first. If that fails we do not hold, as an uncounted hold could repeat for ever.
            loop_guard.save_holds(self._holds_in_a_row + 1)
            self._held.append(result)
        else:
            loop_guard.save_holds(0)
            self.notices += notices([result], self._agent_folder)
