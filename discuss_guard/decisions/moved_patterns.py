"""Which files a pattern fits, and how it must read after those files moved."""

import functools
import posixpath
import re
from collections.abc import Iterable, Mapping

from discuss_guard.decisions.pattern_match import Pattern, fits
from discuss_guard.decisions.pattern_syntax import BadPattern, from_top, translate

_SPECIAL = r"[*?\[\]{}\\,;]"
_CHOICE = r"\{.*\}|\[[^\]\s]*\](?!\()"
_AROUND_PATTERNS = r"""[`"'()\[\],;:，、；：（]"""
_MAX_NEW_PATTERNS = 10


@functools.cache
def translation(glob: str) -> list[Pattern]:
    """Empty if the glob cannot be read."""
    try:
        return translate(glob)
    except BadPattern:
        return []


class PathIndex:
    """Tries a pattern only on the paths that have the names which it spells out."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = list(paths)
        self._by_name: dict[str, list[str]] = {}
        for path in self._paths:
            for name in set(path.split("/")):
                self._by_name.setdefault(name, []).append(path)
        self._may_match = functools.cache(self._may_match_word)
        self.matching = functools.cache(self._matching)
        """The paths that a glob matches, be it to include or to exclude them."""

    def may_be_matched_in(self, text: str) -> bool:
        """False if no word of the text could be a pattern that matches a path. This is much quicker than parsing it."""
        text = re.sub(_CHOICE, "*", text.replace("\\", ""))
        return any(map(self._may_match, set(re.sub(_AROUND_PATTERNS, " ", text).split())))

    def _may_match_word(self, word: str) -> bool:
        parts = re.findall(r"\w+", word)
        if "*" in word or "?" in word:
            return all(part in self._all_names for part in parts)
        return bool(parts) and self._parts_of_names.issuperset(parts)

    @functools.cached_property
    def _all_names(self) -> str:
        return "/".join(self._by_name)

    @functools.cached_property
    def _parts_of_names(self) -> set[str]:
        return set(re.findall(r"\w+", self._all_names))

    def _matching(self, glob: str) -> list[str]:
        glob = glob.removeprefix("!")
        names = re.sub(r"\{.*\}", "*", glob.strip()).split("/")
        spelled_out = [name for name in names if name not in ("", ".") and not re.search(_SPECIAL, name)]
        candidates = min((self._by_name.get(name, []) for name in spelled_out), key=len, default=self._paths)
        return [path for path in candidates if fits(translation(glob), path)]


def after_moves(glob: str, moves: Mapping[str, str], files: PathIndex) -> list[str] | None:
    """The globs that match the moved files at their new paths. None if that takes too many.

    Files that joined a folder of mostly other files are named one by one, so that the decision does not spread.
    """
    by_glob: dict[str, list[str]] = {}
    for old, new in moves.items():
        by_glob.setdefault(_after_move(glob.removeprefix("!"), old, new), []).append(new)
    globs: list[str] = []
    for new_glob, paths in by_glob.items():
        matching = set(files.matching(new_glob))
        is_faithful = matching.issuperset(paths) and len(matching) <= 2 * len(paths)
        globs += [new_glob] if is_faithful else map(_literal, paths)
    sign = "!" if glob.startswith("!") else ""
    return [sign + each for each in globs] if len(globs) <= _MAX_NEW_PATTERNS else None


def _after_move(glob: str, old: str, new: str) -> str:
    """Replaces the names that the glob starts with, and its extension."""
    old_extension, new_extension = posixpath.splitext(old)[1], posixpath.splitext(new)[1]
    names = glob.removeprefix("./").removeprefix("**/").strip("/").split("/")
    count = next((index for index, name in enumerate(names) if re.search(_SPECIAL, name)), len(names))
    start = "/".join(names[:count])
    rest = glob.partition(start)[2] if start else glob
    if old_extension and rest.endswith(old_extension):
        rest = rest.removesuffix(old_extension) + new_extension
    if not start:
        return rest
    depth_below_start = f"/{old}/".partition(f"/{start}/")[2].count("/")
    new_names = new.split("/")
    if depth_below_start >= len(new_names):
        return _literal(new)
    return from_top(_escaped("/".join(new_names[: len(new_names) - depth_below_start])) + rest)


def _literal(path: str) -> str:
    return from_top(_escaped(path))


def _escaped(path: str) -> str:
    return re.sub(rf"{_SPECIAL}|^[!#]", r"\\\g<0>", path)
