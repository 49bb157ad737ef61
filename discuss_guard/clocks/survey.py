"""What a clock is asked, and what it answers."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from discuss_guard.core.discussion import Discussion
from discuss_guard.sources.site import Site


class Query(NamedTuple):
    start: str
    clock: str = "auto"
    rev: str | None = None
    base: str | None = None
    staged: bool = False
    keys: Sequence[str] = ()
    everything: bool = False
    threshold: int | None = None


class Survey(NamedTuple):
    site: Site
    discussions: Mapping[str, Discussion]
    changed: Collection[str] = ()
    """The keys that changed since the base, or else in the index."""
    cut: Collection[str] = ()
    """The keys whose history a shallow clone hides."""
    notes: Sequence[str] = ()
    unchecked: Sequence[str] = ()


class Skip(Exception):
    """There is nothing to check, which is a pass. The message says why."""


def no_root(site: Site | None, where: str = "here or above") -> Skip:
    return Skip(f"No {site.root if site else '.discuss'} folder {where}, so there is nothing to check.")


UNSHALLOW = "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
