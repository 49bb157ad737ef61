"""The names that are not configurable: of files, of their suffixes, and of decisions."""

CONFIG = ".discuss-guard.yaml"
DEFAULT_ROOTS = (".discuss", ".codeflicker/discuss")
DEFAULT_ADR_DIRS = ("docs/adr", "doc/adr", "docs/decisions", "docs/architecture/decisions")
ADR_DIR_FILE = ".adr-dir"
"""In it, adr-tools keeps the name of its folder."""
SNAPSHOT = ".snapshot.yaml"
CACHE = ".cache"
CACHE_IN_SHARED_ROOT = ".discuss-guard-cache"
ACKNOWLEDGED = "notes/acknowledged.md"
META = "meta.yaml"

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
MARKUP_SUFFIXES = (*MARKDOWN_SUFFIXES, ".rst", ".adoc")
"""A file of these holds the number in its name. 0001-results.txt is more likely to belong to 0001-cache.md."""
DOCUMENT_SUFFIXES = (*MARKUP_SUFFIXES, ".txt")
"""What a decision's file can end in."""

# The parts of a decision's id, as regular expressions. They stand here for code that cannot import `DecisionId`.
ADR_PREFIX = r"adr[-_ ]?\#?"
ID_NUMBER = r"0{0,3}[0-9]{1,5}(?![0-9])"
DECISION_ID = rf"(?i:{ADR_PREFIX}|d-?){ID_NUMBER}"
