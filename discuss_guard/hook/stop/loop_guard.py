"""Keeps the hook from holding a conversation for ever, or twice for one stop."""

import time

from discuss_guard.hook.event import StopEvent
from discuss_guard.sources.snapshot.cache import Cache

MAX_HOLDS_IN_A_ROW = 3
_HOLDS = "holds.json"
_MAX_CONVERSATIONS = 100


class LoopGuard:
    """A conversation's last stop. Nothing is saved until its first hold."""

    def __init__(self, cache: Cache, event: StopEvent) -> None:
        self._cache = cache
        self._event = event
        self._conversations = cache.read_json(_HOLDS)
        self._holds = 0
        self._saved_at = 0.0
        self._stop_id = ""
        self._was_repeated = False
        match self._conversations.get(event.conversation):
            case [int(holds), float(saved_at), str(stop_id), bool(was_repeated)]:
                self._holds = holds
                self._saved_at = saved_at
                self._stop_id = stop_id
                self._was_repeated = was_repeated

    @property
    def was_held(self) -> bool:
        return self._holds > 0

    @property
    def holds_in_a_row(self) -> int:
        """How many stops in a row were held before this one."""
        # A stop calls us at most twice, so a third call with this id is a new stop.
        is_third_call = self._was_repeated and self._stop_id == self._event.id
        if is_third_call or self._was_saved_while_we_ran():
            return 0
        return self._holds

    def register_call(self, saw_a_change: bool) -> bool:
        """Returns True if this stop has been answered already. Cursor and Copilot also run Claude Code's hooks."""
        if self._was_saved_while_we_ran():
            return True
        if self._stop_id != self._event.id or self._was_repeated or saw_a_change:
            return False
        self._save([self._holds, self._saved_at, self._stop_id, True])
        return True

    def save_holds(self, holds_in_a_row: int) -> None:
        if holds_in_a_row or self._saved_at:
            self._save([holds_in_a_row, time.time(), self._event.id or "", False])

    def _was_saved_while_we_ran(self) -> bool:
        return self._event.started_at < self._saved_at <= time.time()

    def _save(self, entry: list[object]) -> None:
        self._conversations.pop(self._event.conversation, None)
        self._conversations[self._event.conversation] = entry
        latest = list(self._conversations.items())[-_MAX_CONVERSATIONS:]
        self._cache.write_json(_HOLDS, dict(latest))
