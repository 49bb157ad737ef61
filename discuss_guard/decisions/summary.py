"""What the context hook, `why` and the reports know of a decision. The hook runs this, so it imports no parser."""

import types

from discuss_guard.decisions.pattern_match import Pattern


class Summary(types.SimpleNamespace):
    """`summarize` makes one. Its fields are JSON values, which the hook's index stores by name."""

    path: str
    """Relative to the workspace, as all paths here."""
    discussion: str | None
    id: str | None
    title: str | None
    date: str | None
    recency: tuple[str, int, str]
    """Sorts older decisions before newer ones."""

    status: str | None
    """The record's own, as are the next two."""
    status_text: str | None
    superseded_by: str | None
    is_in_force: bool
    """True also if only a part is."""
    successors: list[str]
    """The successors that it names, and the decisions that say they supersede it."""
    is_partly_superseded: bool
    has_references: bool
    """True if its fields name other decisions, whether those exist or not."""

    decided: str
    """The title and the statement in one line. Of a quoting record, only the quotes that are in force."""
    headlines: list[str]
    """Its quotes that are in force, or else its title."""
    statement: str | None
    reason: str | None
    remarks: list[str]
    """What qualifies it: the detail below its quotes, and its dated lines, such as an exception."""

    globs: list[str]
    """Its own patterns as they are written."""
    translations: dict[str, list[Pattern]]
    """For each of those that can be read."""
    pattern_problems: list[str]
    """A message for each pattern that cannot be read, with its file and line."""
    named: list[str]
    """The files that it names: paths, or their tails."""

    @property
    def is_proposed(self) -> bool:
        return self.status == "proposed" and not self.successors

    @property
    def supersession_note(self) -> str | None:
        """The words that go with a decision of which only a part is in force."""
        if not self.is_partly_superseded:
            return None
        names = [path.rpartition("/")[2] for path in self.successors]
        return f"Partly superseded by {', '.join(names)}" if names else "Partly superseded"

    @property
    def id_or_name(self) -> str:
        """An ADR's id, or else the file's name, since D03 means nothing outside its discussion."""
        return self.id if self.id and not self.discussion else self.path.rpartition("/")[2]
