"""Brings older files up to date: meta.yaml from discuss-for-specs, and acknowledged.md from release 0.1.0."""

import glob
import os

from discuss_guard.check.on_disk import read_discussion
from discuss_guard.errors import GuardError, explain
from discuss_guard.markdown.document import Document
from discuss_guard.names import ACKNOWLEDGED, CONFIG, META
from discuss_guard.rounds.compare import compare
from discuss_guard.setup.install import yaml_edit
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.meta import Meta, read_meta
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.files import read_file
from discuss_guard.sources.disk.paths import confine
from discuss_guard.sources.disk.yaml_reader import read_yaml
from discuss_guard.sources.git.ignore_files import ignore_snapshot
from discuss_guard.sources.snapshot.yaml_writer import flow
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.text.encoding import TextFile
from discuss_guard.text.wording import plural
from discuss_guard.workspace.globs import matches_key


class Migration:
    """Works out every change when it is created, and writes them on `apply`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._snapshot_file = workspace.snapshot_file()
        self._snapshot = self._snapshot_file.load()
        self._config = workspace.config(self._snapshot)
        self._worktree = Worktree(workspace)
        self.plan = Plan(InstallScope(workspace.folder, workspace.top))
        self.changes: list[str] = []
        self.errors = self._worktree.unchecked()
        for key in self._worktree.keys:
            try:
                self._migrate(key)
            except (GuardError, OSError) as error:
                self.errors.append(explain(error))

    def apply(self) -> list[str]:
        """Writes the changes, and returns a line about each file. The caller holds the lock."""
        if self._snapshot.is_changed:
            ignore_snapshot(self._workspace.root_path)
        self._snapshot_file.save(self._snapshot)
        lines = [f"updated {self._snapshot_file.name}"] if self._snapshot.is_changed else []
        return [*lines, *self.plan.apply()]

    def _migrate(self, key: str) -> None:
        meta = self._read_meta(key)
        if meta:
            self._import_rounds(key, meta)
            self._import_thresholds(key, meta)
        self._name_waived_items(key)

    def _name_waived_items(self, key: str) -> None:
        discussion = read_discussion(self._worktree, key)
        if discussion.ledger.bare_waiver is None:
            return
        path = discussion.ledger.waivers_path
        file = TextFile(FileChanges(self._workspace).read_for_editing(path))
        text = discussion.ledger.with_unrecorded_in_bare_waiver(Document(file.text))
        self.plan.write(self.plan.scope.path(path), text)
        items = plural(len(discussion.unrecorded), "unrecorded item")
        self.changes.append(f"{key}: the old entry in {ACKNOWLEDGED} now waives {items} by name")

    def _read_meta(self, key: str) -> Meta | None:
        name = f"{self._workspace.root}/{key}/{META}"
        path = confine(os.path.join(self._workspace.folder, name), self._workspace.folder, name)
        data = read_file(path, name)
        return None if data is None else read_yaml(data, name, read_meta)

    def _import_rounds(self, key: str, meta: Meta) -> None:
        state = self._snapshot.states.get(key)
        if state is None:
            state = compare(None, self._worktree.read(key))
        imported = meta.applied_to(state)
        if imported != state:
            self._snapshot.put(key, imported)
            self.changes.append(f"{key}: round {imported.round}")

    def _import_thresholds(self, key: str, meta: Meta) -> None:
        """Adds an override for the thresholds that no override sets yet."""
        thresholds = dict(meta.thresholds)
        for pattern, overridden in self._config.overrides.items():
            if matches_key(key, pattern):
                thresholds = {name: value for name, value in thresholds.items() if name not in overridden}
        own_pattern = glob.escape(key)
        if not thresholds or own_pattern in self._config.overrides:
            return
        path = self.plan.scope.path(CONFIG)
        entry = f"{flow(own_pattern)}: {flow(thresholds)}\n"
        self.plan.write(path, yaml_edit.added(self.plan.read_or_empty(path), CONFIG, "overrides", entry))
        self.changes += [f"{key}: {name} {value}" for name, value in thresholds.items()]
