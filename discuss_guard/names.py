"""The file names that are not configurable."""

CONFIG = ".discuss-guard.yaml"
DEFAULT_ROOTS = (".discuss", ".codeflicker/discuss")
SNAPSHOT = ".snapshot.yaml"
CACHE = ".cache"
CACHE_IN_SHARED_ROOT = ".discuss-guard-cache"
ACKNOWLEDGED = "notes/acknowledged.md"
META = "meta.yaml"
