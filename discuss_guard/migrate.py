"""Imports rounds and thresholds from the meta.yaml files of earlier discuss-for-specs versions."""

import glob
import os

from discuss_guard.core.compare import compare
from discuss_guard.core.discussion import item_ids
from discuss_guard.core.errors import GuardError, explain
from discuss_guard.core.globs import matches_key
from discuss_guard.core.layout import Layout
from discuss_guard.core.meta import Meta, read_meta
from discuss_guard.core.names import CONFIG, META
from discuss_guard.install.editors import yaml_edit
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope
from discuss_guard.sources.files import confine, read_file
from discuss_guard.sources.site import Site
from discuss_guard.sources.worktree import Worktree
from discuss_guard.sources.yaml_read import read_yaml
from discuss_guard.sources.yaml_write import flow


class Migration:
    """Works out every change when made, and writes them on `apply`."""

    def __init__(self, site: Site) -> None:
        self._site, self._file = site, site.snapshot_file()
        self._snapshot = self._file.load()
        self._config = site.config(self._snapshot)
        self._worktree = Worktree(site, Layout(self._config))
        self.plan = Plan(InstallScope(site.folder, site.top))
        self.changes: list[str] = []
        self.faults = self._worktree.unchecked()
        for key in self._worktree.keys:
            try:
                if meta := self._read(key):
                    self._import_rounds(key, meta)
                    self._import_thresholds(key, meta)
            except (GuardError, OSError) as error:
                self.faults.append(explain(error))

    def apply(self) -> list[str]:
        """The caller holds the lock."""
        self._file.save(self._snapshot)
        return [*([f"updated {self._file.name}"] if self._snapshot.changed else []), *self.plan.apply()]

    def _read(self, key: str) -> Meta | None:
        name = f"{self._site.root}/{key}/{META}"
        data = read_file(confine(os.path.join(self._site.folder, name), self._site.folder, name), name)
        return None if data is None else read_yaml(data, name, read_meta)

    def _import_rounds(self, key: str, meta: Meta) -> None:
        state = self._snapshot.states.get(key)
        if state is None:
            state = compare(None, self._worktree.look(key))
            state = state._replace(baseline=state.baseline.settled(lambda outline: item_ids(outline, self._config)))
        if (imported := meta.applied_to(state)) != state:
            self._snapshot.put(key, imported)
            self.changes.append(f"{key}: round {imported.round}")

    def _import_thresholds(self, key: str, meta: Meta) -> None:
        pattern, overrides = glob.escape(key), self._config.overrides
        chosen = {name for each, values in overrides.items() if matches_key(key, each) for name in values}
        thresholds = {name: value for name, value in meta.thresholds.items() if name not in chosen}
        if thresholds and pattern not in overrides:
            path, lines = self.plan.scope.path(CONFIG), f"{flow(pattern)}: {flow(thresholds)}\n"
            self.plan.write(path, yaml_edit.added(self.plan.read(path) or "", CONFIG, "overrides", lines))
            self.changes += [f"{key}: {name} {value}" for name, value in thresholds.items()]
