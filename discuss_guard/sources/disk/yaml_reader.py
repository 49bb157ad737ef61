"""Reads YAML, with errors that name the file and the line."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import yaml

from discuss_guard.errors import BadValue, GuardError, Malformed
from discuss_guard.text.encoding import decode, is_unicode

T = TypeVar("T")

# Text pasted from a web page brings no-break spaces. YAML takes them for letters, also in an indent or after a colon.
_MISPLACED_NO_BREAK_SPACE = r"(^-?|[: ])\xa0|\xa0($|[ #])"
_USE_PLAIN_SPACES = "Replace the no-break space (U+00A0) with a plain one."
_CONFLICT_MARKER = r"(?m)^(<{7}|>{7})( |\r?$)"
_HINTS = {
    r"\xa0": _USE_PLAIN_SPACES,
    r"^ *\t": "Indent with spaces, not tabs.",
    r"^```": "Remove the ``` lines.",
    r"(^|[ \[{])\*": "Put quotes around a value that starts with *.",
    r'".*\\': "Write paths with / and not \\.",
}
_MAX_DEPTH = 64
_MAX_ALIASED_SIZE = 1_000_000


def read_yaml(data: bytes, name: str, read: Callable[[Any], T], *, typed: bool = False) -> T:
    """What `read` returns for the document. Unless `typed` is set, every scalar is text."""
    text = _readable_text(data, name)
    loader = _loader(text, typed)
    try:
        _check_limits(text, loader, name)
        return read(_load(text, loader))
    except BadValue as error:
        line = _line_of_key(yaml.compose(text, loader), error.key_path)
        raise Malformed(name, line, str(error)) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, name) from None
    except (yaml.YAMLError, ValueError) as error:  # a control character, or a date that does not exist
        line = _line_of_offset(text, getattr(error, "position", 0))
        raise Malformed(name, line, f"not valid YAML ({str(error).splitlines()[0]}).") from None


def _readable_text(data: bytes, name: str) -> str:
    text = decode(data)
    if not is_unicode(data):
        line = _line_of_offset(text, max(text.find("\ufffd"), 0))
        raise Malformed(name, line, "not valid UTF-8. Save the file as UTF-8.")
    marker = re.search(_CONFLICT_MARKER, text)
    if marker:
        raise Malformed(name, _line_of_offset(text, marker.start()), "a merge conflict is not resolved.")
    return text


def _loader(text: str, typed: bool) -> Any:
    """libyaml's loader, except for a snapshot with a file name that is not UTF-8, whose escapes libyaml refuses."""
    name = "SafeLoader" if typed else "BaseLoader"
    if yaml.__with_libyaml__ and "\\ud" not in text:
        name = f"C{name}"
    return getattr(yaml, name)


def _load(text: str, loader: Any) -> Any:
    try:
        return yaml.load(text, loader)
    except (LookupError, AttributeError, TypeError):
        raise yaml.YAMLError("a value does not fit its !!tag") from None


def _syntax_error(error: yaml.MarkedYAMLError, text: str, name: str) -> GuardError:
    is_missing_colon = error.context == "while scanning a simple key"  # which shows only on a later line
    mark = error.context_mark if is_missing_colon else error.problem_mark
    line = mark.line + 1 if mark else 1
    if "nesting depth" in str(error):  # newer versions of libyaml notice before we do
        return _too_deep(name, line)
    source = "".join(text.split("\n")[line - 1 : line])
    hints = (hint for pattern, hint in _HINTS.items() if re.search(pattern, source))
    return Malformed(name, line, f"not valid YAML ({error.problem}). {next(hints, 'Mend that line.')}")


def _line_of_key(node: Any, key_path: tuple[object, ...]) -> int:
    """The line of the last key in `key_path` that the document has."""
    line: int = node.start_mark.line if node else 0
    for key in key_path:
        children = _children(node)
        if str(key) not in children:
            break
        key_node, node = children[str(key)]
        line = key_node.start_mark.line
    return line + 1


def _children(node: Any) -> dict[str, tuple[Any, Any]]:
    """The node that starts each entry and the node of its value, by key or by index."""
    if isinstance(node, yaml.MappingNode):
        return {str(key.value): (key, value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return {str(index): (item, item) for index, item in enumerate(node.value)}
    return {}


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
            _check_spaces(event, text, name)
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
            raise _too_deep(name, _line(event))


def _too_deep(name: str, line: int) -> GuardError:
    return GuardError(f"{name}:{line}: nested over {_MAX_DEPTH} levels deep. Flatten it.")


def _check_spaces(scalar: Any, text: str, name: str) -> None:
    is_quoted = bool(scalar.style)
    if not is_quoted and re.search(_MISPLACED_NO_BREAK_SPACE, scalar.value):
        lines = text.split("\n")[scalar.start_mark.line :]
        lines_down = next((index for index, line in enumerate(lines) if "\xa0" in line), 0)
        raise Malformed(name, _line(scalar) + lines_down, f"not valid YAML. {_USE_PLAIN_SPACES}")


def _check_keys_differ(keys: list[Any], name: str) -> None:
    seen = set()
    for key in keys:
        if not isinstance(key, yaml.ScalarEvent):
            continue
        if key.value in seen:
            raise Malformed(name, _line(key), f"{key.value} is given twice. Keep one.")
        seen.add(key.value)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
