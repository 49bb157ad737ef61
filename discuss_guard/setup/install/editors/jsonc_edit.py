"""Edits JSON, with or without comments, and leaves every other character where it was.

json-five 1.1.2 was passed over because it loses the user's comments. It does write an unedited file back byte for
byte, and one whose entry it has appended and removed itself. But it attaches a comment to the next value, so that
removing the last entry of `{"a": 1, // about a <newline> "ours": 2}` leaves `{"a": 1}`. It also lays out nothing that
it appends (the comma starts the new line), and accepts JSON5, such as unquoted keys, which we must refuse.
"""

import json

from discuss_guard.setup.install.editors.jsonc_parser import Document, Node

_DEFAULT_INDENT = "  "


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
