"""The clocks that rounds are counted on."""

import enum


class Clock(enum.StrEnum):
    AUTO = "auto"
    """Whichever of the other two counts higher."""
    MTIME = "mtime"
    """An agent's turns, which the snapshot keeps."""
    GIT = "git"
    """Commits."""
