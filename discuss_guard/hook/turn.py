"""The stop hook's work in a workspace where something has changed."""

import functools
import os
from collections.abc import Callable

from discuss_guard.agents import CANNOT
from discuss_guard.clocks.recording import Recording, has_nothing_to_record
from discuss_guard.core.discussion import Discussion
from discuss_guard.core.reminder import notice, reminder
from discuss_guard.core.rules import RULES, findings
from discuss_guard.hook import memory
from discuss_guard.hook.stop import Stop
from discuss_guard.hook.transcript import may_have_touched
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.files import remove
from discuss_guard.sources.lock import locked
from discuss_guard.sources.site import Site, open_site, remember_settings

_REMINDING = [name for name, rule in RULES.items() if rule.reminds]


class Outcome:
    """Gathers, over all the workspaces of a stop, what to say."""

    def __init__(self) -> None:
        self.held: list[Discussion] = []
        self.notices: list[str] = []

    def reminder(self) -> str:
        return reminder(self.held) if self.held else ""


def end_turn(folder: str, config: bytes, stop: Stop, outcome: Outcome) -> list[str]:
    """Returns the faults that did not stop the work."""
    site = open_site(folder)
    if has_nothing_to_record(site):
        return []
    cache = Cache(site.root_path)
    with locked(cache):
        cache.touch(memory.RAN + stop.agent.name)
        remove(cache.path(memory.IDLE))
        is_ours = functools.cache(lambda key: not stop.transcript or may_have_touched(stop.transcript, key))
        recording = Recording(site, cache, rebuild=True, here=stop.cwd if os.path.isdir(stop.cwd) else folder)
        recording.count(new_turn=not stop.continues, is_ours=is_ours)
        recording.save()
        remember_settings(site, config, cache)
        nagging = _nagging(recording, stop.clock)
        last = memory.LastStop(cache, stop)
        if not last.is_this_one(recording.snapshot.changed):
            _remind(_due(recording, nagging, site, stop, is_ours), recording.config.remind, last, stop, outcome)
        outcome.notices += recording.notes
        if recording.is_complete and not recording.faults and not nagging:
            cache.write(memory.IDLE, memory.idle_stamp(site.root_path, recording.worktree.entries, config, stop.clock))
    return [*(memory.FAILED + fault for fault in recording.faults), *recording.repairs]


def _nagging(recording: Recording, clock: str) -> list[str]:
    """The discussions that `remind: every-stop` looks at although nothing changed."""
    if recording.config.remind != "every-stop":
        return []
    config, states = recording.config, recording.snapshot.states
    keys = [key for key in recording.worktree.keys if key in states and recording.is_active(key)]
    return [
        key for key in keys if clock != "mtime" or config.for_discussion(key).level(states[key].change_count) != "ok"
    ]


def _due(
    recording: Recording, nagging: list[str], site: Site, stop: Stop, is_ours: Callable[[str], bool]
) -> list[Discussion]:
    if stop.continues:
        return []
    counted = {discussion.key: discussion for discussion in recording.rounds}
    others = {key: recording.discussion(key) for key in nagging if key not in counted and is_ours(key)}
    candidates = {**others, **counted}
    if candidates and stop.clock != "mtime":
        from discuss_guard.clocks.survey import Query
        from discuss_guard.clocks.working import survey_worktree

        survey = survey_worktree(Query(site.folder, stop.clock), here=recording.here)
        candidates = {key: survey.discussions.get(key) for key in candidates}
        if cut := set(candidates).intersection(survey.cut):
            recording.notes.append(f"This shallow clone hides history, so the count of {min(cut)} may be too low.")
    return [
        discussion
        for key, discussion in candidates.items()
        if discussion and any(findings(discussion, _REMINDING if key in counted else ["stale-outline"]))
    ]


def _remind(due: list[Discussion], mode: str, last: memory.LastStop, stop: Stop, outcome: Outcome) -> None:
    holds = bool(due) and mode != "notify" and stop.agent.reply != CANNOT and stop.streak < memory.MAX_HOLDS
    # Written first: a hold that cannot be remembered could repeat for ever, so then there is none.
    last.replace(stop.streak + 1 if holds else 0)
    if holds:
        outcome.held += due
    else:
        outcome.notices += map(notice, due)
