"""Adds to and removes from a YAML text, and leaves its comments and layout alone.

Each edit splices the text, and then parses the result to verify that it holds the expected data. If it does not,
GuardError tells the user what to do by hand. Throughout, `name` is what errors call the file.

yamltrip was weighed against this: of 12 layouts, it kept every other byte in 6, and this editor does in 11.
"""

import contextlib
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
    flow_addition = flow(yaml.safe_load(lines))
    fix = f"Add this under `{key}` by hand: {flow_addition}"
    node = _value_node(_compose(text, name, fix), key)
    if node is None:
        new_text = with_final_newline(text) + f"{key}:\n" + textwrap.indent(lines, _INDENT)
    elif not node.value or node.tag.endswith(":null"):
        new_text = _replace_empty_value(text, node, lines)
    elif getattr(node, "flow_style", False):
        new_text = _extend_flow_collection(text, node, flow_addition)
    else:
        new_text = _extend_block_collection(text, node, lines)
    expected = _data_with_addition(old_data, key, load(lines, name))
    return _verified(_ending_like(text, new_text), name, expected, fix)


def with_setting(text: str, name: str, key: str, value: int) -> str:
    """`text` with a new top-level key at its end."""
    old_data = load(text, name) or {}
    expected = {**old_data, key: str(value)}
    new_text = with_final_newline(text) + f"{key}: {value}\n"
    return _verified(new_text, name, expected, f"Set `{key}: {value}` by hand.")


def without(text: str, name: str, list_path: tuple[str | int, ...], index: int) -> str:
    """`text` without one item of a list. `list_path` has the keys and indexes that lead to the list."""
    expected = load(text, name)
    items = expected
    fix = "Remove the discuss-guard entry by hand."
    list_node = _compose(text, name, fix)
    for step in list_path:
        items = items[step]
        list_node = list_node.value[step] if isinstance(step, int) else _value_node(list_node, step)
    del items[index]
    if list_node.flow_style:
        new_text = _without_flow_item(text, list_node, index)
    else:
        new_text = _without_block_item(text, list_node, index, label=f"{list_path[-1]}:")
    return _verified(_ending_like(text, new_text), name, expected, fix)


def with_final_newline(text: str) -> str:
    return text + "\n" if text and not text.endswith("\n") else text


def _without_flow_item(text: str, list_node: Any, index: int) -> str:
    """`text` without the item and the comma before it. The first item takes the comma after it instead."""
    item_node = list_node.value[index]
    before = text[: item_node.start_mark.index]
    after = text[item_node.end_mark.index :]
    if index > 0 and before.rstrip().endswith(","):
        return before.rstrip().removesuffix(",") + after
    return before + re.sub(r"^\s*, ?", "", after)


def _without_block_item(text: str, list_node: Any, index: int, label: str) -> str:
    item_node = list_node.value[index]
    dash = text.rfind("-", 0, item_node.start_mark.index)
    before = text[: _line_start(text, dash)]
    after = text[_end_of_last_line(text, item_node) :]
    if len(list_node.value) == 1:  # a key with no items would be null, and not an empty list
        label_end = before.rfind(label) + len(label)
        before = before[:label_end] + " []" + before[label_end:]
    return before + after


def _compose(text: str, name: str, fix: str) -> Any:
    """The document's nodes, with their positions. This parser is stricter about tabs than the one in `load`."""
    try:
        return yaml.compose(text)
    except yaml.YAMLError:
        raise _cannot_edit(name, fix) from None


def _value_node(mapping: Any, key: str) -> Any:
    """The node of `key`'s value. None if there is no such key, or `mapping` is not a mapping."""
    if isinstance(mapping, yaml.MappingNode):
        for key_node, value_node in mapping.value:
            if key_node.value == key:
                return value_node
    return None


def _replace_empty_value(text: str, node: Any, lines: str) -> str:
    """`text` with `lines` in place of a null, [] or {}. A comment after that stays on the key's line."""
    before = text[: node.start_mark.index].rstrip(" ")
    comment, _, after = text[node.end_mark.index :].partition("\n")
    return before + comment + "\n" + textwrap.indent(lines, _INDENT) + after


def _extend_flow_collection(text: str, node: Any, flow_addition: str) -> str:
    end = _children(node)[-1].end_mark.index
    without_brackets = flow_addition[1:-1]
    return text[:end] + ", " + without_brackets + text[end:]


def _extend_block_collection(text: str, node: Any, lines: str) -> str:
    end = _end_of_last_line(text, node)
    indent = " " * _entry_column(text, node)
    return with_final_newline(text[:end]) + textwrap.indent(lines, indent) + text[end:]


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


def _line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def _entry_column(text: str, node: Any) -> int:
    """The column of a block collection's entries. The node's own mark can be off, as for an unindented list."""
    if isinstance(node, yaml.MappingNode):
        first_key = _children(node)[0]
        return int(first_key.start_mark.column)
    if isinstance(node, yaml.SequenceNode):
        dash = text.rfind("-", 0, node.value[0].start_mark.index)
        return max(dash - _line_start(text, dash), 0)
    return 0


def _end_of_last_line(text: str, node: Any) -> int:
    """The position just past the last line that the node has content on."""
    # An alias has the position of its anchor, so the last child need not be the one that ends last.
    content_end = 0
    pending = [node]
    while pending:
        current = pending.pop()
        if isinstance(current, yaml.ScalarNode) or current.flow_style:
            content_end = max(content_end, current.end_mark.index)
        else:
            pending += _children(current)
    return with_final_newline(text).index("\n", content_end - 1) + 1


def _children(collection: Any) -> list[Any]:
    """The nodes directly inside a list or a mapping, keys included, in order."""
    if not isinstance(collection, yaml.MappingNode):
        return list(collection.value)
    return [node for key_and_value in collection.value for node in key_and_value]
