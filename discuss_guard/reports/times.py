"""How reports write times."""

import time

_LATEST = 250_000_000_000  # in the year 9892, so that a damaged mtime can still be written


def timestamp(seconds: float) -> str:
    """The time in UTC, as in 2026-01-30T12:00:00Z."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(min(max(seconds, 0), _LATEST)))


def date(seconds: float) -> str:
    """The day in UTC, as in 2026-01-30."""
    return timestamp(seconds).partition("T")[0]
