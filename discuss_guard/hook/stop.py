"""One end of a turn, as the payload describes it."""

import os

from discuss_guard.agents import Agent
from discuss_guard.sources.workspace import find_workspace


class Stop:
    def __init__(self, payload: dict[str, object], agent: Agent, clock: str, started: float) -> None:
        self._payload, self.agent, self.clock, self.started = payload, agent, clock, started
        self.conversation = self._text("session_id", "sessionId", "conversation_id", "taskId")[:200] or agent.name
        self.transcript = self._text("transcript_path", "transcriptPath") if agent.transcript_names_edits else ""
        self.id = f"{self._text('generation_id')[:200]} {payload['loop_count']}" if "loop_count" in payload else ""
        self.cwd = self._text("cwd")
        turn = payload.get("turn")
        self.aborted = (turn if isinstance(turn, dict) else payload).get("status") in ("aborted", "cancelled")
        active = payload.get("stop_hook_active")
        self.continues = active if isinstance(active, bool) else None
        """Whether it belongs to a turn that was held. None where the agent does not say."""
        self.streak = 0
        """How many stops in a row were held before this one."""

    def workspaces(self, directory: str | None) -> list[str]:
        """Those that the payload names; else the agent's project; else, if nothing was named, our own folder's."""
        named = [self.cwd] if self.cwd else []
        for field in ("workspace_roots", "workspaceRoots"):
            roots = self._payload.get(field)
            named += [root for root in roots if root and isinstance(root, str)] if isinstance(roots, list) else []
        projects = [value for name, value in sorted(os.environ.items()) if name.endswith("_PROJECT_DIR") and value]
        for starts in ([directory],) if directory else (named, projects, [] if named else ["."]):
            folders = (find_workspace(start) for start in map(native_path, starts) if os.path.isdir(start))
            if found := list(dict.fromkeys(filter(None, folders))):
                return found
        return []

    def _text(self, *fields: str) -> str:
        return next((value for field in fields if isinstance(value := self._payload.get(field), str) and value), "")


def is_switched_off() -> bool:
    return os.environ.get("DISCUSS_GUARD", "").strip().lower() == "off"


def native_path(path: str, system: str = os.name) -> str:
    """Cursor writes a Windows folder as /c:/code."""
    return path[1:] if system == "nt" and path[:1] == "/" and path[2:3] == ":" else path
