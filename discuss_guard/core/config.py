"""The settings, their defaults, and which of them apply to a discussion."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from discuss_guard.core.globs import matches_key

THRESHOLDS = ("stale_threshold", "force_threshold", "unrecorded_threshold")


class Config(NamedTuple):
    root: str | None = None
    stale_threshold: int = 3
    force_threshold: int = 10
    unrecorded_threshold: int = 3
    window_hours: float = 24
    compare: str = "content"
    remind: str = "on-change"
    outline: str = "outline.md"
    decisions: tuple[str, ...] = ("decisions/**", "decisions.md", "D[0-9]*.md")
    notes: tuple[str, ...] = ("notes/**", "notes.md")
    confirmed_headings: tuple[str, ...] = ("Confirmed", "Confirmed Decisions", "Final Decisions", "已确认")
    exclude: tuple[str, ...] = ()
    rules: Mapping[str, str] = {}
    overrides: Mapping[str, Mapping[str, Any]] = {}

    def for_discussion(self, key: str) -> "Config":
        config = self
        for pattern, thresholds in self.overrides.items():
            if matches_key(key, pattern):
                config = config._replace(**thresholds)
        return config

    def with_threshold(self, threshold: int | None) -> "Config":
        """The --threshold flag, which also beats the overrides."""
        if threshold is None:
            return self
        overrides = {pattern: {**values, "stale_threshold": threshold} for pattern, values in self.overrides.items()}
        return self._replace(stale_threshold=threshold, overrides=overrides)

    def level(self, change_count: int) -> str:
        if not self.stale_threshold or change_count < self.stale_threshold:
            return "ok"
        return "force" if change_count >= self.force_threshold else "suggest"

    def is_active(self, changed_at: float, now: float) -> bool:
        return now - changed_at <= self.window_hours * 3600
