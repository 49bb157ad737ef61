"""Reads YAML within limits, with errors that name the file and line."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import yaml

from discuss_guard.core.errors import BadValue, GuardError, Malformed
from discuss_guard.core.text import decode, is_unicode

T = TypeVar("T")
_MAX_DEPTH = 64
_MAX_ALIASED_SIZE = 1_000_000
_HINTS = {
    r"^ *\t": "Indent with spaces, not tabs.",
    r"^```": "Remove the ``` lines.",
    r"(^|[ \[{])\*": "Put quotes around a value that starts with *.",
    r'".*\\': "Write paths with / and not \\.",
}


def read_yaml(data: bytes, name: str, read: Callable[[Any], T], *, typed: bool = False) -> T:
    """What `read` makes of the document. Unless `typed`, every scalar is text."""
    # Text pasted from a web page brings no-break spaces.
    text = re.sub(r"(?m)(?:^|(?<=[:,-]))[ \xa0]*\xa0", lambda match: " " * len(match[0]), decode(data))
    if not is_unicode(data):
        raise Malformed(name, _line_of(text, text.find("\ufffd")), "not valid UTF-8. Save the file as UTF-8.")
    if marker := re.search(r"(?m)^(<{7}|>{7})( |\r?$)", text):
        raise Malformed(name, _line_of(text, marker.start()), "a merge conflict is not resolved.")
    loader = _loader(text, typed)
    try:
        _check_structure(loader, text, name)
        return read(_build(text, loader))
    except BadValue as error:
        raise Malformed(name, _line_at(yaml.compose(text, loader), error.where), str(error)) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        if "nesting depth" in str(error):  # newer versions of libyaml notice before we do
            raise _too_deep(name, line) from None
        source = "".join(text.split("\n")[line - 1 : line])
        hint = next((hint for pattern, hint in _HINTS.items() if re.search(pattern, source)), "Mend that line.")
        raise Malformed(name, line, f"not valid YAML ({error.problem}). {hint}") from None
    except (yaml.YAMLError, ValueError) as error:  # a control character, or a date that does not exist
        line = _line_of(text, getattr(error, "position", 0))
        raise Malformed(name, line, f"not valid YAML ({str(error).splitlines()[0]}).") from None


def _build(text: str, loader: Any) -> Any:
    try:
        return yaml.load(text, loader)
    except (LookupError, AttributeError, TypeError):
        raise yaml.YAMLError("a value does not fit its !!tag") from None


def _loader(text: str, typed: bool) -> Any:
    name = "SafeLoader" if typed else "BaseLoader"
    # libyaml refuses the escapes that stand for a file name's undecodable bytes.
    return getattr(yaml, name if "\\ud" in text else f"C{name}", getattr(yaml, name))


def _check_structure(loader: Any, text: str, name: str) -> None:
    """Goes by events, since building the document is what would overflow the stack or fill the memory."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int, list[object] | None]] = []  # anchor, size at its start, a mapping's children
    size = aliased = 0
    for event in yaml.parse(text, loader):
        if isinstance(event, yaml.NodeEvent) and opened and (children := opened[-1][2]) is not None:
            children.append(event)
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            size += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
            aliased += sizes.get(event.anchor, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size, [] if isinstance(event, yaml.MappingStartEvent) else None))
            sizes[event.anchor] = _MAX_ALIASED_SIZE + 1  # an alias to it from inside never ends
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start, children = opened.pop()
            sizes[anchor] = size - start
            _check_keys((children or [])[::2], name)
        if aliased > _MAX_ALIASED_SIZE:
            raise GuardError(f"{name}:{_line(event)}: YAML aliases blow up here. Write the values out.")
        if len(opened) > _MAX_DEPTH:
            raise _too_deep(name, _line(event))


def _too_deep(name: str, line: int) -> GuardError:
    return GuardError(f"{name}:{line}: nested over {_MAX_DEPTH} levels deep. Flatten it.")


def _check_keys(keys: list[Any], name: str) -> None:
    seen = set()
    for key in keys:
        if isinstance(key, yaml.ScalarEvent):
            if key.value in seen:
                raise Malformed(name, _line(key), f"{key.value} is given twice. Keep one.")
            seen.add(key.value)


def _line_at(node: Any, where: tuple[object, ...]) -> int:
    """The line of a path of keys, or of as much of it as exists."""
    line = node.start_mark.line if node else 0
    for step in where:
        if isinstance(node, yaml.MappingNode):
            found = [(key, value) for key, value in node.value if key.value == str(step)]
        else:
            found = [(item, item) for index, item in enumerate(node.value) if index == step]
        if not found:
            break
        line, node = found[0][0].start_mark.line, found[0][1]
    return int(line) + 1


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
