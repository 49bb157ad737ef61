"""discuss-guard is a command, not a library: every module below is internal."""

__all__ = ["__version__"]
__version__ = "0.4.0"
