"""Reads YAML, with errors that name the file and the line."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import yaml

from discuss_guard.errors import BadValue, GuardError, Malformed
from discuss_guard.sources.disk.yaml_limits import check_limits, too_deep
from discuss_guard.text.encoding import decode, is_unicode

T = TypeVar("T")

# Text pasted from a web page brings no-break spaces, in indents and after punctuation.
_NO_BREAK_SPACES = r"(?m)(?:^|(?<=[:,-]))[ \xa0]*\xa0"
_CONFLICT_MARKER = r"(?m)^(<{7}|>{7})( |\r?$)"
_HINTS = {
    r"^ *\t": "Indent with spaces, not tabs.",
    r"^```": "Remove the ``` lines.",
    r"(^|[ \[{])\*": "Put quotes around a value that starts with *.",
    r'".*\\': "Write paths with / and not \\.",
}


def read_yaml(data: bytes, name: str, read: Callable[[Any], T], *, typed: bool = False) -> T:
    """What `read` returns for the document. Unless `typed` is set, every scalar is text."""
    text = _readable_text(data, name)
    loader = _loader(text, typed)
    try:
        check_limits(text, loader, name)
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
    text = re.sub(_NO_BREAK_SPACES, lambda match: " " * len(match[0]), decode(data))
    if not is_unicode(data):
        line = _line_of_offset(text, max(text.find("\ufffd"), 0))
        raise Malformed(name, line, "not valid UTF-8. Save the file as UTF-8.")
    marker = re.search(_CONFLICT_MARKER, text)
    if marker:
        raise Malformed(name, _line_of_offset(text, marker.start()), "a merge conflict is not resolved.")
    return text


def _loader(text: str, typed: bool) -> Any:
    """libyaml's loader where it can be used, as it is faster."""
    name = "SafeLoader" if typed else "BaseLoader"
    # libyaml refuses the escapes that stand for a file name's undecodable bytes.
    if yaml.__with_libyaml__ and "\\ud" not in text:
        name = f"C{name}"
    return getattr(yaml, name)


def _load(text: str, loader: Any) -> Any:
    try:
        return yaml.load(text, loader)
    except (LookupError, AttributeError, TypeError):
        raise yaml.YAMLError("a value does not fit its !!tag") from None


def _syntax_error(error: yaml.MarkedYAMLError, text: str, name: str) -> GuardError:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    if "nesting depth" in str(error):  # newer versions of libyaml notice before we do
        return too_deep(name, line)
    source = "".join(text.split("\n")[line - 1 : line])
    return Malformed(name, line, f"not valid YAML ({error.problem}). {_hint_for(source)}")


def _hint_for(source_line: str) -> str:
    for pattern, hint in _HINTS.items():
        if re.search(pattern, source_line):
            return hint
    return "Mend that line."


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
