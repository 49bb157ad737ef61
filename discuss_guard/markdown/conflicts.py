"""Finds the markers that git leaves in a file when a merge conflicts."""

import re

from discuss_guard.markdown.document import parse
from discuss_guard.markdown.parser import BlockKind

# A line of equals signs is left out, as it also underlines a heading.
_MARKER = r"(?m)^(?:<{7}|>{7})(?: |\r?$)"


def conflict_line(data: bytes) -> int | None:
    """The line of the first marker. One in a code block is taken for an example."""
    if b"<" * 7 not in data and b">" * 7 not in data:
        return None
    document = parse(data)
    code = [block.span for block in document.all_blocks if block.kind is BlockKind.CODE]
    for marker in re.finditer(_MARKER, document.text):
        if not any(span.start <= marker.start() < span.end for span in code):
            return document.line_at(marker.start())
    return None
