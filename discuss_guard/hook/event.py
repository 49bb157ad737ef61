"""A call from an agent, as its payload and our command line describe it."""

import os

from discuss_guard.agents import AGENTS, UNKNOWN, detect
from discuss_guard.errors import GuardError
from discuss_guard.sources.config.discovery import find_workspace

_MAX_ID = 200
_CHOICES = {"--agent": list(AGENTS), "--clock": ["mtime", "git", "auto"]}


class HookArguments:
    """The command line, parsed by hand: click would add 30 ms to every turn, and exits 2 on a usage error."""

    def __init__(self, args: list[str]) -> None:
        words = []
        for arg in args:
            words += arg.split("=", 1) if arg.startswith("--") else [arg]
        values = {}
        while words:
            option = words.pop(0)
            values[option] = words.pop(0) if words else ""
            _check_option(option, values[option])
        self.agent = AGENTS.get(values.get("--agent", ""), UNKNOWN)
        self.clock = values.get("--clock", "mtime")
        self.directory = values.get("-C")


class Event:
    def __init__(self, payload: dict[str, object], arguments: HookArguments, started_at: float) -> None:
        self.payload = payload
        self.arguments = arguments
        self.agent = detect(payload, arguments.agent)
        self.clock = arguments.clock
        self.started_at = started_at
        self.cwd = self._text("cwd")
        conversation = self._text("session_id", "sessionId", "conversation_id", "taskId") or self.agent.name
        self.conversation = conversation[:_MAX_ID]

    def workspaces(self) -> list[str]:
        """The workspaces of the -C folder, or else of the payload's folders, or else of the *_PROJECT_DIR variables.

        The current folder is the last resort, and only if the payload names no folder.
        """
        if self.arguments.directory:
            return _workspaces_of([self.arguments.directory])
        named = self._named_folders()
        workspaces = _workspaces_of(named) or _workspaces_of(_project_folders())
        if workspaces or named:
            return workspaces
        return _workspaces_of(["."])

    def folders(self) -> list[str]:
        """The agent's folders, the one that it works in first. They need not be workspaces."""
        if self.arguments.directory:
            return [os.path.abspath(self.arguments.directory)]
        folders = [*self._named_folders(), *_project_folders()] or ["."]
        existing = filter(os.path.isdir, map(native_path, folders))
        return list(dict.fromkeys(map(os.path.abspath, existing)))

    @property
    def subagent(self) -> str:
        """The id of the subagent that calls. Empty for the conversation itself."""
        return (self._text("agent_id", "agentId") or "")[:_MAX_ID]

    @property
    def reader(self) -> str:
        """The conversation, and the subagent in it if there is one. A subagent sees none of its parent's notes."""
        return f"{self.conversation} {self.subagent}"

    def _named_folders(self) -> list[str]:
        folders = [self.cwd] if self.cwd else []
        for field in ("workspace_roots", "workspaceRoots"):
            roots = self.payload.get(field)
            if isinstance(roots, list):
                folders += [root for root in roots if root and isinstance(root, str)]
        return folders

    def _text(self, *fields: str) -> str | None:
        """The first of these fields that holds text."""
        for field in fields:
            value = self.payload.get(field)
            if value and isinstance(value, str):
                return value
        return None


class StopEvent(Event):
    """The end of a turn."""

    @property
    def id(self) -> str | None:
        """What tells this stop from the conversation's others. Only Cursor sends such a thing."""
        if self.agent.name != "cursor" or "loop_count" not in self.payload:
            return None
        generation = self._text("generation_id") or ""
        return f"{generation[:_MAX_ID]} {self.payload['loop_count']}"

    @property
    def transcript(self) -> str | None:
        """The transcript's path, if it shows which files the conversation edited."""
        if not self.agent.transcript_names_edits:
            return None
        return self._text("transcript_path", "transcriptPath")

    @property
    def is_aborted(self) -> bool:
        turn = self.payload.get("turn")
        fields = turn if isinstance(turn, dict) else self.payload
        status = fields.get("status") or fields.get("agent_stop_cause")
        return status in ("aborted", "cancelled", "interrupted")

    @property
    def can_write(self) -> bool:
        """False in plan mode, which Droid calls spec mode."""
        return self._text("permission_mode", "permissionMode") not in ("plan", "spec")

    @property
    def deferred_file(self) -> str:
        """The name of the cache file that holds the changes of this conversation's turns in plan mode."""
        return f"deferred-{self.conversation.encode(errors='replace').hex()[-_MAX_ID:]}"

    def continues_held_turn(self, holds_in_a_row: int) -> bool:
        """True if the agent is stopping again after a reminder. Where it does not say, our own count does."""
        active = self.payload.get("stop_hook_active")
        return active if isinstance(active, bool) else holds_in_a_row > 0


def is_switched_off() -> bool:
    return os.environ.get("DISCUSS_GUARD", "").strip().lower() == "off"


def native_path(path: str, system: str = os.name) -> str:
    """The path as the system takes it. Cursor writes a Windows folder as /c:/code."""
    if system == "nt" and path[:1] == "/" and path[2:3] == ":":
        return path[1:]
    return path


def _project_folders() -> list[str]:
    return [os.environ[name] for name in sorted(os.environ) if name.endswith("_PROJECT_DIR")]


def _workspaces_of(folders: list[str]) -> list[str]:
    existing = filter(os.path.isdir, map(native_path, folders))
    workspaces = filter(None, map(find_workspace, existing))
    return list(dict.fromkeys(workspaces))


def _check_option(option: str, value: str) -> None:
    if option == "-C":
        if not os.path.isdir(value):
            raise GuardError(f"-C must be a folder, not {value!r}.")
    elif option not in _CHOICES:
        raise GuardError(f"hook has no option {option}. It takes --agent NAME and --clock CLOCK.")
    elif value not in _CHOICES[option]:
        raise GuardError(f"{option} must be {', '.join(_CHOICES[option])}, not {value!r}.")
