"""What `doctor` does: check that each hook is installed, works and runs. `commands/doctor.py` runs them in turn."""

import enum
from typing import NamedTuple


class Level(enum.Enum):
    """How much a diagnosis matters. Only a problem makes `doctor` fail."""

    OK = "ok"
    NOTE = "note"
    PROBLEM = "problem"


class Diagnosis(NamedTuple):
    """The result of one of doctor's checks."""

    level: Level
    subject: str
    """A target's name, or a word such as "snapshot"."""
    message: str
    fix: str | None = None
    may_be_unguarded: bool = False
    """True for a note that leaves open whether discussions are guarded."""
