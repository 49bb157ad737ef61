"""Brings older files up to date: meta.yaml from discuss-for-specs, and acknowledged.md from release 0.1.0."""

import glob
import os

from discuss_guard.errors import GuardError, explain
from discuss_guard.names import ACKNOWLEDGED, CONFIG, META
from discuss_guard.project import Project
from discuss_guard.rounds.compare import compare
from discuss_guard.setup.install import yaml_edit
from discuss_guard.setup.meta import Meta, read_meta
from discuss_guard.sources.disk.files import read_file
from discuss_guard.sources.disk.paths import confine
from discuss_guard.sources.disk.yaml_reader import read_yaml
from discuss_guard.sources.git.ignore_files import ignore_snapshot
from discuss_guard.sources.snapshot.yaml_writer import flow
from discuss_guard.sources.worktree.file_changes import FileChanges
from discuss_guard.text.encoding import TextFile
from discuss_guard.text.wording import plural
from discuss_guard.workspace.files import OUTLINE_TOO_LARGE
from discuss_guard.workspace.globs import matches_key


class Migration:
    """Works out every change when it is created. Those to the user's files go into `files`."""

    def __init__(self, project: Project, files: FileChanges) -> None:
        self._project = project
        self._workspace = project.workspace
        self._files = files
        self._snapshot_file = project.workspace.snapshot_file()
        self._snapshot = self._snapshot_file.load(project.files)
        self.changes: list[str] = []
        self.errors = project.files.unchecked()
        for key in project.files.keys:
            try:
                self._migrate(key)
            except (GuardError, OSError) as error:
                self.errors.append(explain(error))

    def save_snapshot(self) -> list[str]:
        """Returns its path, if it changed. The caller holds the lock."""
        if not self._snapshot.is_changed:
            return []
        ignore_snapshot(self._workspace.root_path)
        self._snapshot_file.save(self._snapshot)
        return [self._snapshot_file.name]

    def _migrate(self, key: str) -> None:
        meta = self._read_meta(key)
        if meta:
            self._import_rounds(key, meta)
            self._import_thresholds(key, meta)
        self._name_waived_items(key)

    def _name_waived_items(self, key: str) -> None:
        discussion = self._project.discussion(key)
        if discussion.ledger.bare_waiver is None:
            return
        if discussion.files.outline.data is None:
            raise GuardError(f"{discussion.outline_path} {OUTLINE_TOO_LARGE}")
        self._files.edit(discussion.ledger.waivers_path, discussion.ledger.with_unrecorded_in_bare_waiver)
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
            state = compare(None, self._project.files.read(key))
        imported = meta.applied_to(state)
        if imported != state:
            self._snapshot.put(key, imported)
            self.changes.append(f"{key}: round {imported.round}")

    def _import_thresholds(self, key: str, meta: Meta) -> None:
        """Adds an override for the thresholds that no override sets yet."""
        thresholds = dict(meta.thresholds)
        for pattern, overridden in self._project.config.overrides.items():
            if matches_key(key, pattern):
                thresholds = {name: value for name, value in thresholds.items() if name not in overridden}
        own_pattern = glob.escape(key)
        if not thresholds or own_pattern in self._project.config.overrides:
            return
        config = TextFile(self._files.read(CONFIG))
        entry = f"{flow(own_pattern)}: {flow(thresholds)}\n"
        self._files.set(CONFIG, config.with_text(yaml_edit.added(config.text, CONFIG, "overrides", entry)))
        self.changes += [f"{key}: {name} {value}" for name, value in thresholds.items()]
