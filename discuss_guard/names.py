"""The file names that are not configurable."""

CONFIG = ".discuss-guard.yaml"
DEFAULT_ROOTS = (".discuss", ".codeflicker/discuss")
SNAPSHOT = ".snapshot.yaml"
CACHE = ".cache"
ACKNOWLEDGED = "notes/acknowledged.md"
META = "meta.yaml"
