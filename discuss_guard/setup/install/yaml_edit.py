"""Adds to and removes from a YAML text, and leaves its comments and layout alone.

Each edit splices the text, and then parses the result to verify that it holds the expected data. If it does not,
as with a list in brackets, GuardError tells the user what to do by hand.
Throughout, `name` is what errors call the file.

yamltrip was weighed against this, and changed other bytes than the entry's in 6 layouts of 12.
"""

import contextlib
import itertools
import re
import textwrap
from typing import Any

import yaml

from discuss_guard.errors import GuardError
from discuss_guard.sources.disk.yaml_reader import read_yaml
from discuss_guard.sources.snapshot.yaml_writer import flow
from discuss_guard.text.encoding import TextFile

_INDENT = "  "
_NULLS = (None, "", "~", "null")  # `load` leaves scalars as strings


def load(text: str, name: str) -> Any:
    """The data in `text`. Raises GuardError if it is not YAML."""
    return read_yaml(TextFile().with_text(text), name, lambda data: data)


def added(text: str, name: str, key: str, lines: str) -> str:
    """`text` with `lines` at the end of a top-level key's value. They are list items or mapping entries."""
    old_data = load(text, name) or {}
    fix = f"Add this under `{key}` by hand: {flow(yaml.safe_load(lines))}"
    node = _value_node(text, name, key, fix)
    if node is None:
        new_text = with_final_newline(text) + f"{key}:\n" + textwrap.indent(lines, _INDENT)
    elif not node.value or node.tag.endswith(":null"):
        before = text[: node.start_mark.index].rstrip(" ")
        comment, _, after = text[node.end_mark.index :].partition("\n")
        new_text = before + comment + "\n" + textwrap.indent(lines, _INDENT) + after
    else:
        end = _end_of_last_line(text, node)
        new_text = with_final_newline(text[:end]) + textwrap.indent(lines, " " * node.start_mark.column) + text[end:]
    expected = _data_with_addition(old_data, key, load(lines, name))
    return _verified(_ending_like(text, new_text), name, expected, fix)


def with_setting(text: str, name: str, key: str, value: int | list[str]) -> str:
    """`text` with a new top-level key at its end."""
    old_data = load(text, name) or {}
    line = f"{key}: {flow(value) if isinstance(value, list) else value}"
    expected = {**old_data, **load(line, name)}
    new_text = with_final_newline(text) + f"{line}\n"
    return _verified(new_text, name, expected, f"Set `{line}` by hand.")


def without(text: str, name: str, key: str, index: int) -> str:
    """`text` without one item of a top-level key's list."""
    fix = "Remove the discuss-guard entry by hand."
    expected = load(text, name)
    del expected[key][index]
    list_node = _value_node(text, name, key, fix)
    if list_node is None:
        raise _cannot_edit(name, fix)
    item = list_node.value[index]
    before = text[: item.start_mark.index - item.start_mark.column]
    if not expected[key]:  # a key with no items would be null, and not an empty list
        before = re.sub(rf"(?m)^{key}:", f"{key}: []", before)
    new_text = before + text[_end_of_last_line(text, item) :]
    return _verified(_ending_like(text, new_text), name, expected, fix)


def with_final_newline(text: str) -> str:
    return text + "\n" if text and not text.endswith("\n") else text


def _value_node(text: str, name: str, key: str, fix: str) -> Any:
    """The node of a top-level key's value, which has its position. None if there is no such key."""
    try:
        root = yaml.compose(text)
    except yaml.YAMLError:
        raise _cannot_edit(name, fix) from None
    entries = root.value if isinstance(root, yaml.MappingNode) else []
    return next((value_node for key_node, value_node in entries if key_node.value == key), None)


def _data_with_addition(data: Any, key: str, addition: Any) -> object:
    """What `added` should turn `data` into. None if the addition does not fit what is there."""
    if not isinstance(data, dict):
        return None
    current = data.get(key)
    if current in _NULLS:
        return {**data, key: addition}
    if isinstance(current, list) and isinstance(addition, list):
        return {**data, key: current + addition}
    if isinstance(current, dict) and isinstance(addition, dict):
        return {**data, key: current | addition}
    return None


def _verified(text: str, name: str, expected: object, fix: str) -> str:
    """`text`, if it parses to `expected`. Otherwise raises GuardError with the fix."""
    with contextlib.suppress(GuardError):
        if load(text, name) == expected:
            return text
    raise _cannot_edit(name, fix)


def _cannot_edit(name: str, fix: str) -> GuardError:
    return GuardError(f"{name} is laid out in a way that we cannot edit safely. {fix}")


def _ending_like(old_text: str, new_text: str) -> str:
    """`new_text`, without a final newline if the old text had none."""
    if old_text and not old_text.endswith("\n"):
        return new_text.removesuffix("\n")
    return new_text


def _end_of_last_line(text: str, node: Any) -> int:
    """The position just past the last line that the node has content on."""
    if isinstance(node, yaml.ScalarNode) or node.flow_style:
        return with_final_newline(text).index("\n", node.end_mark.index - 1) + 1
    children = node.value if isinstance(node, yaml.SequenceNode) else itertools.chain(*node.value)
    # An alias has the position of its anchor, so the last child need not be the one that ends last.
    return max(_end_of_last_line(text, child) for child in children)
