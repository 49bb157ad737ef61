"""What a change does beyond any one discussion: to ADRs, and to the files that decisions link to."""

import functools
import re
from collections.abc import Callable, Collection, Iterable

from discuss_guard.ledger.context import CheckContext


class WorkspaceChange:
    """Paths are relative to the workspace."""

    def __init__(
        self,
        earlier: CheckContext,
        context: CheckContext,
        adrs_at_base: Collection[str] = (),
        every_adr: bool = False,
        list_files: Callable[[], Iterable[str]] = list,
    ) -> None:
        self.earlier = earlier
        self.context = context
        self.config = context.config
        self.adrs_at_base = adrs_at_base
        """Under --base, the ADRs at the base's tip."""
        self.every_adr = every_adr
        """True if the faults that ADRs had before the change count too."""
        self.list_files = list_files
        """Lists all of the workspace's files after the change."""

    @functools.cached_property
    def checked_adrs(self) -> list[str]:
        return sorted(self.context.files.adr_paths) if self.every_adr else self.touched_adrs

    @functools.cached_property
    def touched_adrs(self) -> list[str]:
        """The ADRs that the change adds or edits."""
        return self.context.differing_from(self.earlier, sorted(self.context.files.adr_paths))

    @functools.cached_property
    def gone_adrs(self) -> set[str]:
        return set(self.earlier.files.adr_paths).difference(self.context.files.adr_paths)

    @functools.cached_property
    def _old_paths(self) -> dict[str, str]:
        moves = self.context.moves.items()
        return {new: old for old, new in moves if new and self.earlier.files.content(old)}

    def earlier_path(self, adr: str) -> str | None:
        """Where the ADR, or a discussion's decision, was before the change. None if it is new."""
        if adr in self.earlier.files.adr_paths or self.earlier.files.content(adr):
            return adr
        if adr in self._old_paths:
            return self._old_paths[adr]
        content = self.context.files.content(adr)
        for old in sorted(self.gone_adrs):
            has_same_name = _name_without_number(old) == _name_without_number(adr)
            if has_same_name or self.earlier.files.content(old) == content:
                return old
        return None


def _name_without_number(path: str) -> str:
    """`renumber` changes only the number. A name that has no words after its number stays whole."""
    return re.sub(r"^\D*\d+(?=[-_ ][^\W\d])", "", path.rpartition("/")[2])
