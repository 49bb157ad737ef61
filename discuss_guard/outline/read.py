"""Reads an outline's confirmed items."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from discuss_guard.markdown.document import Document
from discuss_guard.markdown.inline import Style
from discuss_guard.markdown.links import possible_paths
from discuss_guard.markdown.parser import CELL_SEPARATOR, Block
from discuss_guard.outline.headings import is_unsettled_heading, is_unsettled_remark
from discuss_guard.outline.items import LEADING_ID, Item, statement_of
from discuss_guard.outline.passages import COLONS, Passage, passages_of
from discuss_guard.outline.sections import confirmed_headings, is_archived

_BRACKETED = r"[(（\[【][^()（）\[\]【】]*[)）\]】]"
_AT_MOST_AN_ID = r"\W*([A-Z]?\d+\W*)?"
_DETAIL_LABEL = r"(?i)\W*(?:why|reasons?|rationale|notes?|see|details?|context|原因|理由|备注|说明|注)\W*"
_PLACEHOLDER = r"""(?x)
      (?: none | nothing | no(?:confirmed)?(?:decisions?|items?|points?) )
      (?: here|is|has|have|been | confirmed|decided|made | yet|sofar|fornow|atthistime|atpresent )*
    | (?:暂时?|尚|还|目前)* (?:无|没有) (?:已确认)? 的? (?:事项|决策|内容)?
    | empty | na | tbd | todo | tobe(?:filledin|added|confirmed|decided) | [dq]\d+ | 空 | 待(?:定|补充|填写|确认)
    | # or no letters at all
"""
# The first clause of "None yet, as we wait for the user", but not of "None yet, so we use Redis".
_CLAUSE_BEFORE_WAITING = r"""(?ix) (?: [\w ]+ \ (?:yet|so\ far) | [暂尚还]\w+ )
    (?= \ ?[-–—.,;:。，；：] .{0,30}? (?: \b(?:a?wait|pending|see\b|ask|discuss|open\ q) | 待 | 讨论 ) )"""
_NOTHING_YET = r"(?i)\b(?:no|none|nothing|yet|empty|here|items?|points?|decisions?)\b|[暂尚待无没]"


class Outline(NamedTuple):
    items: list[Item]
    """In the outline's order. Those with equal texts count once."""
    unread_lines: list[int]
    """Where a confirmed section has text that may be meant as a point, and is no item."""
    sections: dict[Block, list[Passage]]
    """The passages of each confirmed section, by its heading."""


def read_outline(document: Document, configured_headings: tuple[str, ...] | None) -> Outline:
    sections = _confirmed_sections(document, configured_headings)
    items: dict[str, Item] = {}
    unread: list[Passage] = []
    for section in sections.values():
        groups = _groups_in(section)
        for lead, *detail in groups:
            if not is_placeholder(lead):
                item = Item(lead.line, lead.text)
                _extend(items.setdefault(item.name, item), lead, detail)
        unread += _unread_points(section, {passage for group in groups for passage in group})
    if not items:
        unread = _prose(passage for section in sections.values() for passage in section)
    return Outline(list(items.values()), [passage.line for passage in unread], sections)


def archived_items(document: Document) -> list[Item]:
    """Each passage under an Archive heading, as an item."""
    return [_as_item(passage) for passage in passages_of(document) if is_archived(passage.block)]


def all_passages_as_items(document: Document) -> list[Item]:
    return list(map(_as_item, passages_of(document)))


def _extend(item: Item, lead: Passage, detail: Sequence[Passage]) -> None:
    item.places.append([lead, *detail])
    item.detail += lead.nested_text + "".join(f" {each.text}{each.nested_text}" for each in detail)
    for inline in (inline for passage in (lead, *detail) for inline in passage.inlines):
        item.links += [link.target for link in inline.links]
        item.wiki_links += inline.wiki_links


def _as_item(passage: Passage) -> Item:
    item = Item(passage.line, passage.text)
    item.detail = f"{passage.struck_text} {passage.nested_text}"
    return item


def _unread_points(section: Sequence[Passage], read: set[Passage]) -> Iterator[Passage]:
    """Beside real items: the bold paragraphs that name no group of them, and the headings with only prose."""
    for index, passage in enumerate(section):
        if passage in read or passage.continues_paragraph or not (passage.is_heading or passage.bold_start):
            continue
        if passage.is_heading:
            below = list(itertools.takewhile(passage.is_above, section[index + 1 :]))
            is_point = bool(below) and all(each.is_paragraph and each.bold_start is None for each in below)
        else:
            is_above_list = any(each.is_entry for each in section[index + 1 : index + 2])
            is_point = not is_above_list and not passage.text.endswith(COLONS)
        is_remark = re.fullmatch(_DETAIL_LABEL, passage.bold_start or passage.text) or _opens_unsettled_group(passage)
        if is_point and not is_remark and not is_placeholder(passage):
            yield passage


def _prose(passages: Iterable[Passage]) -> list[Passage]:
    """The paragraphs, unless they have only one sentence, and that reads like a placeholder."""
    prose = [passage for passage in passages if passage.is_paragraph and not is_placeholder(passage)]
    has_several = len(prose) > 1 or any(re.search(r"[.!;] \w|[。；]\s*\w|\n", each.inline.masked) for each in prose)
    is_placeholder_sentence = not has_several and any(re.search(_NOTHING_YET, each.text) for each in prose)
    return [] if is_placeholder_sentence else prose


def _confirmed_sections(document: Document, configured: tuple[str, ...] | None) -> dict[Block, list[Passage]]:
    """The passages of each confirmed section, by its heading."""
    sections: dict[Block, list[Passage]] = {heading: [] for heading in confirmed_headings(document, configured)}
    unsettled: set[Block] = set()  # headings such as "Open questions" inside a confirmed section
    for passage in passages_of(document):
        block = passage.block
        opening = next((heading for heading in block.headings if heading in sections), None)
        if opening and passage.is_heading and _opens_unsettled_part(block):
            unsettled.add(block)
        elif opening and unsettled.isdisjoint(block.headings):
            sections[opening].append(passage)
    return sections


def _opens_unsettled_part(heading: Block) -> bool:
    """False for "Rejected options" under an item's own heading, which is that item's detail."""
    headings = (*heading.headings, heading)
    return is_unsettled_heading(heading.text) and not any(_starts_item(Passage(each, each.inline)) for each in headings)


def _groups_in(section: Sequence[Passage]) -> list[list[Passage]]:
    """A link on one of several headings that have only prose does not make the others any less items."""
    groups = _group_by_item(section, _starts_item)
    has_only_linked_headings = all(lead.is_heading and not _has_id(lead) for lead, *_ in groups)
    if groups and (not has_only_linked_headings or any(passage.is_entry for passage in section)):
        return groups
    return _group_by_item(section, _starts_prose_item)


def _group_by_item(section: Sequence[Passage], starts_item: Callable[[Passage], bool]) -> list[list[Passage]]:
    """For each item, its own passage and then those of its detail."""
    groups: list[list[Passage]] = []
    lead: Passage | None = None
    is_unsettled = False  # for the list under a line such as "**Open questions**" or "Open questions:"
    for passage in section:
        if not passage.is_entry:
            is_unsettled = _opens_unsettled_group(passage)
        elif is_unsettled:
            continue
        if lead and _is_detail(passage, lead):
            groups[-1].append(passage)
        elif starts_item(passage):
            lead = passage
            groups.append([passage])
        else:
            lead = None
    return groups


def _starts_item(passage: Passage) -> bool:
    if passage.is_entry:
        return True
    if not passage.is_heading and passage.bold_start is None:
        return False
    return _has_id(passage) or any(possible_paths("", target) for target in passage.links)


def _starts_prose_item(passage: Passage) -> bool:
    """For a section with no list, id or link: "### Use Redis", or "**Storage**: Redis"."""
    return passage.is_heading or passage.bold_start not in (None, passage.text)


def _opens_unsettled_group(passage: Passage) -> bool:
    if passage.bold_start is not None:
        return is_unsettled_heading(passage.text)
    return passage.text.endswith(COLONS) and is_unsettled_remark(passage.text)


def _has_id(passage: Passage) -> bool:
    return any(re.match(LEADING_ID, text) for text in (passage.text, passage.struck_text + passage.text))


def _is_detail(passage: Passage, lead: Passage) -> bool:
    """True if `passage` goes on about the item that `lead` starts."""
    if lead.is_heading:
        return lead.is_above(passage)
    if lead.is_entry:
        # Two spaces do not nest a bullet under "1.", but people mean them to.
        return passage.is_entry and passage.block.indent >= lead.block.indent + 2
    if passage.is_heading or passage.bold_start is None:
        return not passage.is_heading
    if _has_id(passage):
        return False
    if not _has_id(lead) and (passage.links or not lead.links):
        return False  # the items here are known by their links or their bold start, so this is the next one
    return passage.continues_paragraph or passage.is_label


def is_placeholder(passage: Passage) -> bool:
    """True for "None yet", "(to do)", struck-out text and the like."""
    for struck in passage.inline.marks_of(Style.STRUCK)[:1]:
        if re.fullmatch(_AT_MOST_AN_ID, passage.inline[: struck.start].text):
            # In "~~Old~~ New" a word follows, and is the item. In "~~Old~~ (replaced)" there is none.
            return not passage.inline[struck.start :].text[:1].isalnum()
    first_clause = re.match(_CLAUSE_BEFORE_WAITING, passage.text)
    text = first_clause[0] if first_clause else statement_of(passage.text)
    cells = [re.sub(_BRACKETED, "", cell) for cell in text.split(CELL_SEPARATOR)]
    return all(re.fullmatch(_PLACEHOLDER, "".join(filter(str.isalnum, cell)).casefold()) for cell in cells)
