"""Parses and edits JSON, with or without comments. An edit leaves every other character where it was.

json-five 1.1.2 was passed over because it loses the user's comments. It does write an unedited file back byte for
byte, and one whose entry it has appended and removed itself. But it attaches a comment to the next value, so that
removing the last entry of `{"a": 1, // about a <newline> "ours": 2}` leaves `{"a": 1}`. It also lays out nothing that
it appends (the comma starts the new line), and accepts JSON5, such as unquoted keys, which we must refuse.
"""

import json
import re
from typing import Any, NamedTuple

from discuss_guard.errors import Malformed

# These two match strings as well, so that nothing inside one is taken for a comment or a comma.
_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|(//[^\r\n]*|/\*.*?\*/)', re.DOTALL)
_TRAILING_COMMA = re.compile(r'"(?:[^"\\]|\\.)*"|(,)(?=\s*[\]}])')
_TOKEN_START = re.compile(r"[^\s,:]")
_DEFAULT_INDENT = "  "


class Node(NamedTuple):
    """A JSON value, which is written at text[start:end]."""

    start: int
    end: int
    value: Any
    members: list["Node"]
    """Empty unless it is an object or a list."""
    key: "Node | None"
    """None unless it is in an object."""

    def get(self, key: str) -> "Node | None":
        """The node at `key`, if this is an object that has it. Of repeated keys the last wins, as in `json`."""
        return next((node for node in reversed(self.members) if node.key and node.key.value == key), None)


class Document:
    """A parsed text. `name` is what errors call its file. Trailing commas are allowed where comments are."""

    def __init__(self, text: str, name: str, *, allow_comments: bool) -> None:
        self.text = text
        self._name = name
        self._code = _blanked(_COMMENT, text) if allow_comments else text
        strict_json = _blanked(_TRAILING_COMMA, self._code) if allow_comments else text
        try:
            json.loads(strict_json)
            self.root = _read_node(strict_json, 0)
        except json.JSONDecodeError as error:
            raise self.error_at(error.pos, f"not valid JSON ({error.msg})") from None
        except (RecursionError, ValueError):
            raise self.error_at(0, "nested too deeply, or a number is too long") from None

    def error_at(self, position: int, problem: str) -> Malformed:
        line = self.text.count("\n", 0, position) + 1
        return Malformed(self._name, line, f"{problem}. The file was left alone: mend it and try again.")

    def has_comment_in(self, node: Node) -> bool:
        return self.text[node.start : node.end] != self._code[node.start : node.end]

    def appended(self, container: Node, key: str | None, value: object) -> str:
        """The text with a new last member in an object or a list. For a list, `key` is None."""
        # It goes after the last member and any comments, and before the white space at the closing bracket.
        before = self.text[: container.end - 1].rstrip()
        after = self.text[len(before) :]
        addition = self._format_member(container, key, value)
        if not container.members:
            if not after[0].isspace():
                addition += f"\n{self._indent_at(container.start)}"
            return before + addition + after
        last = container.members[-1]
        if self._comma_after(last) is not None:  # the user writes trailing commas
            return before + addition + "," + after
        return before[: last.end] + "," + before[last.end :] + addition + after

    def replaced(self, node: Node, value: str) -> str:
        return self.text[: node.start] + json.dumps(value, ensure_ascii=False) + self.text[node.end :]

    def without(self, container: Node, node: Node) -> str:
        """The text without this member of `container`, and without one comma."""
        before = self.text[: (node.key or node).start]
        after = self.text[node.end :]
        index = container.members.index(node)
        if (comma := self._comma_after(node)) is not None:
            after = self.text[node.end : comma] + self.text[comma + 1 :]
        elif index > 0 and (comma := self._comma_after(container.members[index - 1])):
            before = before[:comma] + before[comma + 1 :]
        rest_of_line, _, _ = after.partition("\n")
        if rest_of_line.strip() and re.search(r"//.*\n\s*\Z", before):
            return before + after.lstrip(" ")  # the line break stays, or the comment would take in the rest of the line
        return before.rstrip() + after

    def _comma_after(self, node: Node) -> int | None:
        rest = self._code[node.end :].lstrip()
        return len(self._code) - len(rest) if rest.startswith(",") else None

    def _format_member(self, container: Node, key: str | None, value: object) -> str:
        """A new last member with the white space before it, laid out as the container is."""
        label = "" if key is None else f"{json.dumps(key)}: "
        if container.members and "\n" not in self.text[container.start : container.end]:
            return f" {label}{json.dumps(value, ensure_ascii=False)}"
        first = self.root.members[0] if self.root.members else self.root
        step = self._indent_at(first.start) or _DEFAULT_INDENT
        lines = f"\n{label}{json.dumps(value, indent=step, ensure_ascii=False)}"
        return lines.replace("\n", f"\n{self._indent_at(container.start)}{step}")

    def _indent_at(self, position: int) -> str:
        """The white space that starts the line of `position`."""
        _, _, line = self.text[:position].rpartition("\n")
        return line.removesuffix(line.lstrip(" \t"))


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """`text` with spaces in place of the pattern's group, so that all else keeps its position."""
    return pattern.sub(lambda match: " " * len(match[1]) if match[1] else match[0], text)


def _read_node(valid_json: str, position: int, key: Node | None = None) -> Node:
    """The first value from `position` on."""
    start = _next_token(valid_json, position)
    value, end = json.JSONDecoder().raw_decode(valid_json, start)
    members = []
    position = start + 1
    while isinstance(value, dict | list) and _next_token(valid_json, position) < end - 1:
        member = _read_node(valid_json, position)
        if isinstance(value, dict):
            member = _read_node(valid_json, member.end, key=member)
        members.append(member)
        position = member.end
    return Node(start, end, value, members, key)


def _next_token(valid_json: str, position: int) -> int:
    return next(_TOKEN_START.finditer(valid_json, position)).start()
