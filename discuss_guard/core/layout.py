"""Which paths under the root are outlines and records, and of which discussion."""

import functools
from collections.abc import Collection, Mapping

from discuss_guard.core.config import Config
from discuss_guard.core.globs import matches_key, name_pattern
from discuss_guard.core.names import ACKNOWLEDGED, META
from discuss_guard.core.state import DECISIONS, NOTES, OUTLINE, File, Sight, sight_of
from discuss_guard.core.text import BLANK

_WRITTEN_BY_DECIDE = "decisions/D[0-9]*.md"


def is_litter(name: str) -> bool:
    base = name.rpartition("/")[2].lower()
    return (
        "/." in f"/{name}"
        or base.startswith("readme")
        or base.endswith(("~", ".swp", ".orig", ".bak"))
        or (base.startswith("#") and base.endswith("#"))
        or base == "thumbs.db"
        or "conflicted copy" in base
    )


class Layout:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._outline = config.outline.lower()
        self._decisions = name_pattern((*config.decisions, _WRITTEN_BY_DECIDE))
        self._notes = name_pattern(config.notes)
        self.kind = functools.lru_cache(4096)(self._kind)
        self.homes = functools.lru_cache(4096)(self._homes)

    def _kind(self, name: str) -> str | None:
        """What a file is to the discussion that has it under this name."""
        name = name.lower()
        if name == self._outline:
            return OUTLINE
        if name == ACKNOWLEDGED:
            return NOTES
        kind = DECISIONS if self._decisions.fullmatch(name) else NOTES if self._notes.fullmatch(name) else None
        return kind if kind and name != META and not is_litter(name) else None

    def _homes(self, path: str) -> list[tuple[str, str, str]]:
        """Key, name and kind, for each folder to which a path under the root would matter."""
        homes, end = [], -1
        for _level in (1, 2):
            if path.startswith(".", end + 1) or (end := path.find("/", end + 1)) < 0:
                break
            if kind := self.kind(path[end + 1 :]):
                homes.append((path[:end], path[end + 1 :], kind))
        return homes

    def outline_among(self, names: Collection[str]) -> str | None:
        if self._config.outline in names:
            return self._config.outline
        return min((name for name in names if self.kind(name) == OUTLINE), default=None)

    def sight(self, files: Mapping[str, File]) -> Sight | None:
        """None if the folder is no discussion."""
        outline = self.outline_among(files)
        if outline is None:
            return None
        records = {name: file for name, file in files.items() if file.kind != OUTLINE and file.digest != BLANK}
        return sight_of(outline, files[outline], records)

    def guarded(self, keys: Collection[str]) -> list[str]:
        """Of the folders with an outline, those that are neither excluded nor another's records."""
        return sorted(key for key in keys if not self._excluded(key) and not self._holds_records(key, keys))

    def _excluded(self, key: str) -> bool:
        return any(matches_key(key, pattern) for pattern in self._config.exclude)

    def _holds_records(self, key: str, keys: Collection[str]) -> bool:
        parent, _, folder = key.rpartition("/")
        return parent in keys and self.kind(f"{folder}/{self._config.outline}") is not None
