"""Tells whether a record might state an unrecorded item, in words that matching cannot see."""

from discuss_guard.decisions.quotes import REASON_HEADING
from discuss_guard.decisions.record_text import is_binary, records_something
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.markdown.document import parse
from discuss_guard.outline.items import Item
from discuss_guard.text.terms import terms_of
from discuss_guard.workspace.files import FileKind


class PossibleRecords:
    """A decision in prose might state any item, and a note one that it shares a term with.

    A quoting record states only its quotes. A decision that is only a title and a reason is treated as a note.
    """

    def __init__(self, discussion: Discussion) -> None:
        self._has_prose = False
        self._terms: set[str] = set()
        ledger = discussion.ledger
        for name, file in discussion.files.records.items():
            path = f"{discussion.path}/{name}"
            if path == ledger.waivers_path or ledger.quotes_of(path) or not records_something(file.data):
                continue
            if file.data is None or (file.kind == FileKind.DECISION and not _is_title_and_reason(file.data)):
                self._has_prose = True
                break
            if not is_binary(file.data):
                self._terms |= terms_of("\n".join(block.text for block in parse(file.data).all_blocks))

    def might_state(self, item: Item) -> bool:
        return self._has_prose or not self._terms.isdisjoint(item.terms)


def _is_title_and_reason(data: bytes) -> bool:
    """True for what `decide` writes when it is given no item."""
    return not is_binary(data) and [heading.text for heading in parse(data).headings[1:]] == [REASON_HEADING]
