"""Edits JSON, with or without comments, and leaves every other character where it was."""

import json
import re
from typing import Any, NamedTuple, NoReturn

from discuss_guard.core.errors import Malformed

_SPACE = re.compile(r"[ \t\r\n]*")
_COMMENT = re.compile(r"//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_MAX_DEPTH = 100


class Node(NamedTuple):
    start: int
    end: int
    value: Any
    members: list["Member"]

    def get(self, key: str) -> "Node | None":
        return next((member.node for member in reversed(self.members) if member.key == key), None)


class Member(NamedTuple):
    start: int
    key: str | None
    node: Node
    comma: int | None


class Document:
    def __init__(self, text: str, name: str, comments: bool) -> None:
        self.text, self._name, self._comments = text, name, comments
        self._at = 0
        self._comment_starts: list[int] = []
        self.root = self._value(0)
        if self._peek():
            self.fail("there is more after the end")

    def fail(self, problem: str, at: int | None = None) -> NoReturn:
        line = self.text.count("\n", 0, self._at if at is None else at) + 1
        raise Malformed(self._name, line, f"{problem}. The file was left alone: mend it and try again.")

    def has_comment(self, start: int, end: int) -> bool:
        return any(start <= at < end for at in self._comment_starts)

    def appended(self, container: Node, key: str | None, value: object) -> str:
        text, last = self.text, container.members[-1] if container.members else None
        end = container.start + len(text[container.start : container.end - 1].rstrip())
        outer = self._indent_at(container.start)
        label = "" if key is None else f"{json.dumps(key)}: "
        if "\n" in text[container.start : container.end] or not (last or self._is_one_line):
            on_own_line = last and "\n" in text[container.start : last.start]
            indent = self._indent_at(last.start) if last and on_own_line else outer + self._unit
            addition = f"\n{indent}{label}{self._render(value, indent)}"
            if "\n" not in text[container.start : container.end]:
                addition += f"\n{outer}"
        else:
            addition = f"{' ' if last else ''}{label}{json.dumps(value, ensure_ascii=False)}"
        if last is None or last.comma is not None:
            return f"{text[:end]}{addition}{',' if last else ''}{text[end:]}"
        return f"{text[: last.node.end]},{text[last.node.end : end]}{addition}{text[end:]}"

    def replaced(self, node: Node, value: object) -> str:
        is_flat = "\n" not in self.text[node.start : node.end]
        new = json.dumps(value, ensure_ascii=False) if is_flat else self._render(value, self._indent_at(node.start))
        return self.text[: node.start] + new + self.text[node.end :]

    def without(self, container: Node, member: Member) -> str:
        text, index = self.text, container.members.index(member)
        if len(container.members) == 1 and not self.has_comment(container.start, container.end):
            return text[: container.start + 1] + text[container.end - 1 :]
        before, after = text[: member.start], text[member.node.end :]
        if member.comma is not None:
            after = text[member.node.end : member.comma] + text[member.comma + 1 :]
        elif index and (comma := container.members[index - 1].comma):
            before = before[:comma] + before[comma + 1 :]
        # What follows on the line must not be pulled up into a comment.
        is_alone = not after.partition("\n")[0].strip() or "\n" not in before[len(before.rstrip()) :]
        return before.rstrip() + after if is_alone else before + after.lstrip(" ")

    @property
    def _is_one_line(self) -> bool:
        return bool(self.root.members) and "\n" not in self.text[self.root.start : self.root.end]

    @property
    def _unit(self) -> str:
        return (self.root.members and self._indent_at(self.root.members[0].start)) or "  "

    def _indent_at(self, position: int) -> str:
        line = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _render(self, value: object, indent: str) -> str:
        return json.dumps(value, indent=self._unit, ensure_ascii=False).replace("\n", f"\n{indent}")

    def _peek(self) -> str:
        while True:
            space = _SPACE.match(self.text, self._at)
            self._at = space.end() if space else self._at
            comment = _COMMENT.match(self.text, self._at)
            if comment is None:
                return self.text[self._at : self._at + 1]
            if not self._comments:
                self.fail("the agent allows no comments here")
            self._comment_starts.append(self._at)
            self._at = comment.end()

    def _value(self, depth: int) -> Node:
        opener, start = self._peek(), self._at
        if depth > _MAX_DEPTH:
            self.fail("nested too deeply")
        if opener not in ("{", "["):
            try:
                value, self._at = json.JSONDecoder().raw_decode(self.text, start)
            except ValueError:
                self.fail("not valid JSON")
            return Node(start, self._at, value, [])
        self._at += 1
        members = self._members("}" if opener == "{" else "]", depth)
        self._at += 1
        values = {m.key: m.node.value for m in members} if opener == "{" else [m.node.value for m in members]
        return Node(start, self._at, values, members)

    def _members(self, closer: str, depth: int) -> list[Member]:
        members: list[Member] = []
        while self._peek() != closer:
            if members and members[-1].comma is None:
                self.fail(f"not valid JSON, as a comma or {closer} is missing")
            start, key = self._at, self._key() if closer == "}" else None
            node = self._value(depth + 1)
            comma = self._at if self._peek() == "," else None
            self._at += comma is not None
            members.append(Member(start, key, node, comma))
        if members and members[-1].comma is not None and not self._comments:
            self.fail("not valid JSON, as nothing follows this comma", members[-1].comma)
        return members

    def _key(self) -> str:
        if self._peek() != '"':
            self.fail("not valid JSON, as a key in double quotes is missing")
        key = self._value(0).value
        if self._peek() != ":":
            self.fail("not valid JSON, as a colon is missing")
        self._at += 1
        return str(key)
