"""Tells an edit to a Markdown file from a change of its white space or wrapping."""

import re

from discuss_guard.markdown.document import parse
from discuss_guard.text.encoding import decode

# Wrapping a quote adds ">", and lining up a table adds "-".
_LAYOUT = r"[\s>-]+"
_SPACE_IN_CHINESE = r"(?<=[\u3000-\u9fff\uff00-\uffef]) | (?=[\u3000-\u9fff\uff00-\uffef])"


def differs_only_in_white_space(one: bytes | None, other: bytes | None) -> bool:
    """False also for None, which stands for a file that is too large to read."""
    if one is None or other is None:
        return False
    if re.sub(_LAYOUT, "", decode(one)) != re.sub(_LAYOUT, "", decode(other)):
        return False
    return _words_and_links(one) == _words_and_links(other)


def _words_and_links(data: bytes) -> tuple[list[str], list[str]]:
    document = parse(data)
    text = " ".join([document.front_matter_text, *(block.text for block in document.all_blocks)])
    words = re.sub(_SPACE_IN_CHINESE, "", " ".join(text.split())).split()
    return words, [link.target for link in document.links]
