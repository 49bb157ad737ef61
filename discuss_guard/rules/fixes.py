"""The fixes that findings offer, as data. `reports/fix_commands.py` spells them as shell commands."""

from typing import NamedTuple


class RunCommands(NamedTuple):
    """discuss-guard commands, to be run in turn."""

    commands: tuple[tuple[str, ...], ...]
    """The arguments of each."""
    writes: tuple[str, ...]
    """The files or folders that they change, which a commit must then take in."""
    blanks: tuple[str, ...]
    """More arguments for each, with empty values that an agent must fill in. For a person, the editor opens."""


class Stage(NamedTuple):
    paths: tuple[str, ...]


class Rename(NamedTuple):
    old_path: str
    new_path: str


class Fix(NamedTuple):
    """One way to clear a finding. Its paths are relative to the workspace."""

    advice: str
    action: RunCommands | Stage | Rename | None = None
    """None where the fix is an edit that `advice` describes."""
