"""The file names that are not configurable."""

CONFIG = ".discuss-guard.yaml"
DEFAULT_ROOTS = (".discuss", ".codeflicker/discuss")
DEFAULT_ADR_DIRS = ("docs/adr", "doc/adr", "docs/decisions", "docs/architecture/decisions")
SNAPSHOT = ".snapshot.yaml"
CACHE = ".cache"
CACHE_IN_SHARED_ROOT = ".discuss-guard-cache"
ACKNOWLEDGED = "notes/acknowledged.md"
META = "meta.yaml"
