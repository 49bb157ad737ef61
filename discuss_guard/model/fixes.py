"""The fixes that findings offer, as data. `reports/fix_commands.py` spells them as shell commands."""

from typing import NamedTuple


class RunCommand(NamedTuple):
    """A discuss-guard command."""

    arguments: tuple[str, ...]
    writes: tuple[str, ...]
    """The files or folders that it changes, which a commit must then take in."""


class Stage(NamedTuple):
    paths: tuple[str, ...]


class Rename(NamedTuple):
    old_path: str
    new_path: str


class Fix(NamedTuple):
    """One way to clear a finding. Its paths are relative to the workspace."""

    advice: str
    action: RunCommand | Stage | Rename | None = None
    """None where the fix is an edit that `advice` describes."""
