"""The event that started the workflow."""

import json
import os

from discuss_guard.errors import GuardError


class WorkflowEvent:
    def __init__(self) -> None:
        self.name = os.environ.get("GITHUB_EVENT_NAME")
        self._payload = _read_payload(os.environ.get("GITHUB_EVENT_PATH"))

    def field(self, dotted_path: str) -> str | None:
        """The text at a path such as "pull_request.base.sha", if there is any."""
        value = self._payload
        for key in dotted_path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value if value and isinstance(value, str) else None


def _read_payload(path: str | None) -> object:
    if not path:
        return {}
    with open(path, "rb") as file:
        try:
            return json.load(file)
        except ValueError as error:
            raise GuardError(f"{path}: the event is not JSON ({error}). Check GITHUB_EVENT_PATH.") from None
