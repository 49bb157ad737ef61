"""Agents whose hooks are entries in a JSON settings file."""

import os
import shlex
from collections.abc import Callable
from typing import NamedTuple

from discuss_guard.agents import FLAT, NESTED_AT_TOP, SHELLS
from discuss_guard.setup.jsonc import Document, Node
from discuss_guard.setup.plan import Place, Plan
from discuss_guard.setup.target import OLD_HOOK, OURS, AgentTarget, Found

_NEVER_FAILS = "|| exit 0"


class _Entry(NamedTuple):
    document: Document
    trail: list[Node]
    """From the document's root down to the entry."""
    command: Node


class JsonHook(AgentTarget):
    def find(self, plan: Plan) -> list[Found]:
        paths = self._paths(plan.place)
        is_hidden = self.agent.hides_also and os.path.exists(paths[0])
        return [
            Found(path, entry.command.value, _flaw(entry.command.value))
            for path in paths[: 1 if is_hidden else None]
            for entry in self._entries(plan, path, lambda command: _is_ours(command) or _is_old(command))
        ]

    def install(self, plan: Plan) -> None:
        paths = self._paths(plan.place)
        path = paths[0]
        if self.agent.hides_also and plan.read(path) is None and self._document(plan, paths[1]).root.get("hooks"):
            path = paths[1]
        for each in paths:
            if old := self._entries(plan, each, _is_old):
                plan.remarks.append(f"replaced the discuss-for-specs hook in {plan.place.name(each)}")
                if each == path and not self._entries(plan, path, _is_ours):
                    # In its place, since Codex ties the other hooks' approval to their positions.
                    plan.write(path, old[0].document.replaced(old[0].trail[-1], self._entry(plan.place)))
                self._remove(plan, each, _is_old)
        ours = self._entries(plan, path, _is_ours)
        if not ours:
            self._append(plan, path)
        elif (mended := self._mended(ours[0].command.value, plan.place)) != ours[0].command.value:
            plan.write(path, ours[0].document.replaced(ours[0].command, mended))

    def uninstall(self, plan: Plan) -> None:
        for path in self._paths(plan.place):
            self._remove(plan, path, _is_ours)

    def _paths(self, place: Place) -> list[str]:
        return [self.path(place), *([place.path(self.agent.also)] if self.agent.also else [])]

    def _keys(self, place: Place, path: str) -> list[str]:
        at_top = self.agent.form == NESTED_AT_TOP and path == self.path(place)
        return [self.agent.event] if at_top else ["hooks", self.agent.event]

    @property
    def _is_nested(self) -> bool:
        return self.agent.form not in (FLAT, SHELLS)

    @property
    def _skeleton(self) -> str:
        return "{}\n" if self._is_nested else '{\n  "version": 1\n}\n'

    def _entry(self, place: Place) -> dict[str, object]:
        command, timeout = self.command(place), self.agent.timeout
        if self.agent.form == SHELLS:  # Windows PowerShell has no ||
            powershell = f"try {{ & {self.call(place)} }} catch {{}}; exit 0"
            return {"type": "command", "bash": command, "powershell": powershell, "timeoutSec": timeout}
        return {**({"type": "command"} if self._is_nested else {}), "command": command, "timeout": timeout}

    def _mended(self, command: str, place: Place) -> str:
        """The user's own flags stay, unless the program has gone."""
        try:
            program = shlex.split(command)[0]
        except ValueError:
            program = ""
        if os.path.isabs(program) and not os.path.exists(program):
            return self.command(place)
        return command if command.rstrip().endswith(_NEVER_FAILS) else f"{command} {_NEVER_FAILS}"

    def _document(self, plan: Plan, path: str) -> Document:
        text = plan.read(path) or ""
        document = Document(text if text.strip() else self._skeleton, plan.place.name(path), self.agent.comments)
        if not isinstance(document.root.value, dict):
            document.fail("the settings must be a JSON object", document.root.start)
        return document

    def _walk(self, plan: Plan, path: str) -> tuple[Document, list[Node]]:
        """From the root towards the event's list, as far as it exists."""
        document, keys = self._document(plan, path), self._keys(plan.place, path)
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
        entry = self._entry(plan.place)
        value: object = {"hooks": [entry]} if self._is_nested else entry
        key = None
        for missing in reversed(self._keys(plan.place, path)[len(trail) - 1 :]):
            key, value = missing, [value] if key is None else {key: value}
        plan.write(path, document.appended(trail[-1], key, value))

    def _remove(self, plan: Plan, path: str, wanted: Callable[[str], bool]) -> None:
        while entries := self._entries(plan, path, wanted):
            document, trail, _ = entries[0]
            # What held nothing but the entry goes with it.
            while len(trail) > 2 and _is_wrapper(document, trail[-2], trail[-1]):
                trail = trail[:-1]
            text = document.without(trail[-2], next(m for m in trail[-2].members if m.node is trail[-1]))
            plan.write(path, None if text == self._skeleton and not os.path.islink(path) else text)


def _is_wrapper(document: Document, outer: Node, inner: Node) -> bool:
    others = [member for member in outer.members if member.node is not inner and member.key != "matcher"]
    return not others and not document.has_comment(outer.start, outer.end)


def _is_ours(command: str) -> bool:
    return (match := OURS.search(command)) is not None and match[3] == "hook"


def _is_old(command: str) -> bool:
    return OLD_HOOK in command


def _flaw(command: str) -> str:
    if _is_old(command):
        return "is the discuss-for-specs hook, which erases what we keep in the snapshot"
    return (
        ""
        if command.rstrip().endswith(_NEVER_FAILS)
        else f"does not end in `{_NEVER_FAILS}`, so it can make the agent loop"
    )
