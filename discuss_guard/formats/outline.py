"""Reads an outline: its confirmed items, and whether it calls itself finished."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from discuss_guard.formats.headings import (
    is_archive_heading,
    is_confirmed_heading,
    is_unsettled_heading,
    is_unsettled_remark,
)
from discuss_guard.formats.items import LEADING_ID, Item, statement_of
from discuss_guard.markdown.blocks import CELL_SEPARATOR, Block, BlockKind, read_blocks
from discuss_guard.markdown.fields import FieldName, read_fields, split_lines
from discuss_guard.markdown.links import possible_paths
from discuss_guard.text.encoding import decode

_BRACKETED = r"[(（\[【][^()（）\[\]【】]*[)）\]】]"
_OPENING_BRACKETS = frozenset("(（[【")
_AT_MOST_AN_ID = r"\W*([A-Z]?\d+\W*)?"
_COLONS = (":", "：")
_PLACEHOLDER = r"""(?x)
      (?: none | nothing | no(?:confirmed)?(?:decisions?|items?|points?) )
      (?: here|is|has|have|been | confirmed|decided|made | yet|sofar|fornow|atthistime|atpresent )*
    | (?:暂时?|尚|还|目前)* (?:无|没有) (?:已确认)? 的? (?:事项|决策|内容)?
    | empty | na | tbd | todo | [dq]\d+ | 空 | 待(?:定|补充|填写)
    | # or no letters at all
"""
_STATUS_LINES = 30
_FINISHED = r"""(?ix) [\W_]* (?:discussion\W+(?:is\W+)?|讨论)?
    (?: (?:completed?|concluded|finished|done|closed|converged|finali[sz]ed|resolved)(?![a-z]|\ with)
      | 已?(?:完成|结束|結束|收敛|完结)(?!度) )"""


class Outline(NamedTuple):
    items: list[Item]
    """In the outline's order. Those with equal texts count once."""
    first_section_line: int | None
    """Where the first confirmed section opens. None if there is none, so that no item can be found."""
    prose_line: int | None
    """Where a confirmed section has several lines of text, although the outline has no item."""


def read_outline(data: bytes, configured_headings: tuple[str, ...] | None) -> Outline:
    sections = _confirmed_sections(read_blocks(data), configured_headings)
    items = _items_in(list(sections.values()))
    prose_line = None if items else _first_prose_line(list(sections.values()))
    return Outline(items, min(sections, default=None), prose_line)


def is_finished(data: bytes, outline: Outline) -> bool:
    """True if a status line near the top says so. Further down, a status is that of one item."""
    lines = split_lines(decode(data))[: min(_STATUS_LINES, outline.first_section_line or _STATUS_LINES)]
    statuses = [field.value for field in read_fields(lines) if field.name == FieldName.STATUS]
    return bool(statuses) and re.match(_FINISHED, statuses[0]) is not None


def archived_items(data: bytes) -> list[Item]:
    """Each block under an Archive heading, as an item."""
    items = []
    archive: Block | None = None
    for block in read_blocks(data):
        if archive and _is_under(block, archive):
            items.append(_with_nested_text(block))
        else:
            archive = block if block.kind == BlockKind.HEADING and is_archive_heading(block.text) else None
    return items


def all_blocks_as_items(data: bytes) -> list[Item]:
    return list(map(_with_nested_text, read_blocks(data)))


def _with_nested_text(block: Block) -> Item:
    item = Item(block.line, block.text)
    item.detail = f"{block.struck_text} {block.nested_text}"
    return item


def _items_in(sections: Sequence[Sequence[Block]]) -> list[Item]:
    items: dict[str, Item] = {}
    for section in sections:
        for lead, *detail in _group_by_item(section, _starts_item) or _group_by_item(section, _starts_prose_item):
            if _is_placeholder(lead):
                continue
            item = Item(lead.line, lead.text)
            item = items.setdefault(item.name, item)
            item.text_ends.append(lead.text_end)
            item.detail += lead.nested_text + "".join(f" {block.text}{block.nested_text}" for block in detail)
            item.links += [link.target for block in (lead, *detail) for link in block.links]
    return list(items.values())


def _first_prose_line(sections: Sequence[Sequence[Block]]) -> int | None:
    """Where the sections' prose starts. None if there is only one line, as that is usually a placeholder."""
    paragraphs = [block for section in sections for block in section if block.kind == BlockKind.PARAGRAPH]
    prose = [block for block in paragraphs if not _is_placeholder(block)]
    has_several_lines = bool(prose) and prose[-1].text_end.line > prose[0].line
    return prose[0].line if has_several_lines else None


def _confirmed_sections(blocks: Sequence[Block], configured: tuple[str, ...] | None) -> dict[int, list[Block]]:
    """The blocks of each confirmed section, by the line of its heading."""
    sections: dict[int, list[Block]] = {}
    headings: list[Block] = []  # those that the block stands under, outermost first
    has_seen_heading = False
    opening: Block | None = None
    unsettled: Block | None = None  # a heading such as "Open questions" inside the confirmed section
    for block in blocks:
        if block.kind == BlockKind.HEADING:
            headings = [heading for heading in headings if heading.level < block.level]
            opening = opening if opening in headings else None
            unsettled = unsettled if unsettled in headings else None
            is_title = block.level == 1 and not has_seen_heading
            above = None if is_title else [heading.text for heading in headings if heading.level > 1]
            has_seen_heading = True
            headings.append(block)
            if opening is None and is_confirmed_heading(block.text, above, configured):
                opening = block
                sections[block.line] = []
                continue
            if opening and not unsettled and _opens_unsettled_part(block, headings):
                unsettled = block
        if opening and not unsettled:
            sections[opening.line].append(block)
    return sections


def _opens_unsettled_part(heading: Block, headings: Sequence[Block]) -> bool:
    """False for "Rejected options" under an item's own heading, which is that item's detail."""
    return is_unsettled_heading(heading.text) and not any(map(_starts_item, headings))


def _is_under(block: Block, heading: Block) -> bool:
    return block.kind != BlockKind.HEADING or block.level > heading.level


def _group_by_item(section: Sequence[Block], starts_item: Callable[[Block], bool]) -> list[list[Block]]:
    """For each item, its own block and then the blocks of its detail."""
    groups: list[list[Block]] = []
    lead: Block | None = None
    for block in _without_unsettled_groups(section):
        if lead and _is_detail(block, lead):
            groups[-1].append(block)
        elif starts_item(block):
            lead = block
            groups.append([block])
        else:
            lead = None
    return groups


def _starts_item(block: Block) -> bool:
    if block.kind == BlockKind.ENTRY:
        return True
    if block.kind != BlockKind.HEADING and block.bold_start is None:
        return False
    return _has_id(block) or any(possible_paths("", link.target) for link in block.links)


def _starts_prose_item(block: Block) -> bool:
    """For a section with no list, id or link: "### Use Redis", or "**Storage**: Redis"."""
    return block.kind == BlockKind.HEADING or (block.bold_start is not None and block.text != block.bold_start)


def _without_unsettled_groups(section: Sequence[Block]) -> list[Block]:
    """The blocks, less the lists under a line such as "**Open questions**" or "Open questions:"."""
    kept = []
    is_unsettled = False
    for block in section:
        if block.kind != BlockKind.ENTRY:
            is_unsettled = _opens_unsettled_group(block)
        if block.kind != BlockKind.ENTRY or not is_unsettled:
            kept.append(block)
    return kept


def _opens_unsettled_group(block: Block) -> bool:
    if block.bold_start is not None:
        return is_unsettled_heading(block.text)
    return block.text.endswith(_COLONS) and is_unsettled_remark(block.text)


def _has_id(block: Block) -> bool:
    texts = (block.text, block.struck_text + block.text)
    return any(re.match(LEADING_ID, text) for text in texts)


def _is_detail(block: Block, lead: Block) -> bool:
    """True if `block` goes on about the item that `lead` starts."""
    if lead.kind == BlockKind.HEADING:
        return _is_under(block, lead)
    if lead.kind == BlockKind.ENTRY:
        # Two spaces do not nest a bullet under "1.", but people mean them to.
        return block.kind == BlockKind.ENTRY and block.indent >= lead.indent + 2
    return _is_detail_of_bold_paragraph(block, lead)


def _is_detail_of_bold_paragraph(block: Block, lead: Block) -> bool:
    if block.kind == BlockKind.HEADING:
        return False
    if block.bold_start is None:
        return True
    if _has_id(block):
        return False
    if not _has_id(lead) and (block.links or not lead.links):
        return False  # the items here are known by their links or their bold start, so this is the next one
    return block.continues_paragraph or _is_label(block.bold_start.strip(), block.text)


def _is_label(bold: str, text: str) -> bool:
    """True for "**Reason**: ..." and "**Reason:** ..."."""
    if not bold:
        return False
    after_bold = text.partition(bold)[2].lstrip()
    return bold.endswith(_COLONS) or after_bold.startswith(_COLONS)


def _is_placeholder(block: Block) -> bool:
    """True for "None yet", "(to do)", struck-out text and the like."""
    if block.struck_text and re.fullmatch(_AT_MOST_AN_ID, block.text_before_struck):
        # In "~~Old~~ New" a word follows, and is the item. In "~~Old~~ (replaced)" there is none.
        after_struck = block.text.removeprefix(block.text_before_struck).lstrip()
        return not after_struck[:1].isalnum()
    cells = statement_of(block.text).split(CELL_SEPARATOR)
    return all(re.fullmatch(_PLACEHOLDER, _bare_words(cell)) for cell in cells)


def _bare_words(text: str) -> str:
    has_brackets = not _OPENING_BRACKETS.isdisjoint(text)
    outside_brackets = re.sub(_BRACKETED, "", text) if has_brackets else text
    return "".join(filter(str.isalnum, outside_brackets)).casefold()
