"""The text that `new` and `decide` write: an outline, a decision, and the links between them."""

import re
from collections.abc import Iterable, Sequence

from discuss_guard.formats.items import Item
from discuss_guard.formats.numbering import parse_name
from discuss_guard.markdown.blocks import escape_text
from discuss_guard.markdown.links import relative_link
from discuss_guard.text.wording import one_line, shorten

_MAX_DETAIL = 2000
_MAX_TITLE = 80


def outline_text(topic: str, configured_headings: tuple[str, ...] | None) -> str:
    confirmed = configured_headings[0] if configured_headings else "Confirmed"
    paragraphs = [f"# {escape_text(topic)}", "> Status: In progress", "## Open", f"## {confirmed}", "## Rejected"]
    return "\n\n".join(paragraphs) + "\n"


def decision_text(title: str, date: str, items: Sequence[Item], reason: str) -> str:
    """`title` and `reason` are Markdown."""
    paragraphs = [f"# {title}", f"- Status: Confirmed\n- Date: {date}"]
    if items:
        paragraphs += ["## Decision", "\n".join(map(_quote, items))]
    paragraphs += ["## Why", reason]
    return "\n\n".join(paragraphs) + "\n"


def _quote(item: Item) -> str:
    bullet = f"- {escape_text(item.statement)}"
    detail = shorten(one_line(item.detail), _MAX_DETAIL)
    return f"{bullet}\n\n  {escape_text(detail)}" if detail else bullet


def with_title(text: str) -> str:
    """A new decision's text. If its title was left empty in the editor, the reason's first line becomes the title."""
    first_line, _, rest = text.partition("\n")
    if first_line.strip() != "#":
        return text
    reason = rest.rpartition("## Why")[2].strip()
    title = shorten(reason.partition("\n")[0].strip(), _MAX_TITLE)
    return f"# {title}\n{rest}"


def with_supersedes(text: str, links: Sequence[str]) -> str:
    """A new decision's text, with a field for each decision that it supersedes. It goes below the date or the title."""
    fields = "".join(f"\n- Supersedes: {link}" for link in links)
    date_line = re.search(r"(?m)^- Date: [^\r\n]*", text)
    if date_line:
        return text[: date_line.end()] + fields + text[date_line.end() :]
    title, _, rest = text.lstrip().partition("\n")
    return f"{title}\n{fields}\n\n{rest}" if links else text


def link_to_record(source: str, record: str) -> str:
    """A Markdown link for the file `source`. Its label adds no term to an item."""
    name = parse_name(record)
    label = f"D{name.numbers.start:0{name.digits}}" if name and name.prefix in ("D", "d") else "decision"
    return f"[{label}]({relative_link(source, record)})"


def with_links(outline_text: str, items: Iterable[Item], link: str) -> str:
    """The outline with the link after each of these items, and no other change."""
    parts = re.split(r"(\r\n|\r|\n)", outline_text)  # lines and their ends, in turn
    for item in items:
        for position in item.text_ends:
            index = 2 * (position.line - 1)
            column = len(parts[index]) - position.characters_after
            parts[index] = f"{parts[index][:column]} ({link}){parts[index][column:]}"
    return "".join(parts)
