"""Finds the markers that git leaves in a file when a merge conflicts."""

import re

from discuss_guard.markdown.document import parse
from discuss_guard.markdown.parser import BlockKind

_OUTER_MARKER = r"(?m)^(?:<{7}|>{7})(?: |\r?$)"
_INNER_MARKER = r"^(?:={7}|\|{7})(?: |\r?$)"


def is_conflict_marker(line: str) -> bool:
    return re.match(f"{_OUTER_MARKER}|{_INNER_MARKER}", line) is not None


def conflict_line(data: bytes) -> int | None:
    """The line of the first outer marker. One in a code block is taken for an example.

    An inner marker proves nothing, since a line of equals signs also underlines a heading.
    """
    if b"<" * 7 not in data and b">" * 7 not in data:
        return None
    document = parse(data)
    code = [block.span for block in document.all_blocks if block.kind is BlockKind.CODE]
    for marker in re.finditer(_OUTER_MARKER, document.text):
        if not any(span.start <= marker.start() < span.end for span in code):
            return document.line_at(marker.start())
    return None
