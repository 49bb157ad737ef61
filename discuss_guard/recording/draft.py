"""A new decision, worked out against one reading of its discussion. Nothing here writes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.edits import decision_text, reason_as_text
from discuss_guard.decisions.file_mentions import declared_globs
from discuss_guard.decisions.ids import link_to_record
from discuss_guard.decisions.quotes import REASON_HEADING, quoted_statement, read_quotes
from discuss_guard.errors import GuardError
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.item_lookup import find_items, same_items
from discuss_guard.markdown.document import Document, parse_line
from discuss_guard.markdown.links import is_wiki_page, possible_paths, relative_link
from discuss_guard.outline.edits import with_item, with_links, with_replacement
from discuss_guard.outline.items import Item
from discuss_guard.outline.read import read_outline
from discuss_guard.text.terms import normalized
from discuss_guard.text.wording import shorten

REPLACED_HEADING = "Replaced item"


class Request(NamedTuple):
    """The arguments of `decide`. The title, the added texts and the reason are Markdown."""

    title: str | None = None
    item_arguments: Sequence[str] = ()
    added: Sequence[str] = ()
    replaces: str | None = None
    superseded: Sequence[str] = ()
    """Paths from the workspace."""
    why: str | None = None
    applies_to: Sequence[str] = ()
    is_adr: bool = False


class Draft:
    def __init__(self, discussion: Discussion, request: Request, earlier_draft: "Draft | None" = None) -> None:
        """An `earlier_draft` supplies the items, whose lines may have moved since."""
        self.discussion = discussion
        self.request = request
        items = discussion.outline.items
        existing = {text: item for text in request.added if (item := _item_that_says(text, items))}
        self.added = [text for text in request.added if text not in existing]
        """The texts that the outline does not have yet."""
        if earlier_draft:
            named = same_items(earlier_draft.items, items)
        else:
            named = find_items(request.item_arguments, items)
        self.items: list[Item] = list(dict.fromkeys([*named, *existing.values()]))
        self.title: str = request.title or self._default_title(named)
        self.repeated = self._repeated_decision()
        """The decision that this very request has written before."""
        self.replaced: Item | None = None
        if request.replaces is not None and not self.repeated:
            chosen = [earlier_draft.replaced] if earlier_draft and earlier_draft.replaced else []
            self.replaced = (same_items(chosen, items) or find_items([request.replaces], items, "--replaces"))[0]
        if self.replaced in named:
            raise GuardError("--item and --replaces name the same item. Leave out --item.")
        self.quoting_record: Decision | None = None
        """The decision that quotes the items already. They get a link to it, and no new one is written."""
        if not self.repeated:
            self._refuse_adding_again(list(existing.values()))
            self.quoting_record = self._quoting_record()

    @property
    def superseded(self) -> list[str]:
        """The decisions to mark. A command that was killed may have marked some already."""
        decisions = self.discussion.context.decisions
        paths = list(dict.fromkeys([*self.request.superseded, *self.replaced_records]))
        if self.quoting_record is None:
            return paths
        records = filter(None, map(decisions.get, paths))
        return [each.path for each in records if self.quoting_record.path not in decisions.successors(each)]

    @property
    def replaced_records(self) -> list[str]:
        """The decisions in force that the replaced item rests on."""
        if self.replaced is None:
            return []
        ledger, decisions = self.discussion.ledger, self.discussion.context.decisions
        records = [path for path in ledger.records_of(self.replaced) if not ledger.is_dead(path, self.replaced)]
        return [path for path in records if decisions.get(path)]

    def text(self, date: str) -> str:
        """The decision, without the fields that link to other files and without the replaced text."""
        _, linked = self.edited_outline(f"{self.discussion.path}/decisions/D00.md")
        # An item that the outline has is quoted as it stands now, since the edit may change a link among its words.
        unedited = iter(sorted(self.items, key=lambda item: item.line))
        added = {_item_that_says(text, linked) for text in self.added}
        items = [item if item in added else next(unedited, item) for item in linked]
        return decision_text(self.title, date, items, self.request.why or "")

    def edited_outline(self, record: str) -> tuple[str, list[Item]]:
        """The outline's new text, and its items that link to the record. It is read again, to prove the edit."""
        discussion = self.discussion
        headings = discussion.config.confirmed_headings
        link = link_to_record(discussion.outline_path, record)
        document = Document(with_links(discussion.document, self.items, link, self.is_obsolete))
        for words in self.added:
            outline = read_outline(document, headings)
            if self.replaced and words is self.added[0]:
                (replaced,) = same_items([self.replaced], outline.items)
                document = Document(with_replacement(document, replaced, words, link))
            else:
                document = Document(with_item(document, outline, words, link, headings))

        items = read_outline(document, headings).items
        others_before = [item.name for item in discussion.outline.items if item not in (*self.items, self.replaced)]
        target = relative_link(discussion.outline_path, record)
        linked = [item for item in items if target in item.links and item.name not in others_before]
        others_after = [item.name for item in items if item not in linked]
        if others_after != others_before or len(linked) != len(self.items) + len(self.added):
            raise GuardError(
                f"{discussion.outline_path} would not read as intended after this edit, so nothing was written. "
                "Write each point there as a bullet with words of its own, and try again."
            )
        return document.text, linked

    def _default_title(self, named: Sequence[Item]) -> str:
        """The text of its only item. Empty if it has none, or several."""
        if len(self.request.added) == 1 and not named:
            return self.request.added[0]
        if len(self.items) == 1 and not self.added:
            return quoted_statement(self.items[0])
        return ""

    def is_obsolete(self, target: str) -> bool:
        """True for a link to a record that is gone, dead, or about to be superseded."""
        ledger = self.discussion.ledger
        wiki_page = target[2:-2] if target.startswith("[[") else None
        paths = possible_paths(self.discussion.outline_path, target)
        for item in self.items:
            if (f"{wiki_page.removesuffix('.md')}.md" if wiki_page else target) in ledger.broken_links(item):
                return True
            for record in ledger.linked_records(item):
                is_target = is_wiki_page(record, wiki_page) if wiki_page else record in paths
                if is_target and (record in self.request.superseded or ledger.is_dead(record, item)):
                    return True
        return False

    def _quoting_record(self) -> Decision | None:
        """Without --add, only one with the request's own title and reason counts, as after a command was killed."""
        if not self.items and not self.added:
            return None
        linked = {path for item in self.items for path in self.discussion.ledger.linked_records(item)}
        left_out = {*linked, *self.request.superseded, *self.replaced_records}
        texts = [*self.added, *(quoted_statement(item) for item in self.items)]
        partly_quoted = []
        for decision in _nearby_decisions(self.discussion):
            if decision.path in left_out or not decision.is_in_force:
                continue
            quotes = [quote for quote in read_quotes(decision.document) if not quote.is_superseded]
            quoted = [text for text in texts if _item_that_says(text, quotes)]
            if quoted == texts and (self.request.added or self._has_title_and_reason(decision)):
                return decision
            partly_quoted += [(text, decision.path) for text in quoted if text in self.added]
        for text, path in partly_quoted[:1]:
            raise GuardError(f"{shorten(text, 60)!r} is recorded already, in {path}. Put it back with --add alone.")
        return None

    def _has_title_and_reason(self, decision: Decision) -> bool:
        has_title = decision.text.title == parse_line(self.title).text
        return has_title and self.request.why is not None and has_reason(decision.document, self.request.why)

    def _repeated_decision(self) -> Decision | None:
        if self.added or self.request.why is None:
            return None
        ledger, decisions = self.discussion.ledger, self.discussion.context.decisions
        if self.items:
            paths = list(ledger.linked_records(self.items[0]))
        elif self.request.is_adr:
            paths = sorted(self.discussion.context.files.adr_paths)
        else:
            paths = [path for path in decisions.paths if path.startswith(f"{self.discussion.path}/")]
        return next(filter(self._is_result_of_request, filter(None, map(decisions.get, paths))), None)

    def _is_result_of_request(self, decision: Decision) -> bool:
        ledger, decisions = self.discussion.ledger, self.discussion.context.decisions
        document = decision.document
        predecessors = {each.path for each in decisions.predecessors(decision)}
        has_replaced = bool(predecessors) or any(heading.text == REPLACED_HEADING for heading in document.headings)
        pairs = [pair for pair in ledger.quote_pairs if pair.record == decision.path and not pair.quote.is_superseded]
        return (
            decision.is_in_force
            and (decision.discussion is None) == self.request.is_adr
            and self._has_title_and_reason(decision)
            and {pair.item for pair in pairs if not pair.is_changed}.issuperset(self.items)
            and predecessors.issuperset(self.request.superseded)
            and {glob for _, glob in declared_globs(document)}.issuperset(self.request.applies_to)
            and (self.request.replaces is None or has_replaced)
        )

    def _refuse_adding_again(self, existing: Sequence[Item]) -> None:
        ledger = self.discussion.ledger
        for item in existing:
            text = shorten(item.statement, 60)
            if self.replaced:
                raise GuardError(f"the outline has {text!r} already, in line {item.line}. Use --item and --supersedes.")
            records = [path for path in ledger.linked_records(item) if not ledger.is_dead(path, item)]
            if records and not self.request.superseded:
                raise GuardError(
                    f"{text!r} is recorded already, in {records[0]}. To add a reason, use --item and --amend."
                )


def _nearby_decisions(discussion: Discussion) -> Iterator[Decision]:
    """The discussion's own decisions, even if its outline is yet to be written, and then the ADRs."""
    context = discussion.context
    names = [name for name in context.files.paths_under_root if name.startswith(f"{discussion.key}/")]
    paths = [*sorted(f"{context.root}/{name}" for name in names), *sorted(context.files.adr_paths)]
    return filter(None, map(context.decisions.get, paths))


def _item_that_says(markdown: str, items: Sequence[Item]) -> Item | None:
    """It may have an id before those words."""
    words = normalized(parse_line(markdown).text)
    return next((item for item in items if words in (item.name, normalized(item.words))), None)


def has_reason(document: Document, reason: str) -> bool:
    texts = [block.text for block in document.all_blocks]
    wanted = [REASON_HEADING, *(block.text for block in Document(reason_as_text(reason)).all_blocks)]
    return any(texts[start : start + len(wanted)] == wanted for start in range(len(texts)))
