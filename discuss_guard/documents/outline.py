"""Finds the confirmed items of an outline."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.documents.headings import is_confirmed_heading
from discuss_guard.documents.markdown import CELL_SEPARATOR, Block, BlockKind, read_blocks
from discuss_guard.text.digest import short_hash

_BRACKETED = r"[(（\[【][^()（）\[\]【】]*[)）\]】]"
_STARTS_WITH_ID = r"\W*[A-Z]\d+ ?[:：/→]"
_AT_MOST_AN_ID = r"\W*([A-Z]?\d+\W*)?"
_COLONS = (":", "：")
_PLACEHOLDERS = {"", "none", "noneyet", "nothing", "nothingyet", "empty", "na", "tbd", "todo"}
_PLACEHOLDERS |= {"无", "暂无", "空", "待定"}


class Item(NamedTuple):
    """One confirmed point."""

    id: str
    line: int
    text: str
    links: tuple[str, ...]


def confirmed_items(data: bytes, headings: tuple[str, ...]) -> list[Item]:
    """The items in the outline's order. Those with equal texts count once."""
    items: dict[str, Item] = {}
    for section in _confirmed_sections(read_blocks(data), headings):
        for blocks in _group_by_item(section):
            lead = blocks[0]
            if _is_placeholder(lead):
                continue
            id = _identity(lead.text)
            first = items.get(id, Item(id, lead.line, lead.text, ()))
            links = (link.target for block in blocks for link in block.links)
            items[id] = first._replace(links=(*first.links, *links))
    return list(items.values())


def _confirmed_sections(blocks: Sequence[Block], headings: tuple[str, ...]) -> list[list[Block]]:
    sections: list[list[Block]] = []
    opening: Block | None = None  # the heading of the confirmed section that we are in
    for block in blocks:
        if opening and _is_under(block, opening):
            sections[-1].append(block)
        elif block.kind == BlockKind.HEADING and is_confirmed_heading(block.text, headings):
            opening = block
            sections.append([])
        else:
            opening = None
    return sections


def _is_under(block: Block, heading: Block) -> bool:
    return block.kind != BlockKind.HEADING or block.level > heading.level


def _group_by_item(section: Sequence[Block]) -> list[list[Block]]:
    """For each item, its own block and then the blocks of its detail."""
    groups: list[list[Block]] = []
    lead: Block | None = None
    for block in section:
        if lead and _is_detail(block, lead):
            groups[-1].append(block)
        elif _starts_item(block):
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
    return bool(block.links) or _has_id(block)


def _has_id(block: Block) -> bool:
    texts = (block.text, block.struck_text + block.text)
    return any(re.match(_STARTS_WITH_ID, text) for text in texts)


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
    if block.links and not _has_id(lead):
        return False  # the items here are known by their links, so this is the next one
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
    cells = _without_row_number(block.text).split(CELL_SEPARATOR)
    return all(_bare_words(cell) in _PLACEHOLDERS for cell in cells)


def _bare_words(text: str) -> str:
    outside_brackets = re.sub(_BRACKETED, "", text)
    return "".join(filter(str.isalnum, outside_brackets)).casefold()


def _identity(text: str) -> str:
    return short_hash(unicodedata.normalize("NFC", _without_row_number(text)).casefold(), 4)


def _without_row_number(text: str) -> str:
    """The text less a table's row number, which changes when a row is inserted."""
    number, _, rest = text.partition(CELL_SEPARATOR)
    if rest and number.isdecimal():
        return rest
    return text
