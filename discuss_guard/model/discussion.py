"""One discussion, with everything that the rules and the reports need to know."""

import functools
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from discuss_guard.documents.links import possible_paths
from discuss_guard.documents.numbering import next_name
from discuss_guard.documents.outline import Item, confirmed_items
from discuss_guard.model.baseline import Baseline
from discuss_guard.model.config import Config
from discuss_guard.model.context import CheckContext
from discuss_guard.model.files import DiscussionFiles, File, FileKind
from discuss_guard.model.state import State
from discuss_guard.text.digest import PARSE_LIMIT
from discuss_guard.text.encoding import is_unicode


class Unstaged(NamedTuple):
    """Under --staged, the records that are on disk but not in the commit."""

    records: Mapping[str, File] = {}
    would_reset_count: bool = True
    """False if the stop hook has seen these records, and counted too many rounds since."""


NOTHING_UNSTAGED = Unstaged()


def item_ids(outline: File, config: Config) -> frozenset[str]:
    return frozenset(item.id for item in confirmed_items(outline.data or b"", config.confirmed_headings))


class Discussion:
    """Paths are relative to the workspace. Nothing is parsed until it is asked for."""

    def __init__(
        self,
        key: str,
        files: DiscussionFiles,
        state: State,
        context: CheckContext,
        unstaged: Unstaged = NOTHING_UNSTAGED,
        baselines: Sequence[Baseline] = (),
    ) -> None:
        self.key = key
        self.files = files
        self.state = state
        self.context = context
        self.unstaged = unstaged
        self._baselines = baselines or [state.baseline]
        self.config = context.config.for_discussion(key)
        self.path = f"{context.root}/{key}"
        self.outline_path = f"{self.path}/{files.outline_name}"
        self.topic = key.rpartition("/")[2]
        self.level = self.config.level(state.change_count)
        self.is_active = self.config.is_active(files.changed_at, context.now)

    @property
    def created(self) -> str | None:
        """The date in its folder's name."""
        for name in (self.key, self.topic):
            match = re.match(r"\d{4}-\d\d-\d\d", name)
            if match:
                return match[0]
        return None

    @functools.cached_property
    def items(self) -> list[Item]:
        return confirmed_items(self.files.outline.data or b"", self.config.confirmed_headings)

    @functools.cached_property
    def baseline(self) -> Baseline:
        def ids(outline: File) -> frozenset[str]:
            if outline.digest == self.files.outline.digest:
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

    @property
    def decisions_folder(self) -> str:
        """Where `decide` would write."""
        name = next_name([*self.files.records, *self.unstaged.records], "", self.context.layout.is_decision)
        return f"{self.path}/{name}".rpartition("/")[0]

    def notes(self) -> list[str]:
        """What to tell the user about files that we compared but could not read."""
        notes = []
        files = {self.files.outline_name: self.files.outline, **self.files.records}
        for name, file in sorted(files.items()):
            if file.data is None:
                notes.append(f"{self.path}/{name} is over {PARSE_LIMIT >> 20} MiB, so it is compared but not parsed.")
        if not is_unicode(self.files.outline.data or b""):
            notes.append(f"{self.outline_path} is not valid UTF-8, so items may be missed. Save it as UTF-8.")
        return notes

    def _leads_to_record(self, target: str) -> bool:
        return any(map(self._is_record, possible_paths(self.outline_path, target)))

    def _is_record(self, path: str) -> bool:
        if path.startswith(f"{self.path}/"):
            return path.removeprefix(f"{self.path}/") in self.files.records
        name = path.removeprefix(f"{self.context.root}/")
        if name == path or name not in self.context.files.paths_under_root:
            return False
        return any(owner.kind != FileKind.OUTLINE for owner in self.context.layout.possible_owners(name))
