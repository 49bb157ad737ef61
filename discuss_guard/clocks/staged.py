"""--staged: history, with the index as the next commit. It never writes."""

import contextlib
import time
from collections.abc import Mapping

from discuss_guard.clocks.committed import survey_world
from discuss_guard.clocks.past import Past, changed_since
from discuss_guard.clocks.survey import Query, Skip, Survey, no_root
from discuss_guard.core.compare import compare, predecessors
from discuss_guard.core.discussion import Discussion
from discuss_guard.core.errors import GuardError
from discuss_guard.core.layout import Layout
from discuss_guard.core.state import File, Sight, State
from discuss_guard.sources.history import commit_time
from discuss_guard.sources.tree import Tree
from discuss_guard.sources.worktree import Worktree


def survey_index(query: Query, index: Tree) -> Survey:
    git, head = index.git, index.commit
    site = index.find_site(query.start)
    if site is None:
        raise no_root(site, "is in the index")
    layout = Layout(site.config())
    past = Past(git, site, layout, head)
    if not (past.history.touches(index.staged) or query.keys or query.everything or query.base):
        raise Skip("No discussion has a staged change.")

    snapshot = None if query.clock == "git" else site.snapshot_file().load()
    now = time.time() if snapshot else commit_time(git, head) if head else 0
    world = past.world()
    committed = world.sights()
    world.apply(past.history.as_commit(index.staged, head, now))
    staged = world.sights()
    survey = survey_world(
        world, index, site, site.config(snapshot).with_threshold(query.threshold), layout, now, "index"
    )
    changed = changed_since(past.at_merge_base(query.base) if query.base else committed, staged)

    worktree = Worktree(site, layout)
    stored = predecessors(snapshot.states, staged) if snapshot else {}
    discussions = dict(survey.discussions)
    for key in discussions if query.keys or query.everything else changed.intersection(discussions):
        on_disk = None
        with contextlib.suppress(GuardError):  # the commit does not depend on the working tree
            on_disk = worktree.look(key) if key in worktree.folders else None
        discussions[key] = _with_local_knowledge(discussions[key], stored.get(key), committed.get(key), on_disk)
    return survey._replace(discussions=discussions, changed=changed)


def _with_local_knowledge(
    staged: Discussion, stored: State | None, head: Sight | None, disk: Sight | None
) -> Discussion:
    if stored and not stored.sight.mark:  # no digests yet, so the files on disk supply them
        stored = compare(stored, disk, mtimes="content", new_turn=False) if disk else None
    records, state = staged.sight.records, staged.state
    if stored and stored.change_count > state.change_count:
        deleted = {name for name in (head.records if head else ()) if name not in records}
        if _has_all(stored, records) and deleted.isdisjoint(stored.sight.records):
            state = state._replace(change_count=stored.change_count, round=max(state.round, stored.round))
    discussion = Discussion(staged.key, staged.sight, state, staged.setting)
    discussion.unstaged = {name: file for name, file in (disk.records if disk else {}).items() if name not in records}
    if stored and _has_all(stored, discussion.unstaged):
        discussion.staging_resets = discussion.config.level(stored.change_count) == "ok"
    return discussion


def _has_all(stored: State, records: Mapping[str, File]) -> bool:
    known = stored.sight.records
    return all(name in known and known[name].digest == file.digest for name, file in records.items())
