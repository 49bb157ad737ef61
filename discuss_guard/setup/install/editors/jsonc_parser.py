"""Parses JSON, with or without comments, into nodes that know their position in the text."""

import json
import re
from dataclasses import dataclass
from typing import Any

from discuss_guard.errors import Malformed

_SPACE = re.compile(r"[ \t\r\n]+")
_COMMENT = re.compile(r"//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_MAX_DEPTH = 100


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
