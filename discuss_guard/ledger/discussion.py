"""One discussion, with everything that the rules and the reports need to know."""

import enum
import functools
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from discuss_guard.ledger.context import CheckContext
from discuss_guard.markdown.document import Document, parse
from discuss_guard.outline.sections import confirmed_headings, have_same_sections, is_finished
from discuss_guard.rounds.compare import State, compare
from discuss_guard.text.digest import PARSE_LIMIT
from discuss_guard.text.encoding import decode, is_unicode
from discuss_guard.text.terms import normalized
from discuss_guard.workspace.files import OUTLINE_TOO_LARGE, DiscussionFiles, File

if TYPE_CHECKING:  # most turns of the stop hook need no item and no ledger
    from discuss_guard.ledger.states import Ledger, LedgerEntry
    from discuss_guard.outline.items import Item
    from discuss_guard.outline.read import Outline


class Unstaged(NamedTuple):
    """Under --staged, the records that are on disk but not in the commit."""

    records: Mapping[str, File] = {}
    would_reset_count: bool = True
    """False if the stop hook has seen these records, and counted too many rounds since."""


class Trigger(enum.Enum):
    """What makes the stop hook run a rule on a discussion."""

    COUNT = enum.auto()
    """A new round, or any stop under `remind: every-stop`. The rule sees the count on the hook's clock."""
    NEW_ROUND = enum.auto()
    """A new round, unless the outline came with a pull."""
    EDITED_RECORD = enum.auto()
    """A change with no new round, unless the files came with a pull."""
    FIRST_SIGHT = enum.auto()
    """The hook has not seen the discussion before, and its outline is not committed."""


NOTHING_UNSTAGED = Unstaged()


class Discussion:
    """Paths are relative to the workspace. Nothing is parsed until it is asked for."""

    def __init__(
        self,
        key: str,
        files: DiscussionFiles,
        context: CheckContext,
        state: State | None = None,
        change: "Change | None" = None,
        unstaged: Unstaged = NOTHING_UNSTAGED,
    ) -> None:
        """Without a `state`, it is in its first round."""
        self.key = key
        self.files = files
        self.context = context
        self.state = state or compare(None, files)
        self.change = change
        self.unstaged = unstaged
        self.config = context.config.for_discussion(key)
        self.path = f"{context.root}/{key}"
        self.outline_path = f"{self.path}/{files.outline_name}"
        self.topic = key.rpartition("/")[2]
        self.level = self.config.level(self.state.change_count)
        self.is_active = self.config.is_active(files.changed_at, context.now)

    @property
    def created(self) -> str | None:
        """The date in its folder's name."""
        date = re.search(r"(?:^|/)(\d{4}-\d\d-\d\d)", self.key)
        return date[1] if date else None

    @property
    def linked_adrs(self) -> frozenset[str]:
        return self.files.outline.linked_adrs

    @property
    def earlier(self) -> "Discussion | None":
        return self.change.earlier if self.change else None

    @functools.cached_property
    def document(self) -> Document:
        """The outline, parsed."""
        return parse(self.files.outline.data or b"")

    @functools.cached_property
    def outline(self) -> "Outline":
        from discuss_guard.outline.read import read_outline

        return read_outline(self.document, self.config.confirmed_headings)

    @functools.cached_property
    def has_confirmed_section(self) -> bool:
        return bool(confirmed_headings(self.document, self.config.confirmed_headings))

    @functools.cached_property
    def is_finished(self) -> bool:
        return is_finished(self.document, self.config.confirmed_headings)

    @functools.cached_property
    def ledger(self) -> "Ledger":
        from discuss_guard.ledger.states import Ledger

        return Ledger(self.path, self.files, self.outline.items, self.context)

    @functools.cached_property
    def unrecorded(self) -> list["LedgerEntry"]:
        from discuss_guard.ledger.states import ItemState

        return [entry for entry in self.ledger.entries if entry.state == ItemState.UNRECORDED]

    @functools.cached_property
    def earlier_items(self) -> dict["Item", "Item"]:
        """For each item that is not new, what it was before the change."""
        from discuss_guard.outline.items import pair_items

        return pair_items(self.earlier.outline.items, self.outline.items) if self.earlier else {}

    @functools.cached_property
    def newly_unrecorded(self) -> list["LedgerEntry"]:
        """The unrecorded items that the change added, or whose record it took away.

        If the change marks the discussion as finished, all its unrecorded items are new.
        """
        from discuss_guard.ledger.states import ItemState

        earlier = self.earlier
        if self.change is None or not self.unrecorded:
            return []
        if earlier and self.is_finished and not earlier.is_finished:
            return self.unrecorded
        unrecorded_before = {entry.item for entry in earlier.unrecorded} if earlier else set()
        new_here = [entry for entry in self.unrecorded if self.earlier_items.get(entry.item) not in unrecorded_before]
        elsewhere = self.earlier_entries_elsewhere([entry.item for entry in new_here])
        old_names = {entry.item.name for entry in elsewhere if entry.state == ItemState.UNRECORDED}
        return [entry for entry in new_here if entry.item.name not in old_names]

    def earlier_entries_elsewhere(self, items: Sequence["Item"]) -> list["LedgerEntry"]:
        """The entries that other discussions had before the change, for items with the same text as these."""
        if self.change is None or not items:
            return []
        names = {item.name for item in items}
        own_files = self.earlier.files if self.earlier else None
        others = [each for each in self.change.workspace_before() if each.files is not own_files]
        return [entry for other in others for entry in other._entries_named(names)]

    def _entries_named(self, names: set[str]) -> list["LedgerEntry"]:
        if not any(_words(name) <= self._outline_words for name in names):
            return []  # without parsing the outline
        if not any(item.name in names for item in self.outline.items):
            return []  # without parsing the records
        return [entry for entry in self.ledger.entries if entry.item.name in names]

    @functools.cached_property
    def _outline_words(self) -> frozenset[str]:
        return _words(normalized(decode(self.files.outline.data or b"")))

    def confirms_the_same_as(self, other: "Discussion") -> bool:
        """True if the two outlines differ in nothing that is compared with records."""
        if self.files.records and not (self.has_confirmed_section and other.has_confirmed_section):
            return False  # without the section, any passage may stand for a record's quote
        if self.is_finished != other.is_finished or self.linked_adrs != other.linked_adrs:
            return False
        return have_same_sections(self.document, other.document, self.config.confirmed_headings)

    def with_unstaged_records(self) -> "Discussion":
        records = {**self.files.records, **self.unstaged.records}
        return Discussion(self.key, self.files._replace(records=records), self.context)

    def unreadable_file_notes(self) -> list[str]:
        """What to tell the user about files that we compared but could not read."""
        notes = []
        if self.files.outline.data is None:
            notes.append(f"{self.outline_path} {OUTLINE_TOO_LARGE}")
        for name, file in sorted(self.files.records.items()):
            if file.data is None:
                notes.append(f"{self.path}/{name} is over {PARSE_LIMIT >> 20} MiB, so it is compared but not parsed.")
        if not is_unicode(self.files.outline.data or b""):
            notes.append(f"{self.outline_path} is not valid UTF-8, so items may be missed. Save it as UTF-8.")
        return notes


class Change(NamedTuple):
    """A change that touches the discussion: a turn, the staged commit, or all since --base."""

    earlier: Discussion | None
    """The discussion before the change. None if it is new."""
    only_new_items_count: bool = False
    """True if the discussion is checked only because of this change."""
    touched: Sequence[Discussion] = ()
    """Every discussion that the change touches."""
    names_at_base: Collection[str] = ()
    """Under --base, the names of the discussion's files at the base's tip."""
    workspace_before: Callable[[], Iterable[Discussion]] = list
    """Gives the workspace's discussions as they were before the change."""


@functools.lru_cache(4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall("[a-z]+", text))
