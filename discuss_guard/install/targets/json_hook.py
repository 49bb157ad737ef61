"""Agents whose hooks are entries in a JSON settings file."""

import os
from collections.abc import Callable
from typing import NamedTuple

from discuss_guard.agents import FLAT, NESTED_AT_TOP, SHELLS
from discuss_guard.install.editors.jsonc_edit import Document, Node
from discuss_guard.install.hook_commands import (
    NEVER_FAILS,
    does_nothing_else,
    is_old_hook,
    is_our_hook,
    never_fails,
    program_of,
)
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import AgentTarget, Found


class _Entry(NamedTuple):
    document: Document
    trail: list[Node]
    """From the document's root down to the entry."""
    command: Node


class JsonHook(AgentTarget):
    def find(self, plan: Plan) -> list[Found]:
        paths = self._paths(plan.scope)
        is_hidden = self.agent.hides_also and os.path.exists(paths[0])
        return [
            Found(path, entry.command.value, self._flaw(entry))
            for path in paths[: 1 if is_hidden else None]
            for entry in self._entries(plan, path, lambda command: is_our_hook(command) or is_old_hook(command))
        ]

    def install(self, plan: Plan) -> None:
        paths = self._paths(plan.scope)
        path = paths[0]
        if self.agent.hides_also and plan.read(path) is None and self._document(plan, paths[1]).root.get("hooks"):
            path = paths[1]
        for each in paths:
            self._replace_old(plan, each, in_place=each == path)
        if any(self._is_misplaced(entry) for entry in self._entries(plan, path, is_our_hook)):
            self._remove(plan, path, is_our_hook)
        ours = self._entries(plan, path, is_our_hook)
        if not ours:
            self._append(plan, path)
        elif (mended := self._mended(ours[0].command.value, plan.scope)) != ours[0].command.value:
            plan.write(path, ours[0].document.replaced(ours[0].command, mended))

    def uninstall(self, plan: Plan) -> None:
        for path in self._paths(plan.scope):
            self._remove(plan, path, is_our_hook)

    def _replace_old(self, plan: Plan, path: str, in_place: bool) -> None:
        if old := self._entries(plan, path, lambda command: is_old_hook(command) and does_nothing_else(command)):
            plan.notes.append(f"replaced the discuss-for-specs hook in {plan.scope.display_name(path)}")
            if in_place and not self._entries(plan, path, is_our_hook):
                # Codex ties the other hooks' approval to their positions.
                plan.write(path, old[0].document.replaced(old[0].trail[-1], self._entry(plan.scope)))
        self._remove(plan, path, is_old_hook)

    def _is_misplaced(self, entry: _Entry) -> bool:
        return self._is_nested and entry.trail[-3].get("hooks") is not entry.trail[-2]

    def _flaw(self, entry: _Entry) -> str:
        if is_old_hook(entry.command.value):
            return "is the discuss-for-specs hook, which erases what we keep in the snapshot"
        if self._is_misplaced(entry):
            return 'is not inside a "hooks" list of its own, so the agent skips it'
        if entry.document.root.value.get("disableAllHooks") is True:
            return "is switched off. Remove disableAllHooks there"
        return "" if never_fails(entry.command.value) else f"does not end in `{NEVER_FAILS}`, so the agent may loop"

    def _paths(self, scope: InstallScope) -> list[str]:
        return [self.path(scope), *([scope.path(self.agent.also)] if self.agent.also else [])]

    def _keys(self, scope: InstallScope, path: str) -> list[str]:
        at_top = self.agent.form == NESTED_AT_TOP and path == self.path(scope)
        return [self.agent.event] if at_top else ["hooks", self.agent.event]

    @property
    def _is_nested(self) -> bool:
        return self.agent.form not in (FLAT, SHELLS)

    @property
    def _skeleton(self) -> str:
        return "{}\n" if self._is_nested else '{\n  "version": 1\n}\n'

    def _entry(self, scope: InstallScope) -> dict[str, object]:
        command, timeout = self.command(scope), self.agent.timeout
        if self.agent.form == SHELLS:  # Windows PowerShell has no ||
            powershell = f"try {{ & {self.call(scope)} }} catch {{}}; exit 0"
            return {"type": "command", "bash": command, "powershell": powershell, "timeoutSec": timeout}
        return {**({"type": "command"} if self._is_nested else {}), "command": command, "timeout": timeout}

    def _mended(self, command: str, scope: InstallScope) -> str:
        """The user's own flags stay, unless the program has gone."""
        if not does_nothing_else(command):
            return command
        if os.path.isabs(program := program_of(command)) and not os.path.exists(program):
            return self.command(scope)
        return command if never_fails(command) else f"{command} {NEVER_FAILS}"

    def _document(self, plan: Plan, path: str) -> Document:
        text = plan.read(path) or ""
        document = Document(
            text if text.strip() else self._skeleton, plan.scope.display_name(path), self.agent.comments
        )
        if not isinstance(document.root.value, dict):
            document.fail("the settings must be a JSON object", document.root.start)
        return document

    def _walk(self, plan: Plan, path: str) -> tuple[Document, list[Node]]:
        """From the root towards the event's list, as far as it exists."""
        document, keys = self._document(plan, path), self._keys(plan.scope, path)
        trail = [document.root]
        for key in keys:
            node = trail[-1].get(key)
            if node is None:
                break
            if not isinstance(node.value, list if key == keys[-1] else dict):
                document.fail(f'"{key}" must be {"a list" if key == keys[-1] else "an object"}', node.start)
            trail.append(node)
        return document, trail

    def _entries(self, plan: Plan, path: str, wanted: Callable[[str], bool]) -> list[_Entry]:
        document, trail = self._walk(plan, path)
        if not isinstance(trail[-1].value, list):
            return []
        trails = []
        for member in trail[-1].members:
            inner = member.node.get("hooks")
            trails += [[member.node, inner, each.node] for each in inner.members] if inner else [[member.node]]
        commands = [(rest, rest[-1].get("command") or rest[-1].get("bash")) for rest in trails]
        return [
            _Entry(document, [*trail, *rest], command)
            for rest, command in commands
            if command and isinstance(command.value, str) and wanted(command.value)
        ]

    def _append(self, plan: Plan, path: str) -> None:
        document, trail = self._walk(plan, path)
        entry = self._entry(plan.scope)
        value: object = {"hooks": [entry]} if self._is_nested else entry
        key = None
        for missing in reversed(self._keys(plan.scope, path)[len(trail) - 1 :]):
            key, value = missing, [value] if key is None else {key: value}
        plan.write(path, document.appended(trail[-1], key, value))
        if not self._is_nested and key == "hooks" and not document.root.get("version"):
            document = self._document(plan, path)
            plan.write(path, document.appended(document.root, "version", 1))

    def _remove(self, plan: Plan, path: str, wanted: Callable[[str], bool]) -> None:
        while entries := self._entries(plan, path, lambda command: wanted(command) and does_nothing_else(command)):
            document, trail, _ = entries[0]
            # What held nothing but the entry goes with it.
            while len(trail) > 2 and _is_wrapper(document, trail[-2], trail[-1]):
                trail = trail[:-1]
            text = document.without(trail[-2], next(m for m in trail[-2].members if m.node is trail[-1]))
            if len(trail) == 2 and [member.key for member in document.root.members[-2:]] == ["hooks", "version"]:
                rest = Document(text, "", self.agent.comments)  # only `_append` puts the version there
                text = rest.without(rest.root, rest.root.members[-1])
            plan.write_or_remove(path, text, empty_text=self._skeleton)
        for entry in self._entries(plan, path, wanted):
            what = "discuss-guard" if wanted is is_our_hook else "the discuss-for-specs hook"
            plan.todos.append(
                f"In {plan.scope.display_name(path)}, take {what} out of your own command: {entry.command.value}"
            )


def _is_wrapper(document: Document, outer: Node, inner: Node) -> bool:
    others = [member for member in outer.members if member.node is not inner and member.key != "matcher"]
    return not others and not document.has_comment(outer.start, outer.end)
