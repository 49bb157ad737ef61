"""The mtime and auto clocks: the working tree, against the snapshot and against history."""

import os
import time
from collections.abc import Iterator, Mapping

from discuss_guard.clocks.past import Past, changed_since
from discuss_guard.clocks.paste import shell_for
from discuss_guard.clocks.survey import Query, Survey, no_root
from discuss_guard.core.compare import compare, predecessors
from discuss_guard.core.discussion import Discussion, Setting
from discuss_guard.core.errors import GuardError
from discuss_guard.core.layout import Layout
from discuss_guard.core.replay import Track
from discuss_guard.core.state import File, Sight, State, sight_of
from discuss_guard.sources.git import Git, GitError
from discuss_guard.sources.site import Site, open_site
from discuss_guard.sources.workspace import find_workspace
from discuss_guard.sources.worktree import Worktree


def require_site(start: str) -> Site:
    folder = find_workspace(start)
    site = open_site(folder) if folder else None
    if site is None or not os.path.isdir(site.root_path):
        raise no_root(site)
    return site


def survey_worktree(query: Query, here: str | None = None) -> Survey:
    """Under `--clock git`, which only the hook asks for here, the snapshot has no say."""
    site = require_site(query.start)
    snapshot = site.snapshot_file().load()
    config = site.config(snapshot).with_threshold(query.threshold)
    layout = Layout(config)
    worktree = Worktree(site, layout)
    sights, unchecked = _look(worktree)
    stored = predecessors(snapshot.states, sights)
    states = {key: [compare(stored.get(key), sight, mtimes=config.compare)] for key, sight in sights.items()}
    notes, changed, cut = worktree.notes(sights), set(), set()

    try:
        past = _past(site, layout) if query.clock != "mtime" or query.base else None
        if past and query.base:
            changed = changed_since(past.at_merge_base(query.base), sights)
        if past and query.clock != "mtime":
            tracks = past.world().tracks
            cut = {key for key, track in tracks.items() if track.is_cut}
            for key, sight, state in _as_one_more_commit(tracks, dict(sights), site):
                both = [state, *(states[key] if query.clock == "auto" else [])]
                sights[key], states[key] = sight, sorted(both, key=lambda each: -each.change_count)
    except GitError as error:
        if query.base or query.clock == "git":
            raise
        notes.append(f"Counting from the snapshot alone: {error}")

    setting = Setting(
        site.root, config, layout, time.time(), shell_for(site, "files", here), worktree.paths(), worktree.exists
    )
    discussions = {
        key: Discussion(key, sight, states[key][0], setting, *states[key][1:]) for key, sight in sights.items()
    }
    return Survey(site, discussions, changed, cut, notes, unchecked)


def _look(worktree: Worktree) -> tuple[dict[str, Sight], list[str]]:
    sights, unchecked = {}, worktree.unchecked()
    for key in worktree.keys:
        try:
            sights[key] = worktree.look(key)
        except GuardError as error:
            unchecked.append(str(error))
    return sights, unchecked


def _past(site: Site, layout: Layout) -> Past:
    git = Git(site.top)
    return Past(git, site, layout, git.head())


def _as_one_more_commit(
    tracks: Mapping[str, Track], sights: Mapping[str, Sight], site: Site
) -> Iterator[tuple[str, Sight, State]]:
    previous = predecessors({key: track.state._replace(sight=track.sight) for key, track in tracks.items()}, sights)
    for key, sight in sights.items():
        if before := previous.get(key):
            sight = _dated(sight, before.sight, os.path.join(site.folder, site.root, key))
        yield key, sight, compare(before, sight)


def _dated(now: Sight, head: Sight, folder: str) -> Sight:
    """Files that equal HEAD's take their commit times."""

    def dated(file: File, committed: File | None) -> File:
        return file._replace(mtime=committed.mtime) if committed and committed.digest == file.digest else file

    records = {name: dated(file, head.records.get(name)) for name, file in now.records.items()}
    for name, committed in head.records.items():
        if os.path.islink(os.path.join(folder, name)):  # git holds the link, and we have read what it leads to
            records[name] = committed._replace(data=now.records[name].data if name in now.records else b"")
    sight = sight_of(now.outline_name, dated(now.outline, head.outline), records)
    if sight.mark == head.mark:
        return sight._replace(changed_at=head.changed_at)
    return sight if head.records.keys() <= records.keys() else sight._replace(changed_at=time.time())
