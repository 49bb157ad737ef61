"""One discussion with everything that the rules and the reports need to know."""

import functools
import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from discuss_guard.core.config import Config
from discuss_guard.core.layout import Layout
from discuss_guard.core.links import candidates
from discuss_guard.core.numbering import next_decision
from discuss_guard.core.outline import Item, confirmed_items
from discuss_guard.core.shell import Shell
from discuss_guard.core.state import OUTLINE, Baseline, File, Sight, State
from discuss_guard.core.text import PARSE_LIMIT, is_unicode


class Setting(NamedTuple):
    """What the discussions of one check share. Paths are relative to the workspace."""

    root: str
    config: Config
    layout: Layout
    now: float
    shell: Shell
    files: Collection[str]
    """Every file under the root, relative to it."""
    exists: Callable[[str], bool]
    """True also where we cannot know, as outside the repository."""


def item_ids(outline: File, config: Config) -> frozenset[str]:
    return frozenset(item.id for item in confirmed_items(outline.data or b"", config.confirmed_headings))


class Discussion:
    def __init__(self, key: str, sight: Sight, state: State, setting: Setting, *others: State) -> None:
        """`others` are what other clocks make of it."""
        self._baselines = [each.baseline for each in (state, *others)]
        self.key, self.sight, self.state, self.setting = key, sight, state, setting
        self.config = setting.config.for_discussion(key)
        self.path = f"{setting.root}/{key}"
        self.outline_path = f"{self.path}/{sight.outline_name}"
        self.topic = key.rpartition("/")[2]
        self.level = self.config.level(state.change_count)
        self.active = self.config.is_active(sight.changed_at, setting.now)
        self.unstaged: Mapping[str, File] = {}
        """Under --staged, the records that are on disk but not in the commit."""
        self.staging_resets = True
        """False if the agent's hook has seen those records, and counted too many rounds since."""

    @property
    def created(self) -> str | None:
        match = re.match(r"\d{4}-\d\d-\d\d", self.key) or re.match(r"\d{4}-\d\d-\d\d", self.topic)
        return match[0] if match else None

    @functools.cached_property
    def items(self) -> list[Item]:
        return confirmed_items(self.sight.outline.data or b"", self.config.confirmed_headings)

    @functools.cached_property
    def baseline(self) -> Baseline:
        def ids(outline: File) -> frozenset[str]:
            if outline.digest == self.sight.outline.digest:
                return frozenset(item.id for item in self.items)
            return item_ids(outline, self.config)

        # A clock that looks less often sees a decision late, and takes the items since for recorded.
        return min((baseline.settled(ids) for baseline in self._baselines), key=lambda baseline: baseline.size)

    @functools.cached_property
    def unrecorded(self) -> list[Item]:
        """The new confirmed items that link to no record. Where nothing grew, they are only reworded."""
        unlinked = [item for item in self.items if not any(map(self._leads_to_record, item.links))]
        if not unlinked or self.growth <= 0:
            return []
        return [item for item in unlinked if item.id not in self.baseline.known]

    @property
    def growth(self) -> int:
        return len(self.items) - self.baseline.size

    def next_decision(self, title: str) -> str:
        return f"{self.path}/{next_decision([*self.sight.records, *self.unstaged], title, self.setting.layout)}"

    def remarks(self) -> list[str]:
        """What we compared but could not read."""
        outline = self.sight.outline.data or b""
        large = f"is over {PARSE_LIMIT >> 20} MiB, so it is compared but not parsed."
        files = {self.sight.outline_name: self.sight.outline, **self.sight.records}
        remarks = [f"{self.path}/{name} {large}" for name, file in sorted(files.items()) if file.data is None]
        if not is_unicode(outline):
            remarks.append(f"{self.outline_path} is not valid UTF-8, so items may be missed. Save it as UTF-8.")
        return remarks

    def _leads_to_record(self, target: str) -> bool:
        return any(map(self._is_record, candidates(self.outline_path, target)))

    def _is_record(self, path: str) -> bool:
        if path.startswith(f"{self.path}/"):
            return path.removeprefix(f"{self.path}/") in self.sight.records
        name = path.removeprefix(f"{self.setting.root}/")
        homes = self.setting.layout.homes(name)
        return name != path and name in self.setting.files and any(kind != OUTLINE for _, _, kind in homes)
