"""What git history says about a workspace. The git and auto clocks share it."""

from collections.abc import Mapping

from discuss_guard.clocks.progress import progress
from discuss_guard.clocks.survey import UNSHALLOW
from discuss_guard.core.errors import GuardError
from discuss_guard.core.layout import Layout
from discuss_guard.core.replay import Event, World, replay
from discuss_guard.core.state import Sight
from discuss_guard.sources.git import Git
from discuss_guard.sources.history import History
from discuss_guard.sources.site import Site
from discuss_guard.sources.tree import Tree


class Past:
    def __init__(self, git: Git, site: Site, layout: Layout, tip: str | None) -> None:
        self._git, self._layout, self._tip, self._root = git, layout, tip, site.prefix + site.root
        self.history = History(git, self._root, layout)

    def world(self, events: list[Event] | None = None) -> World:
        with progress("Reading history"):
            return replay(self.history.commits(self._tip) if self._tip else [], self._layout, events)

    def at_merge_base(self, base: str) -> dict[str, Sight]:
        commit = self._git.require_commit(base)
        fork = commit if commit in self.history.walked else self._tip and self._git.ask("merge-base", commit, self._tip)
        if fork is None and self._git.shallow():
            raise GuardError(f"this shallow clone hides the merge base with {base}. {UNSHALLOW}")
        world = World(self._layout)  # unrelated histories share nothing, so everything is new
        world.apply(self.history.as_commit(Tree(self._git, fork).files(self._root), fork, 0))
        return world.sights()


def changed_since(then: Mapping[str, Sight], now: Mapping[str, Sight]) -> set[str]:
    """A folder that only moved has not changed."""
    gone = {sight.mark for key, sight in then.items() if key not in now}
    return {
        key for key, sight in now.items() if (then[key].mark != sight.mark if key in then else sight.mark not in gone)
    }
