"""A discussion's files at one moment."""

import enum
import itertools
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple, Protocol

from discuss_guard.text.digest import PARSE_LIMIT, Content, short_hash
from discuss_guard.text.encoding import decode

MAX_ITEMS = 10_000
OUTLINE_TOO_LARGE = (
    f"is over the limit of {PARSE_LIMIT >> 20} MiB or of {MAX_ITEMS:,} bullets, table rows and headings, "
    "so its items were not checked. Split it, or move the bulk to a note."
)
_POSSIBLE_ITEM = r"[\r\n][ \t>]*(?:(?:[-+*]|\d+[.)]|#+)[ \t]|\||\*\*)"


class FileKind(enum.StrEnum):
    """What a file is to its discussion. The values are the keys in the snapshot and the JSON report."""

    OUTLINE = "outline"
    DECISION = "decisions"
    NOTE = "notes"


RECORD_KINDS = (FileKind.DECISION, FileKind.NOTE)


class File(NamedTuple):
    kind: FileKind
    digest: str
    """Empty if the text is not known."""
    mtime: float
    data: bytes | None = None
    """None if the file is too large to parse, or known only from the snapshot or from history."""
    linked_adrs: frozenset[str] = frozenset()
    """For an outline, the ADRs that it links to."""


class DiscussionFiles(NamedTuple):
    """An outline and its records. Names are relative to the discussion's folder."""

    outline_name: str
    outline: File
    records: Mapping[str, File]
    fingerprint: str
    """One hash of all the records' names and all the digests."""
    changed_at: float

    @classmethod
    def of(cls, outline_name: str, outline: File, records: Mapping[str, File]) -> "DiscussionFiles":
        changed_at = max(file.mtime for file in (outline, *records.values()))
        digests = [f"{name}\0{file.digest}" for name, file in sorted(records.items())]
        return cls(outline_name, outline, records, short_hash("\0".join([outline.digest, *digests])), changed_at)

    def records_of(self, kind: FileKind) -> dict[str, File]:
        """The decisions or the notes, sorted by name."""
        return {name: file for name, file in sorted(self.records.items()) if file.kind == kind}


def parsable_outline(data: bytes | None) -> bytes | None:
    """None if over MAX_ITEMS lines could start an item. To count the items themselves would take a parse."""
    if data is None or len(data) <= MAX_ITEMS:
        return data
    past_the_limit = itertools.islice(re.finditer(_POSSIBLE_ITEM, f"\n{decode(data)}"), MAX_ITEMS, None)
    return None if any(past_the_limit) else data


def short_name(name: str, kind: FileKind) -> str:
    """A record's name in the JSON report and in the snapshot."""
    return name.removeprefix(f"{kind}/")


class WorkspaceFiles(Protocol):
    """The workspace's files on disk, in the index or in a commit."""

    @property
    def paths_under_root(self) -> Collection[str]:
        """Every file under the root, relative to it."""

    @property
    def adr_paths(self) -> Collection[str]:
        """Every ADR, relative to the workspace."""

    def content(self, path: str) -> Content | None:
        """An outline, a record or an ADR, by its path from the workspace. None if it cannot be read."""

    def exists(self, path: str) -> bool:
        """For a path from the workspace. True also where we cannot know, as outside the repository."""
