"""Finds, adds and removes hook entries in one of an agent's JSON settings files.

Each event has a list. Some agents take the entries directly in it, and others in groups:

    {"version": 1, "hooks": {"stop": [ENTRY]}}
    {"hooks": {"Stop": [{"matcher": "", "hooks": [ENTRY]}]}}
"""

import json
from collections.abc import Callable
from typing import NamedTuple

from discuss_guard.agents import Agent, HookForm
from discuss_guard.setup.install import jsonc
from discuss_guard.setup.install.hook_commands import is_safe_to_remove
from discuss_guard.setup.install.jsonc import Document, Node, parse
from discuss_guard.setup.install.plan import Plan

EntryFilter = Callable[["HookEntry"], bool]


class HookEntry(NamedTuple):
    """The JSON object that holds one hook's command. Any edit of the file makes its positions invalid."""

    document: Document
    ancestors: list[Node]
    """The objects and lists around the entry, from the document's root inwards."""
    node: Node
    command_field: str
    is_misplaced: bool
    """True if it is directly in the event's list, where the agent wants a group."""
    matcher: object

    @property
    def command(self) -> str:
        return str(self.node.value[self.command_field])


class SettingsFile:
    """One settings file, read and written through a plan. `event_keys` lead from its root to the event's list."""

    def __init__(self, plan: Plan, path: str, event_keys: list[str], agent: Agent) -> None:
        self.path = path
        self.scope = plan.scope
        self.name = plan.scope.display_name(path)
        self._plan = plan
        self._event_keys = event_keys
        self._uses_groups = agent.form in (HookForm.NESTED, HookForm.NESTED_AT_TOP)
        self._allow_comments = agent.allows_comments

    def setting(self, *keys: str) -> object:
        """The value that the keys lead to from the top, or None."""
        value = self._read().root.value
        for key in keys:
            if not isinstance(value, dict):
                return None
            value = value.get(key)
        return value

    def entries(self, matches: EntryFilter) -> list[HookEntry]:
        """The event's entries that match."""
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
            is_misplaced = self._uses_groups and group_list is None
            matcher = item.node.get("matcher")
            for member in members:
                field = _command_field(member.node)
                if field is not None:
                    entries.append(
                        HookEntry(document, ancestors, member.node, field, is_misplaced, matcher and matcher.value)
                    )
        return list(filter(matches, entries))

    def removable_entries(self, matches: EntryFilter) -> list[HookEntry]:
        """The matching entries whose command does nothing else."""
        return [entry for entry in self.entries(matches) if is_safe_to_remove(entry.command)]

    def append(self, fields: dict[str, object], matcher: str | None) -> None:
        """Plans to add an entry at the end of the event's list, with whatever is missing around it."""
        document = self._read()
        event_nodes = self._nodes_towards_event(document)
        existing_key_count = len(event_nodes) - 1
        missing_keys = self._event_keys[existing_key_count:]
        item = {"hooks": [fields]} if self._uses_groups else fields
        if matcher is not None:
            item = {"matcher": matcher, **item}
        if not missing_keys:
            self._plan.write(self.path, jsonc.appended(document, event_nodes[-1], None, item))
            return

        new_key, *inner_keys = missing_keys
        value: object = [item]
        for key in reversed(inner_keys):
            value = {key: value}
        needs_version = not self._uses_groups and new_key == "hooks" and self.setting("version") is None
        if not self._plan.read_or_empty(self.path).strip():
            settings = {"version": 1, new_key: value} if needs_version else {new_key: value}
            self._plan.write(self.path, json.dumps(settings, indent=2, ensure_ascii=False) + "\n")
            return
        self._plan.write(self.path, jsonc.appended(document, event_nodes[-1], new_key, value))
        if needs_version:
            document = self._read()
            self._plan.write(self.path, jsonc.appended(document, document.root, "version", 1))

    def replace(self, entry: HookEntry, fields: dict[str, object]) -> None:
        """Plans to put a new entry in the position of `entry`."""
        self._plan.write(self.path, jsonc.replaced(entry.document, entry.node, fields))

    def set_field(self, entry: HookEntry, field: str, value: str) -> None:
        """Plans to change or add one of the entry's fields."""
        node = entry.node.get(field)
        if node is None:
            self._plan.write(self.path, jsonc.appended(entry.document, entry.node, field, value))
        else:
            self._plan.write(self.path, jsonc.replaced(entry.document, node, value))

    def remove(self, entry: HookEntry) -> None:
        """Plans to remove the entry, and what `append` added around it, up to the file itself.

        A "version" stays as long as the file does. It may be the user's, and the agent needs it for their hooks.
        """
        document = entry.document
        node = entry.node
        ancestors = list(entry.ancestors)
        parent = ancestors.pop()
        while ancestors and _was_added_for(document, parent, node):
            node = parent
            parent = ancestors.pop()
        text = jsonc.without(document, parent, node)
        if parent is document.root and self._is_file_ours(document, text):
            self._plan.remove_or_write(self.path, text)
        else:
            self._plan.write(self.path, text)

    def _is_file_ours(self, document: Document, remainder: str) -> bool:
        """True if the file is just as `append` creates one. `remainder` is its text without our key."""
        if jsonc.was_empty(document, document.root):
            return False
        if self._uses_groups:
            return remainder.strip() == "{}"
        starts_with_version = document.root.members[0].key == "version"
        return starts_with_version and remainder.strip() == '{\n  "version": 1\n}'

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
            text = "{}"
        document = parse(text, self.name, allow_comments=self._allow_comments)
        if not isinstance(document.root.value, dict):
            raise document.error_at(document.root, "the settings must be a JSON object")
        return document


def _command_field(entry_node: Node) -> str | None:
    """The field that holds an entry's shell command, if it has one. Copilot calls it "bash"."""
    for field in ("command", "bash"):
        node = entry_node.get(field)
        if node is not None and isinstance(node.value, str):
            return field
    return None


def _was_added_for(document: Document, container: Node, node: Node) -> bool:
    """True if the container is there only to hold `node`. A group may also have a "matcher"."""
    if document.has_comment_in(container) or jsonc.was_empty(document, container):
        return False
    return all(member.node is node or member.key == "matcher" for member in container.members)
