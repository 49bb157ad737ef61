"""Finds the confirmed items of an outline."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.core.markdown import CELL_BREAK, ENTRY, HEADING, Block, read_blocks
from discuss_guard.core.text import short_hash

_BRACKETED = r"[(（\[【][^()（）\[\]【】]*[)）\]】]"
_ID = re.compile(r"\W*[A-Z]\d+ ?[:：/→]")
# A suffix from its first bracket, a Chinese number, an emoji's :short_code:, or an emoji that was read as GBK.
_DECORATION = re.compile(r"[(（\[【{].*[)）\]】}]|[一二三四五六七八九十]+、|:[a-z_]+:|[鉁馃][^ 已A-Z]*")
_PLACEHOLDERS = {"", "none", "noneyet", "nothing", "nothingyet", "empty", "na", "tbd", "todo"}
_PLACEHOLDERS |= {"无", "暂无", "空", "待定"}


class Item(NamedTuple):
    id: str
    line: int
    text: str
    links: tuple[str, ...]


def confirmed_items(data: bytes, headings: tuple[str, ...]) -> list[Item]:
    items: dict[str, Item] = {}
    for section in _sections(read_blocks(data), _heading_names(headings)):
        for lead, *detail in _entries(section):
            if _is_placeholder(lead):
                continue
            id = _identity(lead.text)
            first = items.get(id, Item(id, lead.line, lead.text, ()))
            links = (link.target for block in (lead, *detail) for link in block.links)
            items[id] = first._replace(links=(*first.links, *links))
    return list(items.values())


@functools.cache
def _heading_names(headings: tuple[str, ...]) -> set[str]:
    names = set(filter(None, map(_letters, headings)))
    return names | {first + second for first in names for second in names}  # "已确认 / Confirmed"


def _is_named(heading: str, names: set[str]) -> bool:
    first, _, rest = heading.partition(" ")
    is_garbled_emoji = len(first) <= 8 and not first.isalpha() and not any(map(str.isascii, first))
    return _letters(heading) in names or (is_garbled_emoji and _letters(rest) in names)


def _letters(heading: str) -> str:
    """A heading's words. Accented Latin letters go too, as that is what a garbled emoji is made of."""
    text = _DECORATION.sub("", unicodedata.normalize("NFC", heading))
    kept = (char for char in text if char.isalpha() and not ("\x80" <= char < "\u0370" or "\u2000" <= char < "\u2c00"))
    return "".join(kept).casefold()


def _sections(blocks: Sequence[Block], names: set[str]) -> list[list[Block]]:
    sections: list[list[Block]] = []
    level = 0
    for block in blocks:
        if block.kind == HEADING and (not level or block.level <= level):
            level = block.level if _is_named(block.text, names) else 0
            sections.append([])
        elif level:
            sections[-1].append(block)
    return sections


def _entries(section: Sequence[Block]) -> Iterator[list[Block]]:
    """Each item's block, followed by the blocks of its detail."""
    entry: list[Block] = []
    for block in section:
        if entry and _is_detail(block, entry[0]):
            entry.append(block)
            continue
        if entry:
            yield entry
        is_title = block.kind == HEADING or block.bold is not None
        entry = [block] if block.kind == ENTRY or (is_title and (block.links or _has_id(block))) else []
    if entry:
        yield entry


def _has_id(block: Block) -> bool:
    return bool(_ID.match(block.struck + block.text) or _ID.match(block.text))


def _is_detail(block: Block, lead: Block) -> bool:
    if lead.kind == HEADING:
        return block.kind != HEADING or block.level > lead.level
    if lead.kind == ENTRY:  # two spaces do not nest a bullet under "1.", but people mean them to
        return block.kind == ENTRY and block.indent >= lead.indent + 2
    if block.kind == HEADING:
        return False
    if block.bold is None:
        return True
    if _has_id(block):
        return False
    # "**Reason**: ..." goes on about the item above. Only where items go by their links can it be the next one.
    after_bold = block.text.partition(block.bold.strip())[2] if block.bold.strip() else ""
    is_label = block.bold.strip().endswith((":", "：")) or after_bold.lstrip().startswith((":", "："))
    return (is_label or block.runs_on) and (_has_id(lead) or not block.links)


def _is_placeholder(block: Block) -> bool:
    if block.struck and re.fullmatch(r"\W*([A-Z]?\d+\W*)?", block.before_struck):
        # After "~~Old~~", a word is its correction, and anything else is a remark on its end.
        return not block.text.removeprefix(block.before_struck).lstrip()[:1].isalnum()
    cells = _unnumbered(block.text).split(CELL_BREAK)
    return all("".join(filter(str.isalnum, re.sub(_BRACKETED, "", cell))).casefold() in _PLACEHOLDERS for cell in cells)


def _identity(text: str) -> str:
    return short_hash(unicodedata.normalize("NFC", _unnumbered(text)).casefold(), 4)


def _unnumbered(text: str) -> str:
    """A table's rows are renumbered when one is inserted."""
    number, _, rest = text.partition(CELL_BREAK)
    return rest if rest and number.isdecimal() else text
