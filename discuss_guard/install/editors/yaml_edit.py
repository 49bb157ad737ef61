"""Adds to and removes from a YAML file, and leaves its comments and layout alone."""

import textwrap
from typing import Any

import yaml

from discuss_guard.core.errors import GuardError
from discuss_guard.sources.yaml_read import read_yaml
from discuss_guard.sources.yaml_write import flow


def load(text: str, name: str) -> Any:
    return read_yaml(text.encode(errors="surrogateescape"), name, lambda data: data)


def added(text: str, name: str, key: str, lines: str) -> str:
    """With `lines`, list items or mapping entries in block style, at the end of a top-level key's value."""
    old: Any = load(text, name) or {}
    addition = yaml.safe_load(lines)
    root = yaml.compose(text)
    entries = root.value if isinstance(root, yaml.MappingNode) else []
    node = next((value for label, value in entries if label.value == key), None)
    if node is None:
        new = _ended(text) + f"{key}:\n{textwrap.indent(lines, '  ')}"
    elif not node.value or node.tag.endswith(":null"):
        head, tail = text[: node.start_mark.index].rstrip(" "), text[node.end_mark.index :]
        comment, _, rest = tail.partition("\n")
        new = f"{head}{comment}\n{textwrap.indent(lines, '  ')}{rest}"
    elif getattr(node, "flow_style", False):
        last = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        new = f"{text[: last.end_mark.index]}, {flow(addition)[1:-1]}{text[last.end_mark.index :]}"
    else:
        end = _line_end(text, node)
        new = _ended(text[:end]) + textwrap.indent(lines, " " * _column(text, node)) + text[end:]
    extra = load(lines, name)
    try:
        current = old.get(key) if old.get(key) not in (None, "", "~", "null") else type(extra)()
        wanted = {**old, key: current + extra if isinstance(extra, list) else current | extra}
    except (TypeError, AttributeError):
        wanted = None
    return _verified(new, name, wanted, f"Add this under `{key}` by hand: {flow(addition)}")


def with_setting(text: str, name: str, key: str, value: int) -> str:
    wanted = {**(load(text, name) or {}), key: str(value)}
    return _verified(f"{_ended(text)}{key}: {value}\n", name, wanted, f"Set `{key}: {value}` by hand.")


def without(text: str, name: str, path: tuple[str | int, ...]) -> str:
    """Without the list item that `path` leads to."""
    wanted = data = load(text, name)
    node: Any = yaml.compose(text)
    for step in path:
        parent, parent_data, data = node, data, data[step]
        node = node.value[step] if isinstance(step, int) else next(v for k, v in node.value if k.value == step)
    del parent_data[path[-1]]
    dash = text.rfind("-", 0, node.start_mark.index)
    start = text.rfind("\n", 0, dash) + 1
    head, tail = text[:start], text[_line_end(text, node) :]
    if len(parent.value) == 1:
        colon = head.rfind(f"{path[-2]}:") + len(f"{path[-2]}:")
        head = f"{head[:colon]} []{head[colon:]}"
    return _verified(head + tail, name, wanted, "Remove the discuss-guard entry by hand.")


def _verified(text: str, name: str, wanted: object, cure: str) -> str:
    try:
        if load(text, name) == wanted:
            return text
    except GuardError:
        pass
    raise GuardError(f"{name} is laid out in a way that we cannot edit safely. {cure}")


def _ended(text: str) -> str:
    return text if not text or text.endswith("\n") else f"{text}\n"


def _column(text: str, node: Any) -> int:
    """Of a block collection's entries. The collection's own mark can be off, as for a list that is not indented."""
    if isinstance(node, yaml.MappingNode):
        return int(node.value[0][0].start_mark.column)
    dash = text.rfind("-", 0, node.value[0].start_mark.index if isinstance(node, yaml.SequenceNode) else 0)
    return max(dash - text.rfind("\n", 0, dash) - 1, 0)


def _line_end(text: str, node: Any) -> int:
    """Just past the last line that the node has content on. An alias points back, so the last child may not tell."""
    ends, todo = [], [node]
    while todo:
        node = todo.pop()
        if isinstance(node, yaml.ScalarNode) or node.flow_style:
            ends.append(node.end_mark.index)
        else:
            todo += (
                [child for pair in node.value for child in pair] if isinstance(node, yaml.MappingNode) else node.value
            )
    return _ended(text).index("\n", max(ends) - 1) + 1
