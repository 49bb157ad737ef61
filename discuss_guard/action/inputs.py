"""The Action's inputs, which action.yml passes as INPUT_* variables."""

import json
import os

from discuss_guard.check.options import CheckOptions
from discuss_guard.errors import GuardError
from discuss_guard.workspace.config import Clock


def read_options() -> CheckOptions:
    clock = _input("clock") or Clock.GIT
    if clock not in list(Clock):
        raise _wrong_input("clock", "git, auto or mtime")
    threshold = _input("threshold")
    if threshold and not threshold.isdecimal():
        raise _wrong_input("threshold", "a whole number")
    start = _input("working-directory") or "."
    if not os.path.isdir(start):
        raise _wrong_input("working-directory", "a folder of the checkout")
    return CheckOptions(
        os.path.realpath(start),
        Clock(clock),
        base=_input("base") or None,
        everything=read_flag("all", default=False),
        threshold=int(threshold) if threshold else None,
    )


def read_flag(name: str, default: bool) -> bool:
    value = _input(name).lower()
    if not value:
        return default
    if value not in ("true", "false"):
        raise _wrong_input(name, "true or false")
    return value == "true"


def _input(name: str) -> str:
    variable = "INPUT_" + name.upper().replace("-", "_")
    return os.environ.get(variable, "").strip()


def _wrong_input(name: str, wanted: str) -> GuardError:
    return GuardError(f"the input `{name}` must be {wanted}, not {_input(name)!r}.")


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
