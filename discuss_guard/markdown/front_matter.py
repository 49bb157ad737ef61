"""The top-level keys of YAML front matter.

Each is parsed alone, since one line such as `title: ADR: Redis` often makes the whole invalid.
"""

import re
from typing import Any, NamedTuple

from discuss_guard.markdown.commonmark import Span

# A key, and its value down to the next line that is neither blank, indented nor a list's item.
_ENTRY = r"""(?m)^["']?(\w[\w -]*?)["']? *:[ \t]*(.*(?:\n(?:[ \t-].*|$))*)"""
# YAML would take [[a wiki link]] for a list of lists, and !tests/** for a tag.
_MISREAD_BY_YAML = r"(?m)\A\[\[|(?:^|[\[,]|- ) *!"


class Value(NamedTuple):
    data: Any
    """Text, or lists and dictionaries of it."""
    span: Span
    """Where it stands, with any quotes. For a list of several lines, where its first item does."""


def read_keys(text: str, front_matter: Span) -> dict[str, Span]:
    """Where each key's value stands. `read_value` parses it."""
    entries = re.compile(_ENTRY).finditer(_with_newlines(text[: front_matter.end]), front_matter.start)
    return {entry[1]: Span(entry.start(2), entry.start(2) + len(entry[2].rstrip())) for entry in entries}


def read_value(text: str, span: Span) -> Value:
    """A value that is not valid YAML is taken as text."""
    source = _with_newlines(text[span.start : span.end])
    if re.fullmatch(r"[\w -]*", source):  # which spares the stop hook 35 ms for importing PyYAML
        return Value(source, span)

    if re.search(_MISREAD_BY_YAML, source):
        return Value(source, span)

    import yaml

    key = "key: "
    try:
        mapping: Any = yaml.compose(key + source, yaml.BaseLoader)
        node = mapping.value[0][1]
        data = yaml.BaseLoader("").construct_document(node)
    except (yaml.YAMLError, RecursionError):
        return Value(source, span)
    if isinstance(node, yaml.SequenceNode) and node.value and not node.flow_style:
        node = node.value[0]
    start = node.start_mark.index - len(key)
    end = len(source[: max(node.end_mark.index - len(key), 0)].rstrip())
    return Value(data, Span(span.start + max(start, 0), span.start + end))


def item_sources(source: str) -> list[str]:
    """The YAML of each item in a valid list in brackets."""
    import yaml

    source = re.sub(r"\r\n?", "\n", source)
    sequence: Any = yaml.compose(source, yaml.BaseLoader)
    return [source[node.start_mark.index : node.end_mark.index] for node in sequence.value]


def _with_newlines(text: str) -> str:
    """The text with LF line ends, and its length kept."""
    return text.replace("\r\n", " \n").replace("\r", "\n")
