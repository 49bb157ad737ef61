"""Finds, adds and removes hook entries in one of an agent's JSON settings files.

Each event has a list. Some agents take the entries directly in it, and others in groups:

    {"version": 1, "hooks": {"stop": [ENTRY]}}
    {"hooks": {"Stop": [{"matcher": "", "hooks": [ENTRY]}]}}
"""

from collections.abc import Callable
from typing import NamedTuple

from discuss_guard.agents import Agent, HookForm
from discuss_guard.setup.install.jsonc import Document, Node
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
        self._empty_text = "{}\n" if self._uses_groups else '{\n  "version": 1\n}\n'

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
            group_list = item.get("hooks")
            ancestors = [*event_nodes, item, group_list] if group_list else event_nodes
            is_misplaced = self._uses_groups and group_list is None
            matcher = item.get("matcher")
            for node in group_list.members if group_list else [item]:
                field = "command" if node.get("command") else "bash"  # as Copilot calls it
                if node.get(field) and isinstance(node.value[field], str):
                    entries.append(HookEntry(document, ancestors, node, field, is_misplaced, matcher and matcher.value))
        return list(filter(matches, entries))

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
            self._plan.write(self.path, document.appended(event_nodes[-1], None, item))
            return

        new_key, *inner_keys = missing_keys
        value: object = [item]
        for key in reversed(inner_keys):
            value = {key: value}
        self._plan.write(self.path, document.appended(event_nodes[-1], new_key, value))
        if not self._uses_groups and self.setting("version") is None:
            document = self._read()
            self._plan.write(self.path, document.appended(document.root, "version", 1))

    def set_field(self, entry: HookEntry, field: str, value: str) -> None:
        """Plans to change or add one of the entry's fields."""
        node = entry.node.get(field)
        if node is None:
            self._plan.write(self.path, entry.document.appended(entry.node, field, value))
        else:
            self._plan.write(self.path, entry.document.replaced(node, value))

    def remove(self, entry: HookEntry) -> None:
        """Plans to remove the entry, and whatever held nothing else, up to the file itself.

        A "version" stays as long as the file does. It may be the user's, and the agent needs it for their hooks.
        """
        document = entry.document
        node = entry.node
        ancestors = list(entry.ancestors)
        parent = ancestors.pop()
        while ancestors and _holds_only(document, parent, node):
            node = parent
            parent = ancestors.pop()
        text = document.without(parent, node)
        if "".join(text.split()) == "".join(self._empty_text.split()):
            self._plan.remove_or_write(self.path, text)
        else:
            self._plan.write(self.path, text)

    def _nodes_towards_event(self, document: Document) -> list[Node]:
        """The root, and then the node at each of the event's keys, as far as they exist."""
        nodes = [document.root]
        for key in self._event_keys:
            node = nodes[-1].get(key)
            if node is None:
                break
            expected_type, type_name = (list, "a list") if key == self._event_keys[-1] else (dict, "an object")
            if not isinstance(node.value, expected_type):
                raise document.error_at(node.start, f'"{key}" must be {type_name}')
            nodes.append(node)
        return nodes

    def _read(self) -> Document:
        """The file as the plan has it so far. A missing or blank file reads as empty settings."""
        text = self._plan.read_or_empty(self.path)
        if not text.strip():
            text = self._empty_text
        document = Document(text, self.name, allow_comments=self._allow_comments)
        if not isinstance(document.root.value, dict):
            raise document.error_at(document.root.start, "the settings must be a JSON object")
        return document


def _holds_only(document: Document, container: Node, node: Node) -> bool:
    """True if the container is there only to hold `node`. A group may also have a "matcher"."""
    is_alone = all(member is node or member is container.get("matcher") for member in container.members)
    return is_alone and not document.has_comment_in(container)
