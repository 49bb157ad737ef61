"""What a new decision changes in its discussion's outline. Nothing here writes."""

from collections.abc import Sequence

from discuss_guard.decisions.ids import link_to_record
from discuss_guard.errors import GuardError
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.item_lookup import find_items, fits_only_by_detail, same_items
from discuss_guard.markdown.document import Document, parse_line
from discuss_guard.markdown.links import is_wiki_page, possible_paths, relative_link
from discuss_guard.outline.edits import with_item, with_links, with_replacement
from discuss_guard.outline.items import Item
from discuss_guard.outline.read import read_outline
from discuss_guard.text.terms import normalized
from discuss_guard.text.wording import shorten


class OutlineEdit:
    """The items that get a link to the decision, the points that are added, and the item that is replaced."""

    def __init__(
        self, discussion: Discussion, named: Sequence[Item], points: Sequence[str], superseded: Sequence[str]
    ) -> None:
        """`points` are the texts to confirm, and `superseded` the paths of the decisions that the user named."""
        self.discussion = discussion
        self.named = named
        self.replaced: Item | None = None
        self._superseded = superseded
        existing = {text: item for text in points if (item := item_that_says(text, discussion.outline.items))}
        self.existing = list(existing.values())
        """The items that say one of the points already."""
        self.added = [text for text in points if text not in existing]
        self.items = list(dict.fromkeys([*named, *self.existing]))

    @property
    def is_empty(self) -> bool:
        return not self.items and not self.added

    def replace(self, argument: str, chosen_earlier: Item | None) -> None:
        """Lets the first added point take the place of the item that --replaces names."""
        items = self.discussion.outline.items
        found = same_items([chosen_earlier], items) if chosen_earlier else find_items([argument], items, "--replaces")
        self.replaced = found[0]
        if self.replaced in self.named:
            raise GuardError("--item and --replaces name the same item. Leave out --item.")
        if not chosen_earlier and _count_details(self.replaced) > 1 and fits_only_by_detail(argument, self.replaced):
            raise GuardError(
                f"--replaces {argument!r} fits only text below the item {shorten(self.replaced.statement, 60)!r}. "
                f"Edit that text and run `check`, or replace all of the item with --replaces {self.replaced.line}."
            )

    @property
    def replaced_records(self) -> list[str]:
        """The decisions in force that the replaced item rests on."""
        if self.replaced is None:
            return []
        ledger, decisions = self.discussion.ledger, self.discussion.context.decisions
        records = [path for path in ledger.records_of(self.replaced) if not ledger.has_ended(path, self.replaced)]
        return [path for path in records if decisions.get(path)]

    def items_to_quote(self) -> list[Item]:
        """An item that the outline has is quoted as it stands now, since the edit may change a link among its words."""
        _, linked = self.edited_outline(f"{self.discussion.path}/decisions/D00.md")
        unedited = iter(sorted(self.items, key=lambda item: item.line))
        added = {item_that_says(text, linked) for text in self.added}
        return [item if item in added else next(unedited, item) for item in linked]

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

    def is_obsolete(self, target: str) -> bool:
        """True for a link to a record that is missing, no longer in force, or about to be superseded."""
        ledger = self.discussion.ledger
        wiki_page = target[2:-2] if target.startswith("[[") else None
        paths = possible_paths(self.discussion.outline_path, target)
        for item in self.items:
            if (f"{wiki_page.removesuffix('.md')}.md" if wiki_page else target) in ledger.broken_links(item):
                return True
            for record in ledger.linked_records(item):
                is_target = is_wiki_page(record, wiki_page) if wiki_page else record in paths
                if is_target and (record in self._superseded or ledger.has_ended(record, item)):
                    return True
        return False

    def refuse_adding_again(self) -> None:
        ledger = self.discussion.ledger
        for item in self.existing:
            text = shorten(item.statement, 60)
            if self.replaced:
                raise GuardError(f"the outline has {text!r} already, in line {item.line}. Use --item and --supersedes.")
            records = [path for path in ledger.linked_records(item) if not ledger.has_ended(path, item)]
            if records and not self._superseded:
                raise GuardError(
                    f"{text!r} is recorded already, in {records[0]}. To add a reason, use --item and --amend."
                )


def item_that_says(markdown: str, items: Sequence[Item]) -> Item | None:
    """The first item that has these words, with or without an id before them."""
    words = normalized(parse_line(markdown).text)
    return next((item for item in items if words in (item.name, normalized(item.words))), None)


def _count_details(item: Item) -> int:
    """The blocks below it, such as sub-bullets."""
    return sum(len(place) - 1 + sum(len(passage.block.descendants()) for passage in place) for place in item.places)
