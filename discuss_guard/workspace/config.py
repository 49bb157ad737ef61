"""The config's keys, their defaults, and the values that apply to one discussion."""

import enum
from collections.abc import Mapping
from typing import Any, NamedTuple

from discuss_guard.names import CONFIG, DEFAULT_ADR_DIRS
from discuss_guard.workspace.globs import matches_key

THRESHOLDS = ("stale_threshold", "force_threshold", "unrecorded_threshold")


class Clock(enum.StrEnum):
    AUTO = "auto"
    """Whichever of the other two counts higher."""
    MTIME = "mtime"
    """An agent's turns, which the snapshot keeps."""
    GIT = "git"
    """Commits."""


class Level(enum.StrEnum):
    """How far a discussion's count has gone."""

    OK = "ok"
    SUGGEST = "suggest"
    FORCE = "force"


class Severity(enum.StrEnum):
    ERROR = "error"
    WARNING = "warning"
    OFF = "off"


class CompareBy(enum.StrEnum):
    """What makes a file on disk count as changed."""

    CONTENT = "content"
    MTIME = "mtime"


class Remind(enum.StrEnum):
    """When the stop hook reminds the agent."""

    ON_CHANGE = "on-change"
    EVERY_STOP = "every-stop"
    NOTIFY = "notify"


class DecideAs(enum.StrEnum):
    """Where `decide` writes."""

    DECISION = "decision"
    ADR = "adr"


class Config(NamedTuple):
    """One field for each key of .discuss-guard.yaml, and last, what to say of the keys that are unknown."""

    root: str | None = None
    stale_threshold: int = 3
    force_threshold: int = 10
    unrecorded_threshold: int = 1
    window_hours: float = 24
    compare: CompareBy = CompareBy.CONTENT
    remind: Remind = Remind.ON_CHANGE
    context_hook: bool = True
    brief: bool = True
    outline: str = "outline.md"
    decisions: tuple[str, ...] = ("decisions/**", "decisions.md", "D[0-9]*.md")
    notes: tuple[str, ...] = ("notes/**", "notes.md")
    adr_dirs: tuple[str, ...] = DEFAULT_ADR_DIRS
    decide_as: DecideAs = DecideAs.DECISION
    confirmed_headings: tuple[str, ...] | None = None
    """None where a heading's words decide."""
    exclude: tuple[str, ...] = ()
    rules: Mapping[str, Severity] = {}
    overrides: Mapping[str, Mapping[str, Any]] = {}
    unknown_key_messages: tuple[str, ...] = ()

    def for_discussion(self, key: str) -> "Config":
        """This config with the overrides that match `key`."""
        config = self
        for pattern, thresholds in self.overrides.items():
            if matches_key(key, pattern):
                config = config._replace(**thresholds)
        return config

    def with_threshold(self, threshold: int | None) -> "Config":
        """This config with the --threshold flag, which also beats the overrides."""
        if threshold is None:
            return self
        overrides = {glob: {**values, "stale_threshold": threshold} for glob, values in self.overrides.items()}
        return self._replace(stale_threshold=threshold, overrides=overrides)

    def level(self, change_count: int) -> Level:
        if self.stale_threshold == 0 or change_count < self.stale_threshold:
            return Level.OK
        if change_count < self.force_threshold:
            return Level.SUGGEST
        return Level.FORCE

    def is_active(self, changed_at: float, now: float) -> bool:
        return now - changed_at <= self.window_hours * 3600

    def warnings(self) -> list[str]:
        """A message for each unknown key, and for each glob that can never match."""
        messages = [f"{CONFIG}: {message}" for message in self.unknown_key_messages]
        for key, globs in (("decisions", self.decisions), ("notes", self.notes)):
            for glob in globs:
                if glob.split("/")[0] in ("..", ""):
                    cause = f"the `{key}` glob {glob} leaves the discussion's folder, so it never matches."
                    messages.append(f"{CONFIG}: {cause} List a folder of decisions under `adr_dirs`.")
        return messages
