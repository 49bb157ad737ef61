"""Reads YAML, with errors that name the file and the line."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import yaml

from discuss_guard.errors import BadValue, GuardError, Malformed
from discuss_guard.text.encoding import decode, is_unicode

T = TypeVar("T")

_CONFLICT_MARKER = r"(?m)^(<{7}|>{7})( |\r?$)"
# Text pasted from a web page brings no-break spaces. YAML takes them for letters, also in an indent or after a colon.
_MISPLACED_NO_BREAK_SPACE = r"""(?m)^[^#"'\n]*((^|[-:, ])\xa0|\xa0\r?($|[ #]))"""
_MAX_DEPTH = 64
_TOO_DEEP = f"nested over {_MAX_DEPTH} levels deep. Flatten it."
_MAX_ALIASED_SIZE = 1_000_000


def read_yaml(data: bytes, name: str, read: Callable[[Any], T], *, typed: bool = False) -> T:
    """What `read` returns for the document. Unless `typed` is set, every scalar is text."""
    text = _readable_text(data, name)
    loader_name = "SafeLoader" if typed else "BaseLoader"
    # libyaml refuses the escapes that a snapshot has for a file name that is not UTF-8.
    loader = getattr(yaml, f"C{loader_name}" if yaml.__with_libyaml__ and "\\ud" not in text else loader_name)
    try:
        _check_limits(text, loader, name)
        return read(_load(text, loader))
    except BadValue as error:
        line = _line_of_key(yaml.compose(text, loader), error.key_path)
        raise Malformed(name, line, str(error)) from None
    except yaml.MarkedYAMLError as error:
        is_missing_colon = error.context == "while scanning a simple key"  # which shows only on a later line
        mark = error.context_mark if is_missing_colon else error.problem_mark
        line = mark.line + 1 if mark else 1
        if "nesting depth" in str(error):  # newer versions of libyaml notice before we do
            raise GuardError(f"{name}:{line}: {_TOO_DEEP}") from None
        raise Malformed(name, line, f"not valid YAML ({error.problem}). Mend that line.") from None
    except (yaml.YAMLError, ValueError) as error:  # a control character, or a date that does not exist
        line = _line_of_offset(text, getattr(error, "position", 0))
        raise Malformed(name, line, f"not valid YAML ({str(error).splitlines()[0]}).") from None


def _readable_text(data: bytes, name: str) -> str:
    text = decode(data)
    if not is_unicode(data):
        line = _line_of_offset(text, max(text.find("\ufffd"), 0))
        raise Malformed(name, line, "not valid UTF-8. Save the file as UTF-8.")
    if marker := re.search(_CONFLICT_MARKER, text):
        raise Malformed(name, _line_of_offset(text, marker.start()), "a merge conflict is not resolved.")
    if "\xa0" in text and (space := re.search(_MISPLACED_NO_BREAK_SPACE, text)):
        raise Malformed(name, _line_of_offset(text, space.start()), "replace the no-break space with a plain one.")
    return text


def _load(text: str, loader: Any) -> Any:
    try:
        return yaml.load(text, loader)
    except (LookupError, AttributeError, TypeError):
        raise yaml.YAMLError("a value does not fit its !!tag") from None


def _line_of_key(node: Any, key_path: tuple[object, ...]) -> int:
    """The line of the last key in `key_path` that the document has."""
    line = _line(node) if node else 1
    for key in key_path:
        entries = node.value if isinstance(node, yaml.MappingNode) else []
        for key_node, value_node in entries:
            if key_node.value == str(key):
                line, node = _line(key_node), value_node
    return line


def _line_of_offset(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


class _OpenCollection(NamedTuple):
    start: Any
    size_at_start: int
    children: list[Any]


def _check_limits(text: str, loader: Any, name: str) -> None:
    size_by_anchor: dict[str | None, int] = {}
    open_collections: list[_OpenCollection] = []
    size = 0
    aliased_size = 0
    for event in yaml.parse(text, loader):
        if isinstance(event, yaml.NodeEvent) and open_collections:
            open_collections[-1].children.append(event)
        if isinstance(event, yaml.ScalarEvent):
            size_by_anchor[event.anchor] = len(event.value) + 1
            size += size_by_anchor[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += size_by_anchor.get(event.anchor, 0)
            aliased_size += size_by_anchor.get(event.anchor, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            open_collections.append(_OpenCollection(event, size, []))
            size_by_anchor[event.anchor] = _MAX_ALIASED_SIZE + 1  # an alias to it from inside never ends
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = open_collections.pop()
            size_by_anchor[closed.start.anchor] = size - closed.size_at_start
            if isinstance(closed.start, yaml.MappingStartEvent):
                _check_keys_differ(closed.children[::2], name)
        if aliased_size > _MAX_ALIASED_SIZE:
            raise GuardError(f"{name}:{_line(event)}: YAML aliases blow up here. Write the values out.")
        if len(open_collections) > _MAX_DEPTH:
            raise GuardError(f"{name}:{_line(event)}: {_TOO_DEEP}")


def _check_keys_differ(keys: list[Any], name: str) -> None:
    seen = set()
    for key in keys:
        if not isinstance(key, yaml.ScalarEvent):
            continue
        if key.value in seen:
            raise Malformed(name, _line(key), f"{key.value} is given twice. Keep one.")
        seen.add(key.value)


def _line(node_or_event: Any) -> int:
    return int(node_or_event.start_mark.line) + 1
