"""A workspace, with its config read and its root known."""

import functools
import os
from collections.abc import Callable
from typing import Any, NamedTuple

from discuss_guard.names import DEFAULT_ADR_DIRS, DEFAULT_ROOTS
from discuss_guard.sources.config.discovery import (
    default_root,
    find_top,
    load_config,
    parse_adr_dir,
    read_adr_dir_file,
    read_config_file,
)
from discuss_guard.sources.disk.paths import confine, relative
from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.sources.snapshot.format import Snapshot
from discuss_guard.sources.snapshot.store import SnapshotFile
from discuss_guard.workspace.config import Config
from discuss_guard.workspace.layout import Layout


class Location(NamedTuple):
    """Where a workspace is."""

    folder: str = "."
    top: str | None = None
    """The top of its repository."""
    prefix: str = ""
    """The path from the top to the folder: empty, or ending in a slash."""


class Workspace:
    def __init__(
        self,
        folder: str,
        top: str | None,
        config_values: dict[str, Any],
        found_root: str | None,
        read_adr_dir: Callable[[], bytes] = bytes,
    ) -> None:
        """`found_root` is the default root that exists, if one does. `read_adr_dir` gives the bytes of .adr-dir."""
        self.folder = folder
        self.top = top
        self.adr_tools_folder = None if "adr_dirs" in config_values else parse_adr_dir(read_adr_dir())
        """The folder that .adr-dir names, unless the config file sets `adr_dirs`."""
        if self.adr_tools_folder:
            adr_dirs = tuple(dict.fromkeys([self.adr_tools_folder, *DEFAULT_ADR_DIRS]))
            config_values = config_values | {"adr_dirs": adr_dirs}
        self.config_values = config_values
        """The keys that the config file sets, and `adr_dirs` if .adr-dir adds to it."""
        self.root: str = config_values.get("root") or found_root or DEFAULT_ROOTS[0]
        """Relative to the folder. It need not exist."""
        self.prefix = prefix_of(folder, top)
        self.location = Location(folder, top, self.prefix)
        self.layout = Layout(self.config())

    @functools.cached_property
    def root_path(self) -> str:
        return confine(os.path.join(self.folder, self.root), self.folder, self.root)

    @property
    def is_root_linked(self) -> bool:
        """True if the root on disk lies behind a symlink or in a submodule, where git's history does not show it."""
        if self.root_path != os.path.normpath(os.path.join(self.folder, self.root)):
            return True
        return os.path.isdir(self.root_path) and find_top(self.root_path) != self.top

    @functools.cached_property
    def cache(self) -> Cache:
        return Cache(self.root_path)

    def config(self, snapshot: Snapshot | None = None) -> Config:
        """The config. A snapshot supplies the thresholds that the config file leaves out."""
        thresholds = snapshot.thresholds if snapshot else {}
        return Config(**(thresholds | self.config_values))

    def snapshot_file(self) -> SnapshotFile:
        return SnapshotFile(self.root_path, self.root, self.cache)


def prefix_of(folder: str, top: str | None) -> str:
    """The path from the top of the repository: empty, or ending in a slash."""
    return f"{relative(folder, top)}/" if top and top != folder else ""


def open_workspace(folder: str, config_data: bytes | None = None) -> Workspace:
    """The workspace as it is on disk. `config_data` is its config file, if that has been read already."""
    if config_data is None:
        config_data = read_config_file(folder)
    values = parse_config(config_data)
    return Workspace(folder, find_top(folder), values, default_root(folder), lambda: read_adr_dir_file(folder))


def parse_config(config_data: bytes) -> dict[str, Any]:
    """The keys that a config file sets."""
    if not config_data:
        return {}
    from discuss_guard.sources.config.schema import read_config_values  # most projects have no config

    document, _ = load_config(config_data)
    return read_config_values(document)
