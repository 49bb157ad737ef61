"""Decision files' numbers, and the name of the next one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from discuss_guard.core.layout import Layout
from discuss_guard.core.state import DECISIONS

_NUMBERED = (
    r"(?!(?:19|20)\d\d\D)"  # a date is not a number
    r"(?P<prefix>[Dd]?|[A-Z]{1,4}-?(?=\d\d))(?P<first>\d{1,4})(?:-(?P=prefix)?(?P<last>\d{1,4})(?=[-_ .]))?"
    r"(?P<rest>(?:(?:[-_ :]|[^\0-~]).*)?\.(?i:md|markdown))"
)


class Numbered(NamedTuple):
    name: str
    folder: str
    """Empty, or ending in a slash."""
    prefix: str
    numbers: range
    width: int
    rest: str
    """What follows the number, such as "-use-redis.md"."""

    def renumbered(self, number: int) -> str:
        start = f"{self.folder}{self.prefix}{number:0{self.width}}"
        file = numbered(start + self.rest)
        return f"{start}-{self.rest}" if file and len(file.numbers) > 1 else start + self.rest  # D02--10-second-ttl.md


def numbered(name: str) -> Numbered | None:
    base = name.rpartition("/")[2]
    match = re.fullmatch(_NUMBERED, base, re.DOTALL)
    if match is None:
        return None
    first, last = match["first"], match["last"]
    # D04-07-sharing.md is a range. D04-2-phase-commit.md and D04-30-day-retention.md are not.
    is_range = last and len(last) == len(first) and 0 < int(last) - int(first) < 10
    numbers = range(int(first), int(last if is_range else first) + 1)
    rest = match["rest"] if is_range else base[match.end("first") :]
    return Numbered(name, name.removesuffix(base), match["prefix"], numbers, len(first), rest)


def next_decision(names: Iterable[str], title: str, layout: Layout) -> str:
    """The name for a new decision, in the style of the highest-numbered one among `names`."""
    taken = [file for name in sorted(names) if layout.kind(name) == DECISIONS and (file := numbered(name))]
    number = max((file.numbers.stop for file in taken), default=1)
    words = re.findall(r"[^\W_]+", title.lower()) or ["decision"]
    shallow = [file for file in taken if file.folder.count("/") <= 1]  # not decisions/archive/
    if shallow:
        model = max(shallow, key=lambda file: file.numbers.stop)
        joiner = "_" if model.rest.startswith("_") else "-"
        name = model._replace(rest=f"{joiner}{_slug(words, joiner)}.md").renumbered(number)
        if layout.kind(name) == DECISIONS:
            return name
    return Numbered("", "decisions/", "D", range(0), 2, f"-{_slug(words, '-')}.md").renumbered(number)


def _slug(words: list[str], joiner: str) -> str:
    slug = joiner.join(words)
    return slug if len(slug) <= 50 else slug[:51].rpartition(joiner)[0] or slug[:50]
