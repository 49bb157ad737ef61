"""Parses and edits JSON, with or without comments. An edit leaves every other character where it was.

json-five 1.1.2 was passed over because it loses the user's comments. It does write an unedited file back byte for
byte, and one whose entry it has appended and removed itself. But it attaches a comment to the next value, so that
removing the last entry of `{"a": 1, // about a <newline> "ours": 2}` leaves `{"a": 1}`. It also lays out nothing that
it appends (the comma starts the new line), and accepts JSON5, such as unquoted keys, which we must refuse.
"""

import json
import re
from dataclasses import dataclass
from typing import Any

from discuss_guard.errors import Malformed

_SPACE = re.compile(r"[ \t\r\n]+")
_COMMENT = re.compile(r"//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_MAX_DEPTH = 100
_DEFAULT_INDENT = "  "


@dataclass(frozen=True)
class Node:
    """A JSON value, which is written at text[start:end]."""

    start: int
    end: int
    value: Any
    members: list["Member"]
    """Empty unless it is an object or a list."""

    def get(self, key: str) -> "Node | None":
        """The node at `key`, if this is an object that has it. Of repeated keys the last wins, as in `json`."""
        for member in reversed(self.members):
            if member.key == key:
                return member.node
        return None


@dataclass(frozen=True)
class Member:
    """A key and its value in an object, or an item in a list."""

    start: int
    key: str | None
    node: Node
    comma: int | None
    """The position of the comma after it, if there is one."""


@dataclass(frozen=True)
class Document:
    """A parsed text. `name` is what errors call its file."""

    text: str
    name: str
    root: Node
    comment_starts: list[int]

    def source(self, node: Node) -> str:
        """The node as it is written."""
        return self.text[node.start : node.end]

    def has_comment_in(self, node: Node) -> bool:
        return any(node.start <= start < node.end for start in self.comment_starts)

    def error_at(self, node: Node, problem: str) -> Malformed:
        """The error to raise for a node that is valid JSON, but not what the caller needs."""
        return _malformed(self.text, self.name, node.start, problem)


def parse(text: str, name: str, *, allow_comments: bool) -> Document:
    """The document in `text`. Trailing commas are allowed where comments are. Raises Malformed."""
    return _Parser(text, name, allow_comments).read_document()


def _malformed(text: str, name: str, position: int, problem: str) -> Malformed:
    line = text.count("\n", 0, position) + 1
    return Malformed(name, line, f"{problem}. The file was left alone: mend it and try again.")


class _Parser:
    """A recursive descent parser for objects and lists. It leaves scalars to the standard library."""

    def __init__(self, text: str, name: str, allow_comments: bool) -> None:
        self._text = text
        self._name = name
        self._allow_comments = allow_comments
        self._position = 0
        self._comment_starts: list[int] = []

    def read_document(self) -> Document:
        root = self._read_value(depth=0)
        if self._peek() is not None:
            raise self._error("there is more after the end")
        return Document(self._text, self._name, root, self._comment_starts)

    def _read_value(self, depth: int) -> Node:
        first_char = self._peek()
        start = self._position
        if depth > _MAX_DEPTH:
            raise self._error("nested too deeply")
        value: object
        if first_char == "{":
            members = self._read_members("}", depth)
            value = {member.key: member.node.value for member in members}
        elif first_char == "[":
            members = self._read_members("]", depth)
            value = [member.node.value for member in members]
        else:
            members = []
            value = self._read_scalar()
        return Node(start, self._position, value, members)

    def _read_scalar(self) -> object:
        try:
            value, self._position = json.JSONDecoder().raw_decode(self._text, self._position)
        except ValueError:
            raise self._error("not valid JSON") from None
        return value

    def _read_members(self, closing_bracket: str, depth: int) -> list[Member]:
        """The members of an object or a list. Reads both of its brackets too."""
        self._position += 1
        members: list[Member] = []
        comma = None
        while self._peek() != closing_bracket:
            if members and comma is None:
                raise self._error(f"not valid JSON, as a comma or {closing_bracket} is missing")
            start = self._position
            key = self._read_key() if closing_bracket == "}" else None
            node = self._read_value(depth + 1)
            comma = self._position if self._peek() == "," else None
            if comma is not None:
                self._position += 1
            members.append(Member(start, key, node, comma))
        if comma is not None and not self._allow_comments:
            raise _malformed(self._text, self._name, comma, "not valid JSON, as nothing follows this comma")
        self._position += 1
        return members

    def _read_key(self) -> str:
        """An object's key. Reads the colon after it too."""
        if self._peek() != '"':
            raise self._error("not valid JSON, as a key in double quotes is missing")
        key = self._read_scalar()
        if self._peek() != ":":
            raise self._error("not valid JSON, as a colon is missing")
        self._position += 1
        return str(key)

    def _peek(self) -> str | None:
        """The next character after white space and comments, which are skipped. None at the end of the text."""
        while self._position < len(self._text):
            space = _SPACE.match(self._text, self._position)
            if space:
                self._position = space.end()
                continue
            comment = _COMMENT.match(self._text, self._position)
            if comment is None:
                return self._text[self._position]
            if not self._allow_comments:
                raise self._error("the agent allows no comments here")
            self._comment_starts.append(self._position)
            self._position = comment.end()
        return None

    def _error(self, problem: str) -> Malformed:
        return _malformed(self._text, self._name, self._position, problem)


def appended(document: Document, container: Node, key: str | None, value: object) -> str:
    """The text with a new last member in an object or a list. For a list, `key` is None."""
    text = document.text
    addition = _format_member(document, container, key, value)
    if _is_empty(document, container):
        inside = container.start + 1
        return text[:inside] + addition + _blank_line(document, container) + text[inside:]
    # After the last member and any comments, and before the white space at the closing bracket.
    up_to_bracket = text[: container.end - 1]
    before = up_to_bracket.rstrip()
    after = text[len(before) :]
    if not container.members:
        return before + addition + after
    last = container.members[-1]
    if last.comma is not None:  # the user writes trailing commas
        return before + addition + "," + after
    return before[: last.node.end] + "," + before[last.node.end :] + addition + after


def was_empty(document: Document, container: Node) -> bool:
    """True if `appended` found the container empty. It leaves a blank line after the member to show that."""
    rest = document.text[container.members[-1].node.end : container.end]
    return rest.startswith(_blank_line(document, container))


def replaced(document: Document, node: Node, value: object) -> str:
    """The text with `value` in place of the node. What was on one line stays on one line."""
    if "\n" in document.source(node):
        new_source = _format_indented(document, value, _indent_at(document, node.start))
    else:
        new_source = json.dumps(value, ensure_ascii=False)
    return document.text[: node.start] + new_source + document.text[node.end :]


def without(document: Document, container: Node, node: Node) -> str:
    """The text without the member of `container` whose value is `node`, and without one comma."""
    text = document.text
    if len(container.members) == 1 and not document.has_comment_in(container):
        after = text[container.end - 1 :]
        if was_empty(document, container):
            after = text[node.end :].removeprefix(_blank_line(document, container))
        return text[: container.start + 1] + after

    values = [member.node for member in container.members]
    index = values.index(node)
    member = container.members[index]
    previous_comma = container.members[index - 1].comma if index > 0 else None
    before = text[: member.start]
    after = text[node.end :]
    if member.comma is not None:
        after = text[node.end : member.comma] + text[member.comma + 1 :]
    elif previous_comma is not None:
        before = before[:previous_comma] + before[previous_comma + 1 :]
    rest_of_line, _, _ = after.partition("\n")
    if rest_of_line.strip() and _follows_line_comment(document, member.start):
        return before + after.lstrip(" ")  # the line break stays, or the comment would take in the rest of the line
    return before.rstrip() + after


def _follows_line_comment(document: Document, position: int) -> bool:
    """True if a // comment is the last thing before `position`."""
    end = len(document.text[:position].rstrip())
    line_start = document.text.rfind("\n", 0, end) + 1
    return any(line_start <= start < end and document.text.startswith("//", start) for start in document.comment_starts)


def _format_member(document: Document, container: Node, key: str | None, value: object) -> str:
    """A new last member with the white space around it, laid out as the container is."""
    label = "" if key is None else f"{json.dumps(key)}: "
    if not _is_empty(document, container) and "\n" not in document.source(container):
        return f" {label}{json.dumps(value, ensure_ascii=False)}"
    indent = _member_indent(document, container)
    return f"\n{indent}{label}{_format_indented(document, value, indent)}"


def _blank_line(document: Document, container: Node) -> str:
    """A blank line, and the indent for the container's closing bracket."""
    return "\n\n" + _indent_at(document, container.start)


def _format_indented(document: Document, value: object, indent: str) -> str:
    """`value` over several lines, with `indent` before each but the first."""
    source = json.dumps(value, indent=_indent_step(document), ensure_ascii=False)
    return source.replace("\n", f"\n{indent}")


def _is_empty(document: Document, container: Node) -> bool:
    return not container.members and not document.has_comment_in(container)


def _member_indent(document: Document, container: Node) -> str:
    """The indent for a new member: the last member's, or else one step more than the container's."""
    if container.members:
        last = container.members[-1]
        if "\n" in document.text[container.start : last.start]:
            return _indent_at(document, last.start)
    return _indent_at(document, container.start) + _indent_step(document)


def _indent_step(document: Document) -> str:
    """One level of indentation, as the document's first member has it."""
    if not document.root.members:
        return _DEFAULT_INDENT
    first = document.root.members[0]
    return _indent_at(document, first.start) or _DEFAULT_INDENT


def _indent_at(document: Document, position: int) -> str:
    """The white space that starts the line of `position`."""
    line_start = document.text.rfind("\n", 0, position) + 1
    line = document.text[line_start:position]
    return line.removesuffix(line.lstrip(" \t"))
