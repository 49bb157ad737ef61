"""The Action's inputs, which action.yml passes as INPUT_* variables."""

import os

from discuss_guard.clocks.survey import Query
from discuss_guard.core.errors import GuardError


def read_query() -> Query:
    clock, threshold, start = _input("clock") or "git", _input("threshold"), _input("working-directory") or "."
    if clock not in ("git", "auto", "mtime"):
        raise _wrong("clock", "git, auto or mtime")
    if threshold and not threshold.isdecimal():
        raise _wrong("threshold", "a whole number")
    if not os.path.isdir(start):
        raise _wrong("working-directory", "a folder of the checkout")
    return Query(
        os.path.realpath(start),
        clock,
        base=_input("base") or None,
        everything=flag("all", False),
        threshold=int(threshold) if threshold else None,
    )


def flag(name: str, default: bool) -> bool:
    value = _input(name).lower()
    if value not in ("", "true", "false"):
        raise _wrong(name, "true or false")
    return value == "true" if value else default


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _wrong(name: str, wanted: str) -> GuardError:
    return GuardError(f"the input `{name}` must be {wanted}, not {_input(name)!r}.")
