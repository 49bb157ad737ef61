"""A workspace with its config read and its root known."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from discuss_guard.core.config import Config
from discuss_guard.core.names import CONFIG, DEFAULT_ROOTS
from discuss_guard.core.settings import read_settings
from discuss_guard.sources import memo
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.files import confine
from discuss_guard.sources.snapshot import Snapshot, SnapshotFile
from discuss_guard.sources.workspace import default_root, find_top, guess_root, read_config, relative


class Site(NamedTuple):
    folder: str
    top: str | None
    root: str
    """Relative to the folder. It need not exist."""
    settings: Mapping[str, Any]

    @property
    def root_path(self) -> str:
        return confine(os.path.join(self.folder, self.root), self.folder, self.root)

    @property
    def prefix(self) -> str:
        """The way from the top of the repository to the workspace: empty, or ending in a slash."""
        return f"{relative(self.folder, self.top)}/" if self.top and self.top != self.folder else ""

    def config(self, snapshot: Snapshot | None = None) -> Config:
        return Config(**{**(snapshot.thresholds if snapshot else {}), **self.settings})

    def snapshot_file(self, cache: Cache | None = None) -> SnapshotFile:
        return SnapshotFile(self.root_path, self.root, cache or Cache(self.root_path))


def open_site(folder: str) -> Site:
    """The workspace as it is on disk."""
    settings = _settings_on_disk(folder)
    return Site(folder, find_top(folder), settings.get("root") or default_root(folder) or DEFAULT_ROOTS[0], settings)


def parse_settings(data: bytes) -> dict[str, Any]:
    if not data:
        return {}
    from discuss_guard.sources.yaml_read import read_yaml

    return read_yaml(data, CONFIG, read_settings)


def remember_settings(site: Site, config: bytes, cache: Cache) -> None:
    if config and config == read_config(site.folder) and memo.recall(cache, "config.json", config) is None:
        memo.remember(cache, "config.json", config, site.settings)


def _settings_on_disk(folder: str) -> dict[str, Any]:
    data = read_config(folder)
    root = guess_root(folder, data) if data else None
    remembered = memo.recall(Cache(root), "config.json", data) if root else None
    # Checked again, as a cache can arrive with a clone.
    return parse_settings(data) if remembered is None else read_settings(remembered)
