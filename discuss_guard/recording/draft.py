"""A new decision, worked out against one reading of the project. Nothing here writes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.edits import decision_text, reason_as_text
from discuss_guard.decisions.patterns import declared_globs
from discuss_guard.decisions.quotes import REASON_HEADING, quoted_statement, read_quotes
from discuss_guard.decisions.status import Status
from discuss_guard.errors import GuardError
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.item_lookup import find_items, same_items
from discuss_guard.markdown.document import Document, parse_line
from discuss_guard.project import Project
from discuss_guard.recording.outline_edit import OutlineEdit, item_that_says
from discuss_guard.recording.start import discussion_to_edit
from discuss_guard.text.escaping import shell_word
from discuss_guard.text.wording import shorten

REPLACED_HEADING = "Replaced item"


class Request(NamedTuple):
    """The arguments of `decide`. The title, the added texts and the reason are Markdown."""

    key: str | None = None
    """The discussion, which need not exist yet. An ADR may have none."""
    topic: str = ""
    """The title of the discussion, if it is new."""
    title: str | None = None
    item_arguments: Sequence[str] = ()
    added: Sequence[str] = ()
    replaces: str | None = None
    superseded: Sequence[str] = ()
    """Paths from the workspace."""
    why: str | None = None
    applies_to: Sequence[str] = ()
    is_adr: bool = False
    is_proposed: bool = False
    """A proposal names what it supersedes, and changes nothing there."""


class Draft:
    def __init__(self, project: Project, request: Request, earlier_draft: "Draft | None" = None) -> None:
        """An `earlier_draft` supplies the items, whose lines may have moved since."""
        self.request = request
        self.decisions = project.decisions
        self._adr_paths = sorted(project.files.adr_paths)
        earlier = earlier_draft.edit if earlier_draft else None
        self.edit: OutlineEdit | None = None
        """None for an ADR that belongs to no discussion."""
        if request.key:
            discussion = discussion_to_edit(project, request.key, request.topic)
            items = discussion.outline.items
            named = same_items(earlier.items, items) if earlier else find_items(request.item_arguments, items)
            ending = () if request.is_proposed else request.superseded
            self.edit = OutlineEdit(discussion, named, request.added, ending)
        self.title: str = request.title or (earlier_draft.title if earlier_draft else self._default_title())
        self.repeated = self._repeated_decision()
        """The decision that this very request has written before."""
        self.quoting_record: Decision | None = None
        """The decision that quotes the items already. They get a link to it, and no new one is written."""
        if request.is_adr and not self.repeated:
            self._refuse_if_proposal_has_title()
        if self.edit and not self.repeated:
            if request.replaces is not None:
                self.edit.replace(request.replaces, earlier.replaced if earlier else None)
            self.edit.refuse_adding_again()
            self.quoting_record = self._quoting_record(self.edit)

    @property
    def superseded(self) -> list[str]:
        """The decisions to mark. A command that was killed may have marked some already."""
        replaced_records = self.edit.replaced_records if self.edit else []
        paths = list(dict.fromkeys([*self.request.superseded, *replaced_records]))
        if self.quoting_record is None:
            return paths
        records = list(filter(None, map(self.decisions.get, paths)))
        if self.edit and self.edit.replaced:  # its Supersedes field has ended a record that is not marked yet
            records += [each for each in self.decisions.predecessors(self.quoting_record) if each not in records]
        return [each.path for each in records if self.quoting_record.path not in self.decisions.successors(each)]

    def text(self, date: str) -> str:
        """The decision, without the fields that link to other files and without the replaced text."""
        items = self.edit.items_to_quote() if self.edit else []
        return decision_text(self.title, date, items, self.request.why or "")

    def _default_title(self) -> str:
        """The text of its only item. Empty if it has none, or several."""
        if self.edit is None:
            return ""
        if len(self.request.added) == 1 and not self.edit.named:
            return self.request.added[0]
        if len(self.edit.items) == 1 and not self.edit.added:
            return quoted_statement(self.edit.items[0])
        return ""

    def _refuse_if_proposal_has_title(self) -> None:
        for adr in self.decisions.adrs_titled(parse_line(self.title).text):
            if adr.status is Status.PROPOSED and adr.path not in self.request.superseded:
                command = f"discuss-guard revise {shell_word(adr.path)} --status accepted"
                raise GuardError(
                    f"{adr.path} is a proposal with this title. Give another title, or accept it: {command}"
                )

    def _quoting_record(self, edit: OutlineEdit) -> Decision | None:
        """The decision that quotes the items already.

        Without --add, their links must be broken, as after a rename. Or it must have the request's own title and
        reason, as after a command was killed.
        """
        if edit.is_empty or self.request.is_proposed:
            return None
        ledger = edit.discussion.ledger
        linked = {path for item in edit.items for path in ledger.linked_records(item)}
        left_out = {*linked, *self.request.superseded, *edit.replaced_records}
        texts = [*edit.added, *(quoted_statement(item) for item in edit.items)]
        may_reuse_record = self.request.added or all(any(ledger.broken_links(item)) for item in edit.items)
        partly_quoted = []
        for decision in _nearby_decisions(edit.discussion):
            if decision.path in left_out or not decision.is_in_force:
                continue
            quotes = [quote for quote in read_quotes(decision.document) if not quote.is_superseded]
            quoted = [text for text in texts if item_that_says(text, quotes)]
            if quoted == texts and (may_reuse_record or self._has_title_and_reason(decision)):
                return decision
            partly_quoted += [(text, decision.path) for text in quoted if text in edit.added]
        if partly_quoted:
            text, path = partly_quoted[0]
            raise GuardError(f"{shorten(text, 60)!r} is recorded already, in {path}. Put it back with --add alone.")
        return None

    def _has_title_and_reason(self, decision: Decision) -> bool:
        has_title = decision.text.title == parse_line(self.title).text
        return has_title and self.request.why is not None and has_reason(decision.document, self.request.why)

    def _repeated_decision(self) -> Decision | None:
        edit = self.edit
        if self.request.why is None or (edit and edit.added):
            return None
        if edit and edit.items:
            paths = list(edit.discussion.ledger.linked_records(edit.items[0]))
        elif edit and not self.request.is_adr:
            paths = [path for path in self.decisions.paths if path.startswith(f"{edit.discussion.path}/")]
        else:
            paths = self._adr_paths
        candidates = filter(None, map(self.decisions.get, paths))
        return next(filter(self._is_result_of_request, candidates), None)

    def _is_result_of_request(self, decision: Decision) -> bool:
        document = decision.document
        predecessors = {each.path for each in self.decisions.predecessors(decision)}
        has_replaced = bool(predecessors) or any(heading.text == REPLACED_HEADING for heading in document.headings)
        return (
            (decision.is_in_force or (self.request.is_proposed and decision.status is Status.PROPOSED))
            and (decision.discussion is None) == self.request.is_adr
            and self._has_title_and_reason(decision)
            and self._quotes_the_items(decision)
            and predecessors.issuperset(self.request.superseded)
            and set(declared_globs(document)).issuperset(self.request.applies_to)
            and (self.request.replaces is None or has_replaced)
        )

    def _quotes_the_items(self, decision: Decision) -> bool:
        if self.edit is None:
            return True
        pairs = [pair for pair in self.edit.discussion.ledger.quote_pairs if pair.record == decision.path]
        quoted = {pair.item for pair in pairs if not pair.quote.is_superseded and not pair.is_changed}
        return quoted.issuperset(self.edit.items)


def _nearby_decisions(discussion: Discussion) -> Iterator[Decision]:
    """The discussion's own decisions, even if its outline is yet to be written, and then the ADRs."""
    context = discussion.context
    names = [name for name in context.files.paths_under_root if name.startswith(f"{discussion.key}/")]
    paths = [*sorted(f"{context.root}/{name}" for name in names), *sorted(context.files.adr_paths)]
    return filter(None, map(context.decisions.get, paths))


def has_reason(document: Document, reason: str) -> bool:
    texts = [block.text for block in document.all_blocks]
    wanted = [REASON_HEADING, *(block.text for block in Document(reason_as_text(reason)).all_blocks)]
    return any(texts[start : start + len(wanted)] == wanted for start in range(len(texts)))
