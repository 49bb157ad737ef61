"""Finds, adds and removes hook entries in one of an agent's JSON settings files.

Each event has a list. Some agents take the entries directly in it, and others in groups:

    {"version": 1, "hooks": {"stop": [ENTRY]}}
    {"hooks": {"Stop": [{"matcher": "", "hooks": [ENTRY]}]}}
"""

from collections.abc import Callable
from typing import NamedTuple

from discuss_guard.install.editors import jsonc_edit
from discuss_guard.install.editors.jsonc_parser import Document, Node, parse
from discuss_guard.install.plan import Plan

CommandFilter = Callable[[str], bool]


class HookEntry(NamedTuple):
    """The JSON object that holds one hook's command. Any edit of the file makes its positions invalid."""

    document: Document
    ancestors: list[Node]
    """The objects and lists around the entry, from the document's root inwards."""
    node: Node
    command_node: Node

    @property
    def command(self) -> str:
        return str(self.command_node.value)

    @property
    def is_in_group(self) -> bool:
        """True if the entry is in a group's "hooks" list, and not directly in the event's list."""
        grandparent, parent = self.ancestors[-2:]
        return grandparent.get("hooks") is parent


class SettingsFile:
    """One settings file, read and written through a plan. `event_keys` lead from its root to the event's list."""

    def __init__(
        self, plan: Plan, path: str, event_keys: list[str], *, uses_groups: bool, allow_comments: bool
    ) -> None:
        self.path = path
        self.name = plan.scope.display_name(path)
        self._plan = plan
        self._event_keys = event_keys
        self._uses_groups = uses_groups
        self._allow_comments = allow_comments
        # The agents that use no groups require a version.
        self._empty_text = "{}\n" if uses_groups else '{\n  "version": 1\n}\n'

    def has_hooks(self) -> bool:
        """True if the file has a "hooks" key, for whatever event."""
        return self._read().root.get("hooks") is not None

    def entries(self, matches: CommandFilter) -> list[HookEntry]:
        """The event's entries whose command matches."""
        document = self._read()
        event_nodes = self._nodes_towards_event(document)
        event_list = event_nodes[-1]
        if not isinstance(event_list.value, list):
            return []
        entries = []
        for item in event_list.members:
            group_list = item.node.get("hooks")
            if group_list is None:
                ancestors = event_nodes
                members = [item]
            else:
                ancestors = [*event_nodes, item.node, group_list]
                members = group_list.members
            for member in members:
                command_node = _command_node(member.node)
                if command_node is not None and matches(command_node.value):
                    entries.append(HookEntry(document, ancestors, member.node, command_node))
        return entries

    def append(self, fields: dict[str, object]) -> None:
        """Plans to add an entry at the end of the event's list, with whatever is missing around it."""
        document = self._read()
        event_nodes = self._nodes_towards_event(document)
        existing_key_count = len(event_nodes) - 1
        missing_keys = self._event_keys[existing_key_count:]
        item = {"hooks": [fields]} if self._uses_groups else fields
        if not missing_keys:
            self._write(jsonc_edit.appended(document, event_nodes[-1], None, item))
            return

        new_key, *inner_keys = missing_keys
        value: object = [item]
        for key in reversed(inner_keys):
            value = {key: value}
        self._write(jsonc_edit.appended(document, event_nodes[-1], new_key, value))
        if new_key == "hooks" and not self._uses_groups:
            self._add_missing_version()

    def replace(self, entry: HookEntry, fields: dict[str, object]) -> None:
        """Plans to put a new entry in the position of `entry`."""
        self._write(jsonc_edit.replaced(entry.document, entry.node, fields))

    def set_command(self, entry: HookEntry, command: str) -> None:
        """Plans to change the entry's command, and nothing else of it."""
        self._write(jsonc_edit.replaced(entry.document, entry.command_node, command))

    def remove(self, entry: HookEntry) -> None:
        """Plans to remove the entry, and whatever held nothing else, up to the file itself."""
        document = entry.document
        node = entry.node
        ancestors = list(entry.ancestors)
        parent = ancestors.pop()
        while ancestors and _holds_only(document, parent, node):
            node = parent
            parent = ancestors.pop()
        text = jsonc_edit.without(document, parent, node)
        if parent is document.root and _has_version_added_by_us(document):
            rest = self._parse(text)
            text = jsonc_edit.without(rest, rest.root, rest.root.members[-1].node)
        self._plan.write_or_remove(self.path, text, self._empty_text)

    def _add_missing_version(self) -> None:
        document = self._read()
        if document.root.get("version") is None:
            self._write(jsonc_edit.appended(document, document.root, "version", 1))

    def _nodes_towards_event(self, document: Document) -> list[Node]:
        """The root, and then the node at each of the event's keys, as far as they exist."""
        nodes = [document.root]
        for key in self._event_keys:
            node = nodes[-1].get(key)
            if node is None:
                break
            if key == self._event_keys[-1]:
                if not isinstance(node.value, list):
                    raise document.error_at(node, f'"{key}" must be a list')
            elif not isinstance(node.value, dict):
                raise document.error_at(node, f'"{key}" must be an object')
            nodes.append(node)
        return nodes

    def _read(self) -> Document:
        """The file as the plan has it so far. A missing or blank file reads as empty settings."""
        text = self._plan.read_or_empty(self.path)
        if not text.strip():
            text = self._empty_text
        document = self._parse(text)
        if not isinstance(document.root.value, dict):
            raise document.error_at(document.root, "the settings must be a JSON object")
        return document

    def _parse(self, text: str) -> Document:
        return parse(text, self.name, allow_comments=self._allow_comments)

    def _write(self, text: str) -> None:
        self._plan.write(self.path, text)


def _command_node(entry_node: Node) -> Node | None:
    """The string that is an entry's shell command, if it has one. Copilot calls it "bash"."""
    node = entry_node.get("command")
    if node is None:
        node = entry_node.get("bash")
    if node is None or not isinstance(node.value, str):
        return None
    return node


def _holds_only(document: Document, container: Node, node: Node) -> bool:
    """True if the container has nothing beside `node` that is worth keeping. A "matcher" alone is not."""
    if document.has_comment_in(container):
        return False
    return all(member.node is node or member.key == "matcher" for member in container.members)


def _has_version_added_by_us(document: Document) -> bool:
    """True if "version" comes last, right after "hooks", which is where only `append` puts it."""
    keys = [member.key for member in document.root.members]
    return keys[-2:] == ["hooks", "version"]
